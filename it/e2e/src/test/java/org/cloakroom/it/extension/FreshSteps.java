package org.cloakroom.it.extension;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.pages.LoginPage;

/** A user who answers whatever a step at several logs asks for, in any order: logins and the recovery key. */
public final class FreshSteps {
    private static final String KEEP = "[data-dialog=keep-recovery-key]";
    private static final String ASK = "[data-dialog=ask-recovery-key]";

    private final Account owner;
    private final String issuer;
    private final Set<String> answered = new HashSet<>();
    private String recoveryKey;

    public FreshSteps(Account owner, String issuer) {
        this.owner = owner;
        this.issuer = issuer;
    }

    /** Goes on until the section shows with no dialog. Returns the log that the tab named for each login. */
    public List<String> finish(Device device, String section) {
        return finishWithout(device, section, "");
    }

    /** The same, but closes the login window of one log. */
    public List<String> finishWithout(Device device, String section, String skippedLog) {
        Browser browser = device.browser();
        String vaultTab = browser.window();
        List<String> logs = new ArrayList<>();
        while (true) {
            String next = browser.until("the end of the step, or a question", () -> next(device, section));
            if (next.equals(section)) {
                return logs;
            } else if (next.equals(KEEP)) {
                recoveryKey = device.text(KEEP + " code");
                device.clickAt("[name=kept]").clickAt(KEEP + " [type=submit]");
            } else if (next.equals(ASK)) {
                device.type("recovery-key", recoveryKey).clickAt(ASK + " [type=submit]");
            } else {
                answered.add(next);
                String log = device.text("[role=status][aria-busy=true] strong");
                logs.add(log);
                if (log.equals(skippedLog)) {
                    browser.closeWindow(next, vaultTab);
                } else {
                    browser.switchTo(next);
                    new LoginPage(browser).logIn(owner);
                    browser.switchTo(vaultTab);
                }
            }
        }
    }

    /** A login window, a dialog, the section, or null for none of them yet. */
    private String next(Device device, String section) {
        for (String window : device.browser().windowsAt(issuer)) {
            if (!answered.contains(window)) {
                return window;
            }
        }
        for (String dialog : List.of(KEEP, ASK)) {
            if (!device.texts(dialog + " [type=submit]:enabled").isEmpty()) {
                return dialog;
            }
        }
        return device.isSettled(section) ? section : null;
    }
}
