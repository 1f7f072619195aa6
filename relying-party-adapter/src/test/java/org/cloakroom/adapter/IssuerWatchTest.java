package org.cloakroom.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.Payload;
import com.nimbusds.jose.PlainObject;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.TestRealm;
import org.junit.jupiter.api.Test;

class IssuerWatchTest extends SiteFixture {
    @Test
    void noSignOnCausesAFetchNotEvenOneWithAnUnknownKey() throws Exception {
        RelyingParty shop = shop();
        TestRealm other = new TestRealm("other");
        TestCredential foreign = other.issue(other.newWallet(), TestRealm.NOW);

        signOn(shop, POLICY);
        assertRefused(
                Reason.UNKNOWN_KEY, () -> post(shop, foreign.respond(begin(shop).request(), other.randomness)));

        assertThat(issuer.fetches).hasValue(1);
    }

    @Test
    void aSiteRestartsWhileTheIssuerIsDown() throws Exception {
        String subject = signOn(shop(), POLICY).getName();
        issuer.close();

        assertThat(signOn(shop(), POLICY).getName()).isEqualTo(subject);
    }

    @Test
    void metadataIsNotTrustedPastItsExpiry() {
        RelyingParty shop = shop();
        clock.advance(Duration.ofDays(6));

        assertRefused(Reason.UNAVAILABLE, () -> begin(shop));
    }

    @Test
    void theTimerPicksUpANewKeyAndDropsTheOld() throws Exception {
        RelyingParty shop = site(SHOP, builder -> builder.refreshInterval(Duration.ofMillis(50)));
        Begun underOldKey = begin(shop);
        TestRealm rotated = new TestRealm("rotated");
        issuer.publish(rotated);

        await().ignoreExceptions()
                .until(() -> begin(shop)
                        .request()
                        .keyIds()
                        .equals(List.of(rotated.publicKey().id())));

        assertRefused(Reason.UNKNOWN_KEY, () -> post(shop, underOldKey.response()));
    }

    @Test
    void signOnGoesOnWhileANewKeysListsAreFetched() {
        RelyingParty shop = site(SHOP, builder -> builder.refreshInterval(Duration.ofMillis(50)));
        List<Optional<Throwable>> whileFetching = new CopyOnWriteArrayList<>();
        TestRealm rotated = new TestRealm("rotated");
        issuer.listTime = () -> {
            whileFetching.add(Optional.ofNullable(catchThrowable(() -> begin(shop))));
            // Here it counts from the next poll, whose metadata and lists are then of one key.
            issuer.publish(rotated);
            return TestRealm.NOW;
        };

        await().until(() ->
                begin(shop).request().keyIds().contains(rotated.publicKey().id()));

        assertThat(whileFetching).isNotEmpty().allMatch(Optional::isEmpty);
    }

    @Test
    void aBadAnswerKeepsTheLastGoodMetadataAndTheTimer() throws Exception {
        RelyingParty shop = site(SHOP, builder -> builder.refreshInterval(Duration.ofMillis(50)));
        issuer.jwt = "<html>Bad gateway</html>";
        int before = issuer.fetches.get();

        await().until(() -> issuer.fetches.get() > before + 2);

        assertThat(signOn(shop, POLICY).subject()).isPresent();
    }

    @Test
    void disablingCloakroomEndsSignOnButAProxysNotFoundDoesNot() throws Exception {
        shop();
        issuer.behindBrokenProxy = true;
        assertThat(signOn(shop(), POLICY).subject()).isPresent();

        issuer.behindBrokenProxy = false;
        issuer.jwt = null;
        assertRefused(Reason.UNAVAILABLE, () -> begin(shop()));
        issuer.close();
        assertRefused(Reason.UNAVAILABLE, () -> begin(shop()));
    }

    @Test
    void aPinnedWalletWinsOverTheMetadata() throws Exception {
        RelyingParty shop = site(SHOP, builder -> builder.wallet("https://wallet.example/"));

        assertThat(shop.begin(POLICY, "/", null).get("Location")).startsWith("https://wallet.example/#request=");
    }

    @Test
    void aDamagedFileIsReplaced() throws Exception {
        Files.writeString(folder.resolve("metadata.json"), "{\"version\":1,\"jw");
        shop();
        issuer.close();

        assertThat(signOn(shop(), POLICY).subject()).isPresent();
    }

    @Test
    void forgedMetadataIsNotAdopted() {
        Map<String, Object> claims = issuer.claims(StubIssuer.REALM);
        List<String> forgeries = List.of(
                StubIssuer.sign(claims, Metadata.JWT_TYPE, StubIssuer.newKey()),
                StubIssuer.sign(claims, "JWT", StubIssuer.KEY),
                new PlainObject(new Payload(claims)).serialize(),
                signedWith("iss", "https://id.example/realms/other"),
                signedWith("wallet", "javascript:alert(1)"),
                signedWith("wallet", "http://wallet.example/"),
                signedWith("wallet", "https://wallet.example/#"),
                signedWith("name", "x".repeat(1024 * 1024)));

        assertThat(forgeries).allSatisfy(forgery -> {
            issuer.jwt = forgery;
            assertRefused(Reason.UNAVAILABLE, () -> begin(shop()));
        });
    }

    private String signedWith(String claim, String value) {
        Map<String, Object> claims = issuer.claims(StubIssuer.REALM);
        claims.put(claim, value);
        return StubIssuer.sign(claims, Metadata.JWT_TYPE, StubIssuer.KEY);
    }
}
