package org.cloakroom.it.pages;

import java.util.List;
import org.cloakroom.it.harness.Browser;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** The wallet's sign-in history. */
public record HistoryPage(Browser browser) {
    /** From the wallet's home, and waits until every record is open. */
    public static HistoryPage open(Visitor visitor, String walletUrl) {
        new DeviceOwner(visitor, walletUrl).openHome().choose("See my sign-in history");
        visitor.browser().find(By.cssSelector("main[data-screen=history][data-state=open]"));
        return new HistoryPage(visitor.browser());
    }

    /** The sites of the sign-ons by {@code here}, {@code copy} or {@code otherDevice}, the latest first. */
    public List<String> sitesOf(String maker) {
        return browser.findAll(By.cssSelector("li[data-maker=" + maker + "]")).stream()
                .map(row -> row.getDomAttribute("data-origin"))
                .toList();
    }

    /** The latest first. */
    public List<String> rows() {
        return browser.findAll(By.cssSelector(".history > li")).stream()
                .map(WebElement::getText)
                .toList();
    }

    /** What the wallet points out above the list, or nothing. */
    public String warnings() {
        return String.join(
                "\n",
                browser.findAll(By.cssSelector("[data-findings], [data-faults]")).stream()
                        .map(WebElement::getText)
                        .toList());
    }

    /** The history gives way at once to "One moment", and is back once the mark is stored. Leaving sooner would lose it. */
    public void markAsChecked() {
        new WalletPage(browser).choose("Mark these as checked");
        browser.find(By.cssSelector("main[data-screen=history]:not(:has([data-findings]))"));
    }

    public void awaitSound() {
        browser.find(By.cssSelector("[data-sound]"));
    }
}
