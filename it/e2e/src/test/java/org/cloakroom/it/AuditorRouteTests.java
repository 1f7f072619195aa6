package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWKSet;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.credential.IssuanceRequest;
import org.cloakroom.core.escrow.EscrowedTag;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Ids;
import org.cloakroom.core.testing.TestWallet;
import org.cloakroom.it.audit.AuditedRealm;
import org.cloakroom.it.escrow.EscrowRealm;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.CodeFlow;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.HttpDevice;
import org.cloakroom.it.harness.HttpWallet;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.subscription.Subscribers;
import org.junit.jupiter.api.Test;

/** Keycloak's routes for auditors. {@link AuditedRealmIT} runs these in its realm, which saves starting another log. */
interface AuditorRouteTests {
    String SOME_KEY = G1.GENERATOR.encode().toBase64Url();

    AuditedRealm audited();

    EscrowRealm escrow();

    AdminClient auditor();

    /** Got its credential before the realm was audited. */
    HttpDevice veteran();

    @Test
    default void everyRouteTakesTheRoleWhichOpensNothingElse() {
        AdminClient realmAdmin = escrow().as(escrow().newAdmin("realm-admin"));

        for (AdminClient other : List.of(admin(), realmAdmin)) {
            assertThat(Stream.of("POST pass", "GET users?name=adult", "POST names", "GET events", "POST warrants")
                            .map(route -> route.split(" ", 2))
                            .map(route -> other.send(route[0], audited().path(route[1]), null)))
                    .allSatisfy(answer -> {
                        assertThat(answer.statusCode()).isEqualTo(403);
                        assertThat(answer.body()).contains("cloakroom-audit");
                    });
        }
        assertThat(Stream.of("/users", "/events", "/cloakroom", "/cloakroom/escrow")
                        .map(route -> auditor()
                                .send("GET", escrow().path(route), null)
                                .statusCode()))
                .containsOnly(403);
        assertThat(auditor()
                        .send("POST", "/" + LiveRealm.shared().name() + "/cloakroom/audit/pass", null)
                        .statusCode())
                .isEqualTo(403);
    }

    @Test
    default void theRealmSignsPassesAndWarrantsAndKeepsEachWarrantOnRecord() {
        AuditorPass pass = AuditorPass.fromClaims(verified(audited().pass().required("pass"), AuditorPass.JWT_TYPE));
        assertThat(pass.isGoodFor(HttpWallet.metadata(realm()), Instant.now())).isTrue();
        assertThat(pass.auditor()).isEqualTo(audited().auditor().username());

        JsonNode jwt = EscrowRealm.json(askWarrant(Map.of())).required("warrant");
        Warrant warrant = Warrant.fromClaims(verified(jwt, Warrant.JWT_TYPE));
        assertThat(warrant.owners())
                .containsExactly(tagOf(veteran()), vaultOf(veteran().account()));
        assertThat(warrant.to()).isEqualTo(warrant.pass().issuedAt());
        assertThat(admin().get(escrow().path("/admin-events")).toString())
                .contains(Warrant.idOf(jwt.asText()).toBase64Url(), "CLOAKROOM_AUDITOR_PASS")
                .doesNotContain("A lost laptop");

        assertThat(Stream.<Map<String, Object>>of(
                                Map.of("reason", " "),
                                Map.of("from", Instant.now().getEpochSecond() + 999),
                                Map.of("openingKey", "AAAA"),
                                Map.of("user", "nobody"))
                        .map(changes -> askWarrant(changes).statusCode()))
                .containsExactly(400, 400, 400, 404);
        admin().put(escrow().path(""), Map.of("adminEventsEnabled", false));
        assertThat(askWarrant(Map.of()).statusCode()).isEqualTo(409);
        admin().put(escrow().path(""), Map.of("adminEventsEnabled", true));
    }

