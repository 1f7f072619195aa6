package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.holderofkey.Attempt;
import org.cloakroom.it.holderofkey.Payroll;
import org.cloakroom.it.holderofkey.Payroll.Protocol;
import org.cloakroom.it.pbc.Mailbox;
import org.cloakroom.it.pbc.PasswordPages;
import org.cloakroom.it.pbc.Tab;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Somebody who reads a user's mail, and may have an account of their own, gets no holder-of-key login by a link. */
class MailboxThiefIT extends HolderOfKeyFixture {
    @BeforeAll
    void useKeycloaksOwnResetFlow() {
        realm.set(Map.of("resetCredentialsFlow", "reset credentials"));
    }

    @Test
    void settingUpAfterAResetDoesNotCount() {
        Payroll site = site(Protocol.OIDC).withMapper(false);
        Account bob = realm.live().newAccount();
        try (Mailbox mail = new Mailbox(realm);
                Browser thief = new Stage().browser()) {
            PasswordPages his = new PasswordPages(thief, realm);
            Attempt attempt = new Attempt(site, relay);
            String brought = site.intercept(thief, () -> {
                thief.open(attempt.url());
                // With no device password here, the first page passes on to Keycloak's form.
                thief.find(By.id("kc-login"));
                thief.open(
                        thief.find(By.cssSelector("a[href*=reset-credentials]")).getDomProperty("href"));
                his.askForLink(bob);
                // The answer is the first page again, whose passing on must not overlap the link.
                thief.find(By.id("kc-login"));
                thief.open(mail.linkInMessage(0));
                his.type("password-new", "Ordinary-horse-19")
                        .type("password-confirm", "Ordinary-horse-19" + Keys.ENTER);
                his.choose(PASSWORD);
            });
            assertRefused(attempt.bring(brought, UnaryOperator.identity()), "UNCONFIRMED", "");
        }
    }

    @Test
    void aLinkThatSwapsTheUserAfterTheFlowEndsTheLogin() {
        try (Mailbox mail = new Mailbox(realm)) {
            Tab thief =
                    withLinkFor(realm.live().newAccount()).fallBack(realm.live().newAccount());
            assertThat(thief.isAskedForPossession()).isTrue();

            assertThat(thief.visit(mail.linkInMessage(0)).body()).contains("began as another user");

            // Keycloak's route for consent finishes any login that has a user, and runs no required action.
            assertThat(thief.postTo(thief.addressOf("consent"), "").hasCode()).isFalse();
        }
    }

    @Test
    void aLinkThatSwapsTheUserDuringTheFlowGivesNoConfirmation() {
        Account bob = realm.live().newAccount();
        try (Mailbox mail = new Mailbox(realm)) {
            Tab thief = withLinkFor(bob).fallBack(accountWithOtp()).submit("tryAnotherWay=on");
            // Keycloak shows its list of ways again, in place of the reset flow. Bob has no second factor to ask for.
            thief.copy().visit(mail.linkInMessage(0));
            thief.submit("authenticationExecution=none");

            thief.visit(thief.addressOf("authenticate"));

            assertThat(thief.outcome()).isEqualTo("enrolment");
            assertThat(thief.body()).contains(bob.username());
            assertThat(thief.isAskedForPossession()).isFalse();
        }
    }

    /** A login at a holder-of-key site, back on its first page after it has had the victim sent a link. */
    private Tab withLinkFor(Account victim) {
        Attempt attempt = new Attempt(site(Protocol.OIDC).withMapper(false), relay);
        Tab thief = new Tab(realm, "app").visit(attempt.url());
        String restart = thief.addressOf("restart");
        thief.visit(thief.addressOf("reset-credentials")).submit("username=" + victim.username());
        return thief.visit(restart);
    }

    private Account accountWithOtp() {
        Account account = realm.live().newAccount();
        String route = realm.path("/users/" + account.id());
        ObjectNode user = (ObjectNode) realm.admin().get(route);
        user.putArray("credentials")
                .addObject()
                .put("type", "otp")
                .put("secretData", "{\"value\":\"any\"}")
                .put("credentialData", "{\"subType\":\"totp\",\"digits\":6,\"period\":30,\"algorithm\":\"HmacSHA1\"}");
        realm.admin().put(route, user);
        return account;
    }
}
