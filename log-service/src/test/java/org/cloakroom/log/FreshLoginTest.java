package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import java.time.Instant;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.cloakroom.core.log.Bindings;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.accounts.Deletions;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.cloakroom.log.testing.SoftKey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FreshLoginTest {
    private final TestLog log = new TestLog();
    private final SimulatedDevice device = log.deviceOf("ada");
    private final SoftKey key = new SoftKey(TestLog.ORIGIN);

    @BeforeEach
    void enrol() {
        device.enrol(1);
    }

    static Stream<Named<UnaryOperator<JWTClaimsSet.Builder>>> unfitTokens() {
        return Stream.of(
                Named.of("another issuer", claims -> claims.issuer("https://id.example/realms/other")),
                Named.of("another audience", claims -> claims.audience("shop")),
                Named.of("another party", claims -> claims.claim("azp", "shop")),
                Named.of(
                        "two audiences and no party",
                        claims ->
                                claims.audience(List.of(TestLog.CLIENT, "shop")).claim("azp", null)),
                Named.of("an access token", claims -> claims.claim("typ", "Bearer")),
                Named.of("another user", claims -> claims.subject("eve")),
                Named.of("another device", claims -> claims.claim("nonce", "AAAAAAAAAAAAAAAAAAAAAA.x")),
                Named.of("no nonce", claims -> claims.claim("nonce", null)),
                Named.of("expired", claims -> claims.expirationTime(Date.from(Instant.EPOCH))),
                Named.of("no time of login", claims -> claims.claim("auth_time", null)),
                Named.of("an old login", claims -> loggedIn(claims, -301)),
                Named.of("a login to come", claims -> loggedIn(claims, 61)),
                Named.of("over 16 KiB", claims -> claims.claim("padding", "x".repeat(13_000))));
    }

    @ParameterizedTest
    @MethodSource("unfitTokens")
    void anUnfitTokenIsRefused(UnaryOperator<JWTClaimsSet.Builder> change) {
        device.user =
                nonce -> TestLog.signed(change.apply(log.claims("ada", nonce)).build());

        assertThat(device.revokeAllBut().code()).isEqualTo("login-needed");
    }

    @Test
    void onlyTheIssuerSignsTokens() {
        device.user = nonce -> TestLog.signed(log.claims("ada", nonce).build(), TestLog.newIssuerKey());
        assertThat(device.revokeAllBut().code()).isEqualTo("login-needed");

        device.user = nonce -> new PlainJWT(log.claims("ada", nonce).build()).serialize();
        assertThat(device.revokeAllBut().code()).isEqualTo("login-needed");
    }

    @Test
    void aTokenThatAnotherLogWasShownServesOnNoRoute() {
        SimulatedDevice elsewhere = device.copy();
        elsewhere.user = device.user;
        elsewhere.logKey = new TestLog().storage.logKey().publicKey();
        String token = elsewhere.idToken();
        device.user = nonce -> token;

        assertThat(List.of(
                        device.revokeAllBut(),
                        device.send(Call.open("POST", "/v1/lookup", Map.of("idToken", token))),
                        device.send(Call.open("POST", "/v1/deletion", Map.of("login", device.login())))))
                .extracting(Reply::code)
                .containsOnly("login-needed");
    }

    @Test
    void aTokenServesForOneStepThatSucceeds() {
        String token = device.idToken();
        device.user = nonce -> token;

        device.send(Call.open("POST", "/v1/lookup", Map.of("idToken", token))).ok();
        assertThat(device.postFresh("/v1/objections", Map.of()).code()).isEqualTo("not-found");
        device.revokeAllBut().ok();
        assertThat(device.revokeAllBut().code()).isEqualTo("login-needed");
    }

    @Test
    void everySensitiveStepNeedsALoginAndThenTheHardwareKey() {
        device.addPasswords(1);
        device.addHardwareKey(key).ok();
        Map<String, Function<SimulatedDevice, Reply>> steps = new LinkedHashMap<>();
        steps.put("join", asker -> asker.sibling().join());
        steps.put("confirm", asker -> asker.postFresh("/v1/devices/confirmation", Map.of()));
        steps.put("export", SimulatedDevice::export);
        steps.put(
                "policy",
                asker -> asker.send(
                        asker.sign("PUT", "/v1/policy", Map.of("login", asker.login(), "limits", List.of()))));
        steps.put("delete", asker -> asker.postFresh("/v1/deletion", Map.of()));
        steps.put("object", asker -> asker.postFresh("/v1/objections", Map.of()));
        steps.put("add a key", asker -> asker.addHardwareKey(new SoftKey(TestLog.ORIGIN)));
        steps.put("revoke", asker -> asker.revokeAllBut());
        steps.put("remove a key", asker -> asker.postFresh("/v1/hardware-keys/removal", Map.of("id", key.id)));

        steps.forEach((name, step) -> {
            SimulatedDevice thief = device.copy();
            thief.recoverySecret = device.recoverySecret;
            thief.hardwareKey = key;
            assertThat(step.apply(thief).code()).as(name).isEqualTo("login-needed");
            device.hardwareKey = null;
            assertThat(step.apply(device).code()).as(name).isEqualTo("hardware-key-needed");
            device.hardwareKey = key;
            assertThat(step.apply(device).code()).as(name).isEqualTo("ok");
        });
        assertThat(device.revokeAllBut().code()).as("with the removed key").isEqualTo("hardware-key-needed");
    }

    static Stream<Named<Consumer<SoftKey>>> unfitCeremonies() {
        return Stream.of(
                Named.of("at another origin", key -> key.origin = "https://evil.log.example"),
                Named.of("for another RP", key -> key.rpId = "example"),
                Named.of("with no touch", key -> key.flags = 0),
                Named.of("of a key that syncs", key -> key.flags |= SoftKey.SYNCABLE));
    }

    @ParameterizedTest
    @MethodSource("unfitCeremonies")
    void anUnfitCeremonyNeitherAddsNorAnswers(Consumer<SoftKey> change) {
        SoftKey another = new SoftKey(TestLog.ORIGIN);
        change.accept(another);
        assertThat(device.addHardwareKey(another).code()).isEqualTo("malformed");

        device.addHardwareKey(key).ok();
        change.accept(key);
        device.hardwareKey = key;
        assertThat(device.revokeAllBut().code()).isEqualTo("hardware-key-needed");
    }

    @Test
    void aKeyAnswersForOneLoginAndCannotBeForgedOrCloned() {
        Map<String, Object> forAnotherLogin = key.create(Bindings.newHardwareKeyChallenge(device.idToken()));
        assertThat(device.postFresh("/v1/hardware-keys", forAnotherLogin).code())
                .isEqualTo("malformed");
        device.addHardwareKey(key).ok();
        device.hardwareKey = key;
        Map<String, Object> otherToken = SimulatedDevice.with(device.login(), "idToken", device.idToken());
        assertThat(device.post("/v1/deletion", Map.of("login", otherToken)).code())
                .isEqualTo("hardware-key-needed");
        assertThat(device.addHardwareKey(key).code()).isEqualTo("exists");

        device.revokeAllBut().ok();
        key.counter--;
        assertThat(device.revokeAllBut().code())
                .as("a counter that stands still")
                .isEqualTo("hardware-key-needed");

        device.hardwareKey = new SoftKey(TestLog.ORIGIN);
        device.hardwareKey.id = key.id;
        device.hardwareKey.counter = 1000;
        assertThat(device.revokeAllBut().code()).as("another key's signature").isEqualTo("hardware-key-needed");
    }

    @Test
    void theOperatorCanAskForADeletionWithoutTheHardwareKeyAndItWaitsLikeAnyOther() {
        device.addHardwareKey(key).ok();
        Deletions deletions = new Deletions(log.storage.accounts(), log.rules, SimulatedDevice.RANDOM);

        long time = deletions.forOperator(device.account);

        assertThat(time).isEqualTo(log.now.get().plus(TestLog.OBJECTION_PERIOD).getEpochSecond());
        assertThat(device.kinds()).endsWith(Kind.DELETION_ASKED);
        log.pass(TestLog.OBJECTION_PERIOD.plusSeconds(1));
        log.deviceOf("ada").enrol(1);
    }

    @Test
    void anAccountHasEightHardwareKeysAtMost() {
        device.addHardwareKey(key).ok();
        device.hardwareKey = key;

        assertThat(Stream.generate(() -> device.addHardwareKey(new SoftKey(TestLog.ORIGIN))
                                .code())
                        .limit(8))
                .containsOnlyOnce("quota")
                .endsWith("ok", "quota");
    }

    private static JWTClaimsSet.Builder loggedIn(JWTClaimsSet.Builder claims, int seconds) {
        return claims.claim("auth_time", (long) claims.getClaims().get("auth_time") + seconds);
    }
}