    @Test
    default void tagsResolveForCredentialsFromBeforeTheAuditAndForDeletedUsers() {
        HttpDevice leaver = HttpDevice.enrol(realm());
        String name = leaver.account().username();
        admin().delete(leaver.userPath());
        Account withoutWallet = realm().newAccount();

        JsonNode users = auditor()
                .call(
                        audited().path("names"),
                        Map.of(
                                "version", 1,
                                "owners", List.of(text(tagOf(veteran())), text(tagOf(leaver)), SOME_KEY),
                                "ids",
                                        List.of(
                                                withoutWallet.id(),
                                                leaver.account().id(),
                                                "nobody")))
                .required("users");
        assertThat(users.findValuesAsText("username"))
                .containsExactly(veteran().account().username(), name, withoutWallet.username());
        assertThat(users.findValuesAsText("exists")).containsExactly("true", "false", "true");
        assertThat(users.at("/0/devices/0/id").asText()).isEqualTo(veteran().id());
        assertThat(users.at("/1/deviceBase").asText())
                .isEqualTo(IssuanceRequest.deviceAnchorBase(
                                HttpWallet.metadata(realm()).realm(),
                                leaver.secrets().holder())
                        .encode()
                        .toBase64Url());
        assertThat(owners("name=" + name))
                .containsExactly(text(tagOf(leaver)), text(vaultOf(leaver.account())))
                .isEqualTo(owners("id=" + leaver.account().id()));
        assertThat(owners("name=" + withoutWallet.username())).containsExactly(text(vaultOf(withoutWallet)));

        assertThat(Stream.of("users?name=nobody", "users", "events?max=1001", "events?from=-1")
                        .map(route -> auditor()
                                .send("GET", audited().path(route), null)
                                .statusCode()))
                .containsExactly(404, 400, 400, 400);
        Map<String, Object> tooMany = Map.of("version", 1, "owners", List.of(), "ids", Collections.nCopies(501, "a"));
        assertThat(auditor().send("POST", audited().path("names"), tooMany).statusCode())
                .isEqualTo(400);
    }

    @Test
    default void whoeverIssuesOrRevokesLeavesAnEvent() {
        HttpDevice laptop = HttpDevice.enrol(realm());
        HttpDevice phone = laptop.addAnother();
        laptop.remove(phone);
        HttpDevice tablet = laptop.addAnother();
        tablet.rename("Tablet");
        String mirror = admin().get(laptop.userPath() + "/credentials")
                .valueStream()
                .filter(credential -> credential.path("userLabel").asText().startsWith("Tablet"))
                .findFirst()
                .orElseThrow()
                .required("id")
                .asText();
        admin().delete(laptop.userPath() + "/credentials/" + mirror);
        HttpDevice spare = laptop.addAnother();
        assertThat(laptop.logInAfresh()
                        .replaceSecret(new TestWallet(
                                laptop.secrets().holder(),
                                Scalar.random(Randomness.secure()),
                                laptop.secrets().deviceSecret())))
                .isEqualTo("200");
        // Only a sweep finds that the role's holders have lost it.
        String role = escrow().path("/roles/" + Subscribers.ROLE);
        String group = admin().post(escrow().path("/groups"), Map.of("name", "paying"));
        admin().post(escrow().path("/groups/" + group + "/role-mappings/realm"), List.of(admin().get(role)));
        admin().put(laptop.userPath() + "/groups/" + group, Map.of());
        laptop.renew();
        admin().delete(escrow().path("/groups/" + group));
        await().until(laptop::isRevoked);
        laptop.renew();
        admin().put(laptop.userPath(), Map.of("enabled", false));

        Map<String, String> names =
                Map.of(laptop.id(), "laptop", phone.id(), "phone", tablet.id(), "tablet", spare.id(), "spare");
        List<JsonNode> all = events("user=" + laptop.account().id());
        assertThat(all.stream()
                        .filter(event -> event.has("device"))
                        .map(event -> String.join(
                                        " ",
                                        event.path("type").asText().replace("CLOAKROOM_", ""),
                                        names.get(event.path("device").asText()),
                                        event.at("/details/by").asText(),
                                        event.at("/details/cause").asText())
                                .strip()))
                .containsExactly(
                        "DEVICE_ADDED laptop user",
                        "ISSUED laptop user",
                        "DEVICE_ADDED phone user",
                        "ISSUED phone user",
                        "DEVICE_REMOVED phone user",
                        "REVOKED phone user device-removed",
                        "DEVICE_ADDED tablet user",
                        "ISSUED tablet user",
                        "DEVICE_REMOVED tablet admin",
                        "REVOKED tablet admin device-removed",
                        "DEVICE_ADDED spare user",
                        "ISSUED spare user",
                        "SECRET_REPLACED laptop user",
                        "DEVICE_REMOVED spare user",
                        "REVOKED laptop user secret-replaced",
                        "REVOKED spare user secret-replaced",
                        "ISSUED laptop user",
                        "REVOKED laptop realm values-changed",
                        "ISSUED laptop user",
                        "REVOKED laptop realm values-changed",
                        "ISSUED laptop user",
                        "REVOKED laptop realm user-disabled");
        assertThat(IntStream.rangeClosed(0, all.size() / 7)
                        .mapToObj(page -> events("user=" + laptop.account().id() + "&max=7&first=" + page * 7))
                        .flatMap(List::stream))
                .containsExactlyElementsOf(all);
    }

