package org.cloakroom.it.escrow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cloakroom.cli.demo.DemoRealm;
import org.cloakroom.cli.keycloak.AdminClient;
import org.cloakroom.cli.keycloak.AdminLogin;
import org.cloakroom.core.cases.Archived;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.cases.Decision;
import org.cloakroom.core.cases.VerifiedCase;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.revocation.ListId;
import org.cloakroom.core.testing.TestCommittee;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Unchecked;

/** A realm that saves admin events, with shortcuts through escrow for tests of one step. */
public record EscrowRealm(LiveRealm realm, AdminClient admin) {
    private static final Randomness RANDOMNESS = Randomness.secure();
    private static final ObjectMapper JSON = new ObjectMapper();

    public EscrowRealm {
        admin.put("/" + realm.name(), Map.of("adminEventsEnabled", true));
    }

    public String server() {
        return realm.serverUrl();
    }

    public String path(String route) {
        return "/" + realm.name() + route;
    }

    public List<String> options() {
        return List.of("--server=" + server(), "--realm=" + realm.name());
    }

    public TestCommittee approveNew(String name) {
        TestCommittee committee = TestCommittee.form(name, realm.issuer(), 2, 2, RANDOMNESS);
        assertThat(approve(admin, committee).statusCode()).isEqualTo(200);
        return committee;
    }

    public HttpResponse<String> approve(AdminClient as, TestCommittee committee) {
        return as.send(
                "POST",
                path("/cloakroom/escrow/committees"),
                Map.of(
                        "version",
                        1,
                        "committee",
                        new Armor(Armor.Kind.COMMITTEE, committee.endorsed().encode()).text()));
    }

    /** A user of the realm with one admin role. */
    public Account newAdmin(String role) {
        Account account = realm.newAccount();
        String client = admin.get(path("/clients?clientId=realm-management"))
                .at("/0/id")
                .asText();
        admin.post(
                path("/users/" + account.id() + "/role-mappings/clients/" + client),
                List.of(admin.get(path("/clients/" + client + "/roles/" + role))));
        return account;
    }

    /** A user of the master realm, with this realm's role alone. */
    public AdminClient newMasterUnmasker() {
        String name = "unmasker-of-" + realm.name();
        String user = new DemoRealm(admin, "master").addUser(name, "Demo", "Unmasker", Map.of());
        String client = admin.get("/master/clients?clientId=" + realm.name() + "-realm")
                .at("/0/id")
                .asText();
        admin.post(
                "/master/users/" + user + "/role-mappings/clients/" + client,
                List.of(admin.get("/master/clients/" + client + "/roles/cloakroom-unmask")));
        return new AdminClient(server(), name, DemoRealm.PASSWORD);
    }

    public AdminClient as(Account account) {
        return new AdminClient(server(), AdminLogin.user(realm.name(), account.username(), account.password()));
    }

    public JsonNode published() {
        return json(Http.get(realm.issuer() + "/cloakroom/escrow"));
    }

    /** Every member's approval, made without the checks of the command line. */
    public List<String> approvals(String caseText, TestCommittee committee) {
        Case filed = Case.decode(Armor.read(caseText, Armor.Kind.CASE));
        ListId id = filed.evidence().listId();
        URI archive = URI.create(realm.issuer() + "/cloakroom/escrow/archive/"
                + id.keyId().toBase64Url() + "/" + id.expiry().getEpochSecond());
        Bytes archived = Unchecked.get(() -> {
            try (InputStream body = archive.toURL().openStream()) {
                return Bytes.of(body.readAllBytes());
            }
        });
        VerifiedCase verified = filed.verify(committee.committee(), Archived.decode(archived), RANDOMNESS);
        G1 openingKey =
                G1.decode(Bytes.fromBase64Url(published().required("openingKey").asText()));
        return IntStream.range(0, committee.members().size())
                .mapToObj(i -> Decision.approve(verified, committee.seat(i), openingKey, RANDOMNESS)
                        .armored()
                        .text())
                .toList();
    }

    public HttpResponse<String> open(AdminClient as, String caseText, List<String> decisions) {
        return as.send(
                "POST",
                path("/cloakroom/escrow/openings"),
                Map.of(
                        "version",
                        1,
                        "case",
                        caseText,
                        "decisions",
                        decisions.stream()
                                .map(text -> Map.of("name", "decision", "text", text))
                                .toList()));
    }

    public static JsonNode json(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Unchecked.get(() -> JSON.readTree(response.body()));
    }
}
