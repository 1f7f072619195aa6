package org.cloakroom.it.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Unchecked;
import org.openqa.selenium.By;

/** The home page of a demo site. */
public final class SitePage {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final By SIGN_OUT = By.xpath("//button[.='Sign out']");
    private static final By POST = By.tagName("article");

    private final Browser browser;

    public SitePage(Browser browser) {
        this.browser = browser;
    }

    public SitePage open(String origin) {
        browser.open(origin + "/");
        return this;
    }

    public void signInPrivately() {
        browser.find(By.linkText("Sign in privately")).click();
    }

    public void signInWithOidc() {
        browser.find(By.linkText("Sign in with OIDC")).click();
    }

    public void continueAsGuest() {
        browser.find(By.linkText("Continue as a guest")).click();
    }

    /** Returns once the page lists one more post. */
    public void post(String text) {
        browser.find(By.id("board"));
        int earlier = browser.findAll(POST).size();
        browser.find(By.cssSelector("#board textarea")).sendKeys(text);
        browser.find(By.xpath("//button[.='Post']")).click();
        browser.until("the new post", () -> browser.findAll(POST).size() > earlier);
    }

    /** Reports the latest post, and returns what the page then says of it. */
    public String report(String reason) {
        browser.find(By.cssSelector("article input[name=text]")).sendKeys(reason);
        browser.find(By.xpath("//button[.='Report']")).click();
        // Earlier posts may have reports already, on the page that is about to go.
        return browser.find(By.cssSelector("article:first-of-type .report")).getText();
    }

    public void signOutIfSignedIn() {
        if (isSignedIn()) {
            browser.find(SIGN_OUT).click();
            browser.find(By.cssSelector("main[data-signed-in=false]"));
        }
    }

    /** Waits for a sign-on to end at this page, and returns who the site says the user is. */
    public Me awaitSignedIn() {
        browser.find(By.cssSelector("main[data-signed-in=true]"));
        List<?> answer = fetchMe();
        assertThat(answer.get(0)).as("status of /me").isEqualTo(200L);
        return Unchecked.get(() -> JSON.readValue((String) answer.get(1), Me.class));
    }

    public boolean isSignedIn() {
        Object status = fetchMe().get(0);
        assertThat(status).as("status of /me").isIn(200L, 401L);
        return status.equals(200L);
    }

    private List<?> fetchMe() {
        return (List<?>) browser.run("return fetch('/me').then(async answer => [answer.status, await answer.text()])");
    }
}
