package org.cloakroom.it.pages;

import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.it.harness.Browser;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** The wallet. Name the screen with {@link #on} first: that waits for it, and every screen has the same buttons. */
public final class WalletPage {
    private static final By RECOVERY_KEY = By.xpath("//input[@id=//label[normalize-space()='Recovery key']/@for]");

    private final Browser browser;

    public WalletPage(Browser browser) {
        this.browser = browser;
    }

    public WalletPage on(Screen screen) {
        browser.find(locator(screen));
        return this;
    }

    public Screen onOneOf(Screen... screens) {
        return browser.until(
                "one of " + List.of(screens),
                () -> Stream.of(screens)
                        .filter(screen -> !browser.findAll(locator(screen)).isEmpty())
                        .findFirst()
                        .orElse(null));
    }

    public String text() {
        return browser.find(By.tagName("main")).getText();
    }

    public void proceed() {
        button("Continue").click();
    }

    /** The home page's first button, whose name depends on whether the pass needs attention. */
    public void setUpOrRenew() {
        browser.find(By.cssSelector("main[data-screen=home] .actions button")).click();
    }

    public void cancel() {
        button("Cancel").click();
    }

    /** Clicks any other button. */
    public WalletPage choose(String text) {
        button(text).click();
        return this;
    }

    /** Opens the folded section whose summary starts with {@code text}, and returns it. */
    public WebElement unfold(String text) {
        WebElement section = browser.find(By.xpath("//details[starts-with(normalize-space(summary), '" + text + "')]"));
        section.findElement(By.tagName("summary")).click();
        return section;
    }

    /** Returns once a setting of the home page is stored. Leaving the page sooner would lose it. */
    public WalletPage toggle(String checkbox) {
        WebElement box = checkbox(checkbox);
        boolean isSetting = !browser.findAll(locator(Screen.HOME)).isEmpty();
        box.click();
        if (isSetting) {
            browser.find(By.xpath("//fieldset/*[@role='status'][starts-with(., 'Saved')]"));
        }
        return this;
    }

    public boolean isTicked(String checkbox) {
        return checkbox(checkbox).isSelected();
    }

    public WebElement recoveryKeyField() {
        return browser.find(RECOVERY_KEY);
    }

    public String recoveryKey() {
        return recoveryKeyField().getDomProperty("value");
    }

    public WalletPage typeRecoveryKey(String key) {
        recoveryKeyField().clear();
        recoveryKeyField().sendKeys(key);
        return this;
    }

    /** Waits for the home page to report how a renewal went. */
    public String notice() {
        return browser.find(By.cssSelector("main[data-screen=home] .notice[role=status]"))
                .getText();
    }

    public String alert() {
        return browser.find(By.xpath("//*[@role='alert'][normalize-space()]")).getText();
    }

    /** Runs {@code click}, and returns the response that the wallet then submits instead of letting it reach the site. */
    public String intercept(Runnable click) {
        browser.run("""
                HTMLFormElement.prototype.submit = function () {
                  window.interceptedResponse = new FormData(this).get('response');
                };""");
        click.run();
        return browser.until("a response", () -> (String) browser.run("return window.interceptedResponse"));
    }

    private static By locator(Screen screen) {
        return By.cssSelector("main[data-screen='" + screen.id() + "']");
    }

    private WebElement checkbox(String name) {
        return browser.find(By.cssSelector("input[type=checkbox][name='" + name + "']"));
    }

    private WebElement button(String text) {
        return browser.find(By.xpath("//main//button[normalize-space()='" + text + "'][not(@disabled)]"));
    }
}