    @Test
    default void plainLoginsAreEventsTooWithNothingOfTheirSession() {
        Account account = realm().newAccount();
        String site = "https://crm.example";
        String client = realm().registerSite(site);
        new CodeFlow(realm().issuer()).accessToken(client, site + "/cloakroom/oidc-callback", account);

        List<JsonNode> events = events("user=" + account.id());

        assertThat(events).singleElement().satisfies(login -> {
            assertThat(login.path("type").asText()).isEqualTo("LOGIN");
            assertThat(login.path("client").asText()).isEqualTo(client);
            assertThat(login.path("details").fieldNames()).toIterable().containsExactly("auth_method");
        });
        long second = events.get(0).required("time").asLong() / 1000;
        assertThat(events("from=" + second + "&to=" + second)).containsAll(events);
        assertThat(events("user=" + account.id() + "&from=" + (second + 1))).isEmpty();
        assertThat(events("user=" + account.id() + "&to=" + (second - 1))).isEmpty();
    }

    private HttpResponse<String> askWarrant(Map<String, Object> changes) {
        Map<String, Object> request = new HashMap<>(Map.of(
                "version",
                1,
                "user",
                veteran().account().id(),
                "from",
                0,
                "to",
                Instant.now().getEpochSecond() + 600,
                "reason",
                "A lost laptop",
                "openingKey",
                SOME_KEY));
        request.putAll(changes);
        return auditor().send("POST", audited().path("warrants"), request);
    }

    private Map<String, Object> verified(JsonNode jwt, String type) {
        return Unchecked.get(() -> {
            JWSObject signed = JWSObject.parse(jwt.asText());
            JWKSet keys = JWKSet.parse(Http.get(realm().issuer() + "/protocol/openid-connect/certs")
                    .body());
            assertThat(signed.verify(new RSASSAVerifier(
                            keys.getKeyByKeyId(signed.getHeader().getKeyID()).toRSAKey())))
                    .isTrue();
            assertThat(signed.getHeader().getType()).hasToString(type);
            return signed.getPayload().toJSONObject();
        });
    }

    private List<JsonNode> events(String query) {
        return auditor()
                .get(audited().path("events?" + query))
                .required("events")
                .valueStream()
                .toList();
    }

    private List<String> owners(String query) {
        return auditor()
                .get(audited().path("users?" + query))
                .required("owners")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    private static Owner tagOf(HttpDevice device) {
        return Owner.ofTag(EscrowedTag.tagOf(device.secrets().holder()));
    }

    private Owner vaultOf(Account account) {
        return Owner.ofVault(Ids.account(realm().issuer(), account.id()));
    }

    private static String text(Owner owner) {
        return owner.bytes().toBase64Url();
    }

    private LiveRealm realm() {
        return audited().realm();
    }

    private AdminClient admin() {
        return escrow().admin();
    }
}
