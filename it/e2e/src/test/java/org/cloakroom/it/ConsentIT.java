package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.cloakroom.it.pages.Screen.CANNOT_SATISFY;
import static org.cloakroom.it.pages.Screen.CONSENT;

import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.adapter.Policy;
import org.cloakroom.demo.Site;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Stage;
import org.cloakroom.it.harness.TestSite;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pages.WalletPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;

/** The user sees what a site will learn, and the site learns that and no more. */
class ConsentIT {
    private static final Site CLUB = new Site(
            "club", "The Club", "Members only.", Policy.pseudonymous().require("membership"), Optional.empty());

    @RegisterExtension
    final Stage stage = new Stage();

    private final LiveRealm realm = LiveRealm.shared();
    private final TestSite shop = stage.site(Site.SHOP, realm);

    @Test
    void theScreenNamesTheSiteAndShowsEachValue() {
        Visitor ada = enrolledAt(shop, realm.newAccount());

        assertThat(ada.wallet().on(CONSENT).text())
                .contains("shop.localhost:" + shop.port())
                .contains("First name", "Ada", ada.account().email(), "Membership", "gold", "Date of birth");
    }

    @Test
    void labelsThatAreNotSharedComeUnderAHeadingSoThatNoneReadsAsAStatement() {
        Visitor ada = enrolledAt(stage.site(CLUB, realm), realm.newAccount());

        assertThat(ada.wallet().on(CONSENT).text())
                .containsSubsequence("It does not learn", "The other details on your pass", "Date of birth");
        ada.browser().saveScreenshot("consent-unasked");
    }

    @Test
    void anOptionalItemIsSentOnlyWhileTicked() {
        Visitor ada = enrolledAt(shop, realm.newAccount());
        WalletPage wallet = ada.wallet().on(CONSENT);
        assertThat(wallet.isTicked("email")).isFalse();
        assertThat(wallet.isTicked("membership")).isFalse();

        wallet.toggle("email").toggle("membership").toggle("membership");

        assertThat(ada.consent().claims())
                .containsOnly(
                        entry("firstName", "Ada"), entry("email", ada.account().email()));
    }

    @Test
    void cancellingSignsNobodyInAndLeavesTheWalletUsable() {
        Visitor ada = enrolledAt(shop, realm.newAccount());

        ada.wallet().on(CONSENT).cancel();

        assertThat(ada.refusal()).isEqualTo("DECLINED");
        assertThat(ada.isSignedInAt(shop)).isFalse();
        assertThat(ada.signOn(shop).claims()).containsKey("firstName");
    }

    @Test
    void lackingARequiredItemLooksLikeCancelling() {
        TestSite club = stage.site(CLUB, realm);
        WalletPage member = enrolledAt(club, realm.newAccount()).wallet().on(CONSENT);
        WalletPage outsider =
                enrolledAt(club, realm.newAccount("Bo", Map.of())).wallet().on(CANNOT_SATISFY);

        String cancelled = member.intercept(member::cancel);
        String unable = outsider.intercept(outsider::proceed);

        assertThat(withoutNonce(unable)).isEqualTo(withoutNonce(cancelled));
        HttpResponse<String> toMember = club.postResponse(cancelled);
        HttpResponse<String> toOutsider = club.postResponse(unable);
        assertThat(toOutsider.headers().firstValue("Cloakroom-Refusal")).contains("DECLINED");
        assertThat(toOutsider.body()).isEqualTo(toMember.body());
    }

    @Test
    void markupInAnAttributeStaysText() {
        String markup = "<img id=\"injected\" src=x>&amp; Zoë 🧥";
        Visitor ada =
                enrolledAt(shop, realm.newAccount("Ada", Map.of("membership", markup, "birthdate", "1990-05-17")));

        assertThat(ada.wallet().on(CONSENT).toggle("membership").text()).contains(markup);
        assertThat(ada.browser().findAll(By.id("injected"))).isEmpty();

        assertThat(ada.consent().claims()).containsEntry("membership", markup);
        assertThat(ada.browser().text()).contains(markup);
        assertThat(ada.browser().findAll(By.id("injected"))).isEmpty();
    }

    private Visitor enrolledAt(TestSite site, Account account) {
        Visitor visitor = new Visitor(stage.browser(), account);
        visitor.beginSignOn(site);
        visitor.enrol();
        return visitor;
    }

    private static byte[] withoutNonce(String response) {
        byte[] bytes = Base64.getUrlDecoder().decode(response);
        Arrays.fill(bytes, 1, 33, (byte) 0);
        return bytes;
    }
}
