package org.cloakroom.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.garbling.Party;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.passwords.AuditedLogin;
import org.cloakroom.core.passwords.PasswordLabel;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.testing.TestDeposit;
import org.cloakroom.core.testing.TestPasskeys;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.fuzz.Target;
import org.cloakroom.core.totp.Suite;
import org.cloakroom.log.SeatedVault.Joint;
import org.cloakroom.log.api.Access;
import org.cloakroom.log.api.Route;
import org.cloakroom.log.state.Preparations;
import org.cloakroom.log.store.InMemoryStore;
import org.cloakroom.log.store.Store;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedDevice;
import org.cloakroom.log.testing.SoftKey;
import org.cloakroom.log.trails.FakeKeycloak;

/**
 * Plays a vault's life, and keeps each route's request with the store as it was just before. A target sends a damaged
 * body or query to a copy of that store, signed by the device, so that it gets as far as a thief's would.
 */
final class RouteTargets {
    final TestLog log = new TestLog();
    final FakeKeycloak keycloak = new FakeKeycloak("test", log.clock);
    final Map<Route, Target> targets = new EnumMap<>(Route.class);
    /** Every state that the store was in. */
    final List<Store> stores = new ArrayList<>();

    private final SimulatedDevice device = log.deviceOf("ada");
    private final Listing auditors = TestRealm.BOARD.committee().listing();
    private final AuditTerms terms = new AuditTerms(TestLog.ORIGIN, device.logKey, Optional.of(auditors));

    RouteTargets() {
        keycloak.realm.audit = Optional.of(terms);
        log.audited.add(keycloak);
        watch(device, log.otherNode());
        enrol();
        logIn();
        beAudited();
        safeguard();
    }

    private void enrol() {
        device.enrol(1, 1);
        device.send(Call.open("POST", "/v1/lookup", Map.of("idToken", device.idToken())))
                .ok();
        SimulatedDevice phone = device.sibling();
        watch(phone, log.otherNode());
        phone.join().ok();
        device.postFresh("/v1/devices/confirmation", Map.of());
        device.append(RANDOM.bytes(8)).ok();
        device.get("/v1/journal?from=0").ok();
        device.get("/v1/records?from=0&limit=9").ok();
    }

    private void logIn() {
        device.post("/v1/passwords/lot", Map.of()).ok();
        device.addPasswords(2);
        device.usePassword(1);
        device.export().ok();
        device.usePasskey(TestLog.BANK);
        new SimulatedCodes(device).add(2).use(Preparer.give(log, device), 0);
        // The later steps hold megabytes, so core's suite has them, on a small circuit.
        Bytes hello = new Party(false, Bytes.EMPTY, RANDOM).hello();
        device.send(new SimulatedCodes(device).stepCall(RANDOM.bytes(16), 0, hello))
                .ok();
        Joint joint = Joint.of(1, 1, 2);
        device.post("/v1/batches", joint.bodyFor(1)).ok();
        log.pass(TestLog.OBJECTION_PERIOD);
        SeatedVault.open(device, joint.slot(0)).ok();
        TestPasskeys.Login login = device.passkeyLogin(TestLog.BANK, joint.slot(0));
        SeatedVault.logIn(device, joint.slot(0), login, BigInteger.ONE).ok();
    }

    private void beAudited() {
        TestRealm realm = keycloak.realm;
        AuditorPass pass = new AuditorPass(
                keycloak.issuer(),
                realm.publicKey().schema().realm(),
                device.logKey.encode(),
                "eve",
                log.now.get(),
                log.now.get().plus(AuditorPass.LIFETIME));
        device.postFresh(
                        "/v1/auditors",
                        Map.of(
                                "consent",
                                AuditedLogin.consentTo(pass.realm(), auditors),
                                "labelKey",
                                G1.GENERATOR.encode()))
                .ok();
        Encoder labels = Encoder.versioned().u32(1).fixed(device.ids.get(0)).fixed(RANDOM.bytes(PasswordLabel.LENGTH));
        device.post("/v1/passwords/labels", labels.finish()).ok();
        TestDeposit deposit = new TestDeposit(
                realm.issue(realm.newWallet(), log.now.get()),
                terms,
                "https://shop.example",
                RANDOM.bytes(32),
                log.now.get(),
                RANDOM);
        device.send(Call.open("POST", "/v1/audit/deposits", deposit.message())).ok();
        device.send(Call.open("POST", "/v1/audit/readings", deposit.reading(0))).ok();

        Owner owner = Owner.ofTag(deposit.tag);
        Warrant warrant =
                new Warrant(pass, "id", "ada", List.of(owner), pass.issuedAt(), pass.issuedAt(), "Theft", G1.GENERATOR);
        String jwt = FakeKeycloak.sign(warrant.toClaims(), Warrant.JWT_TYPE, FakeKeycloak.KEY);
        String bearer = "Bearer " + FakeKeycloak.sign(pass.toClaims(), AuditorPass.JWT_TYPE, FakeKeycloak.KEY);
        String base = "/v1/audit/realms/" + pass.realm().bytes().toBase64Url();
        for (String trail : List.of(base, base + "/owners/" + owner.bytes().toBase64Url())) {
            for (String query : List.of("/records?from=0&limit=9", "/position?time=1")) {
                device.send(Call.open("GET", trail + query, Bytes.EMPTY).authorized(bearer))
                        .ok();
            }
        }
        device.send(Call.open("POST", base + "/warrants", Map.of("warrant", jwt))
                        .authorized(bearer))
                .ok();
        device.send(Call.open("POST", base + "/openings", Map.of("warrant", jwt, "approvedBy", "Bo"))
                        .authorized(bearer))
                .ok();
        device.postFresh("/v1/auditors/removal", Map.of()).ok();
    }

    private void safeguard() {
        List<?> limits = List.of(Map.of("logins", 9, "seconds", 60));
        device.send(device.sign("PUT", "/v1/policy", Map.of("login", device.login(), "limits", limits)))
                .ok();
        device.postFresh("/v1/handover", Map.of("to", G1.GENERATOR.encode(), "url", "https://next.example"))
                .ok();
        log.pass(TestLog.OBJECTION_PERIOD);
        device.postFresh("/v1/handover/parcel", SeatedVault.parcelOrder(device, G1.GENERATOR, device.account))
                .ok();
        SoftKey key = new SoftKey(TestLog.ORIGIN);
        Bytes id = Reply.bytes(device.addHardwareKey(key).ok().json().at("/hardwareKeys/0/id"));
        device.hardwareKey = key;
        device.postFresh("/v1/deletion", Map.of()).ok();
        device.postFresh("/v1/objections", Map.of()).ok();
        new SimulatedCodes(device).revokeAllBut();
        device.postFresh("/v1/hardware-keys/removal", Map.of("id", id)).ok();
    }

    private void watch(SimulatedDevice sender, Function<Call, Reply> node) {
        sender.wire = call -> {
            Route route = Route.at(call.path().split("\\?", -1)[0]).stream()
                    .filter(found -> found.method().equals(call.method()))
                    .findFirst()
                    .orElseThrow();
            if (takesInput(route) && !targets.containsKey(route)) {
                stores.add(copyOf(log.memory));
                targets.put(route, targetOf(route, sender, call, stores.get(stores.size() - 1)));
            }
            return node.apply(call);
        };
    }

    static boolean takesInput(Route route) {
        return route.body().maxBytes() > 0 || !route.parameters().isEmpty();
    }

    private Target targetOf(Route route, SimulatedDevice sender, Call honest, Store before) {
        boolean hasBody = route.parameters().isEmpty();
        String[] parts = honest.path().split("\\?", -1);
        var then = log.now.get();
        Target.Reader<Bytes> send = input -> {
            if ((hasBody && input.length() > route.body().maxBytes()) || asksForALargerSuite(route, input)) {
                return;
            }
            log.now.set(then);
            String path = hasBody ? parts[0] : parts[0] + "?" + new String(input.toArray(), ISO_8859_1);
            Bytes body = hasBody ? input : Bytes.EMPTY;
            Call call = route.access() == Access.AUDITOR
                    ? Call.open(route.method(), path, body).authorized(honest.authorization())
                    : sender.sign(route.method(), path, body);
            Reply reply = log.nodeOn(copyOf(before)).apply(call);
            if (input.equals(honest.body())) {
                reply.ok();
            }
        };
        return Target.of("Route." + route, send, hasBody ? honest.body() : Bytes.utf8(parts[1]))
                .refusingWith();
    }

    /** Which rightly takes several times the seed's memory. */
    private static boolean asksForALargerSuite(Route route, Bytes body) {
        int at = 1 + Preparations.ID_LENGTH;
        int suite = route == Route.PREPARE && body.length() > at ? body.toArray()[at] : 0;
        return suite > SimulatedCodes.SUITE.id() && suite <= Suite.LARGEST.id();
    }

    private static Store copyOf(Store store) {
        Store copy = new InMemoryStore();
        store.keys("")
                .forEach(key -> copy.compareAndSet(
                        key, Store.ABSENT, store.get(key).orElseThrow().value()));
        return copy;
    }
}
