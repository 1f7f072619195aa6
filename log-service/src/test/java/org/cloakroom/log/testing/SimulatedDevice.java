package org.cloakroom.log.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Authorization;
import org.cloakroom.core.log.Bindings;
import org.cloakroom.core.log.Claim;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;
import org.cloakroom.core.log.Ids;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;
import org.cloakroom.core.testing.TestP256;
import org.cloakroom.core.testing.TestPasskeys;
import org.cloakroom.core.testing.TestPasskeys.SiteKey;
import org.cloakroom.core.testing.TestPasswordLogin;
import org.cloakroom.core.testing.TestPasswords;

/**
 * A vault's side of docs/protocol/log.md, with all its state in the open. A thief is a {@link #copy}. To cheat, change a
 * field, a request's body before it is signed, or a login before it becomes a {@link Call}.
 */
public class SimulatedDevice {
    public static final Randomness RANDOM = Randomness.secure();

    /** One presignature. */
    public record Slot(Bytes batch, int index) {}

    public Function<Call, Reply> wire;
    /** From a nonce to the ID token of a fresh login. */
    public UnaryOperator<String> user;

    public InstantSource clock = InstantSource.system();
    /** Answers fresh steps, if there is one. */
    public SoftKey hardwareKey;

    public Scalar signingSecret = Scalar.random(RANDOM);
    public Bytes sealingKey = RANDOM.bytes(65);
    public Scalar recoverySecret = Scalar.random(RANDOM);
    public G1 logKey;
    public Bytes account;
    public int epoch;

    public TestPasswords passwords = new TestPasswords(RANDOM);
    /** {@code g^k} of the present epoch. */
    public G1 passwordKey;

    public List<Bytes> ids = new ArrayList<>();

    public Bytes passkeyArchiveKey = RANDOM.bytes(32);
    public Bytes passkeyKey;
    public Map<String, SiteKey> siteKeys = new ConcurrentHashMap<>();
    public Deque<Slot> unspent = new ConcurrentLinkedDeque<>();

    private Bytes seed = RANDOM.bytes(32);

    public SimulatedDevice(Function<Call, Reply> wire, UnaryOperator<String> user, Bytes account) {
        this.wire = wire;
        this.user = user;
        this.account = account;
        logKey = G1.decode(Reply.bytes(
                send(Call.open("GET", "/v1/log", Bytes.EMPTY)).ok().json().required("key")));
    }

    /** All that the device holds. Its user and the hardware key stay behind. */
    public SimulatedDevice copy() {
        SimulatedDevice thief = sibling();
        thief.signingSecret = signingSecret;
        thief.sealingKey = sealingKey;
        thief.unspent.addAll(unspent);
        thief.recoverySecret = Scalar.random(RANDOM);
        thief.hardwareKey = null;
        thief.user = nonce -> "no login";
        return thief;
    }

    /** Another device of the same user, with the vault's secrets, which has yet to {@link #join}. */
    public SimulatedDevice sibling() {
        SimulatedDevice other = new SimulatedDevice(wire, user, account);
        other.clock = clock;
        other.hardwareKey = hardwareKey;
        other.recoverySecret = recoverySecret;
        other.seed = seed;
        other.learnFrom(this);
        return other;
    }

    /** What the journal and an envelope would tell it. */
    public void learnFrom(SimulatedDevice other) {
        epoch = other.epoch;
        passwords = other.passwords;
        passwordKey = other.passwordKey;
        ids = new ArrayList<>(other.ids);
        passkeyArchiveKey = other.passkeyArchiveKey;
        passkeyKey = other.passkeyKey;
        siteKeys = new ConcurrentHashMap<>(other.siteKeys);
    }

    public Bytes id() {
        return Ids.device(G1.GENERATOR.times(signingSecret), sealingKey);
    }

    public Call sign(String method, String path, Object body) {
        Call call = Call.open(method, path, body);
        Claim claim = new Claim(account, id(), clock.instant().getEpochSecond(), RANDOM.bytes(Claim.NONCE_LENGTH));
        Bytes request = claim.request(logKey, method, path, call.body());
        return call.authorized(
                Authorization.sign(claim, request, signingSecret, RANDOM).header());
    }

    public final Reply send(Call call) {
        return wire.apply(call);
    }

    public Reply get(String path) {
        return send(sign("GET", path, Bytes.EMPTY));
    }

    public Reply post(String path, Object body) {
        return send(sign("POST", path, body));
    }

    /** Posts with a fresh login. */
    public Reply postFresh(String path, Map<String, Object> body) {
        return post(path, with(body, "login", login()));
    }

    public static Map<String, Object> with(Map<String, Object> body, String field, Object value) {
        Map<String, Object> changed = new HashMap<>(body);
        changed.put(field, value);
        return changed;
    }

    public String idToken() {
        return user.apply(String.join(
                ".",
                id().toBase64Url(),
                logKey.encode().toBase64Url(),
                RANDOM.bytes(8).toBase64Url()));
    }

    public Map<String, Object> login() {
        String token = idToken();
        return hardwareKey == null
                ? Map.of("idToken", token)
                : Map.of("idToken", token, "assertion", hardwareKey.get(Bindings.hardwareKeyChallenge(token)));
    }

    public JsonNode view() {
        return get("/v1/account").ok().json();
    }

    /** Enrols with so many presignatures, and with spare batches of these sizes. */
    public void enrol(int presignatures, int... spares) {
        enrol(enrolment(presignatures, spares)).ok();
    }

    public Reply enrol(Map<String, Object> body) {
        Reply reply = postFresh("/v1/account", body);
        if (reply.status() == 200) {
            passwordKey = G1.decode(Reply.bytes(reply.json().required("passwordKey")));
            passkeyKey = Reply.bytes(reply.json().required("passkeyKey"));
            takeBatches(reply.json());
        }
        return reply;
    }

    public Map<String, Object> enrolment(int presignatures, int... spares) {
        return Map.of(
                "device", keys(),
                "archive", archive(passwords, passkeyArchiveKey),
                "recovery", recovery(),
                "batch", deal(presignatures),
                "spares", IntStream.of(spares).mapToObj(this::deal).toList());
    }

    public Reply join() {
        Proof signature = Schnorr.sign(Bindings.JOIN_LABEL, recoverySecret, RANDOM, logKey.encode(), account, id());
        Reply reply = postFresh(
                "/v1/devices",
                Map.of(
                        "epoch",
                        epoch,
                        "device",
                        keys(),
                        "recoverySignature",
                        signature.writeTo(new Encoder()).finish()));
        if (reply.status() == 200) {
            takeBatches(reply.json());
        }
        return reply;
    }

    public Reply addHardwareKey(SoftKey key) {
        Map<String, Object> login = login();
        Bytes challenge = Bindings.newHardwareKeyChallenge((String) login.get("idToken"));
        return post("/v1/hardware-keys", with(key.create(challenge), "login", login));
    }

    /** Starts an epoch with this device and those to keep, which learn its secrets. */
    public Reply revokeAllBut(SimulatedDevice... kept) {
        return revokeAllBut(UnaryOperator.identity(), kept);
    }

    public Reply revokeAllBut(UnaryOperator<Map<String, Object>> change, SimulatedDevice... kept) {
        Scalar passwordShift = Scalar.random(RANDOM);
        Bytes passkeyShift = TestP256.encode(TestP256.random(RANDOM));
        TestPasswords nextPasswords = new TestPasswords(RANDOM);
        Bytes nextArchiveKey = RANDOM.bytes(32);
        Reply reply = postFresh(
                "/v1/epochs",
                change.apply(Map.of(
                        "epoch", epoch,
                        "passwordShift", passwordShift.encode(),
                        "passkeyShift", passkeyShift,
                        "archive", archive(nextPasswords, nextArchiveKey),
                        "keep",
                                Stream.concat(Stream.of(this), Stream.of(kept))
                                        .map(device -> Map.of("device", device.id(), "envelope", RANDOM.bytes(200)))
                                        .toList(),
                        "recovery", recovery(),
                        "position", view().required("journalLength").asLong(),
                        "sealed", RANDOM.bytes(100))));
        if (reply.status() == 200) {
            epoch++;
            passwords = nextPasswords;
            passkeyArchiveKey = nextArchiveKey;
            passwordKey = passwordKey.times(passwordShift);
            siteKeys.replaceAll((site, key) -> key.shifted(passkeyShift));
            Stream.of(kept).forEach(device -> device.learnFrom(this));
        }
        return reply;
    }

    public Reply append(Bytes sealed) {
        return post(
                "/v1/journal",
                Map.of(
                        "epoch",
                        epoch,
                        "position",
                        view().required("journalLength").asLong(),
                        "sealed",
                        sealed));
    }

    /** Draws ids and sends the longer list. Returns the value {@code H(id)^k} of each new id. */
    public List<G1> addPasswords(int count) {
        JsonNode answer = post("/v1/passwords/ids", Map.of("epoch", epoch, "count", count))
                .ok()
                .json();
        Map<Bytes, G1> drawn = TestPasswords.readDrawn(Reply.bytes(answer.required("drawn")), count, passwordKey);
        ids.addAll(drawn.keySet());
        sendList().ok();
        return List.copyOf(drawn.values());
    }

    public Reply sendList() {
        return send(sign(
                "PUT",
                "/v1/passwords/list",
                Encoder.versioned().fixed(TestPasswords.encodeList(ids)).finish()));
    }

    public Bytes passwordContext() {
        return Bindings.passwordContext(account, id(), epoch);
    }

    public TestPasswordLogin passwordLogin(int index) {
        return passwords.login(ids, index, passwordContext());
    }

    /** For the request of a {@link TestPasswordLogin}. */
    public Call passwordCall(Bytes request) {
        return sign(
                "POST",
                "/v1/passwords/login",
                Encoder.versioned().u32(epoch).fixed(request).finish());
    }

    /** A whole login, which gives the value of {@code ids.get(index)}. */
    public G1 usePassword(int index) {
        TestPasswordLogin login = passwordLogin(index);
        return login.finish(send(passwordCall(login.request())).share(), passwordKey);
    }

    public Reply export() {
        return postFresh(
                "/v1/passwords/export",
                Map.of("epoch", epoch, "listDigest", TestPasswords.listOf(ids).digest()));
    }

    /** The body of a new batch. */
    public Map<String, Object> deal(int size) {
        Bytes id = RANDOM.bytes(16);
        return Map.of("id", id, "shares", passkeys(id).dealBatch(size, RANDOM));
    }

    /** Returns the id of the batch, whose presignatures join {@link #unspent}. */
    public Bytes refill(int size) {
        Map<String, Object> batch = deal(size);
        post("/v1/batches", batch).ok();
        Bytes id = (Bytes) batch.get("id");
        IntStream.range(0, size).forEach(index -> unspent.add(new Slot(id, index)));
        return id;
    }

    public TestPasskeys passkeys(Bytes batch) {
        return new TestPasskeys(
                passkeyArchiveKey, Bytes.frame(List.of(seed, batch)).sha256());
    }

    /** Makes the site's key if there is none, which is right only in epoch 0. */
    public SiteKey siteKey(String rpId) {
        return siteKeys.computeIfAbsent(rpId, site -> SiteKey.generate(passkeyKey, RANDOM));
    }

    public TestPasskeys.Login passkeyLogin(String rpId, Slot slot) {
        return passkeys(slot.batch).login(siteKey(rpId), TestPasskeys.message(rpId, RANDOM), slot.index, RANDOM);
    }

    public Bytes passkeyContext(Slot slot) {
        return Bindings.passkeyContext(account, id(), epoch, slot.batch, slot.index);
    }

    /** Proves the login, which is the costly part. The message can then be signed many times. */
    public Bytes passkeyMessage(TestPasskeys.Login login, Slot slot) {
        return Encoder.versioned()
                .u32(epoch)
                .fixed(slot.batch)
                .u32(slot.index)
                .fixed(login.request(passkeyContext(slot)))
                .finish();
    }

    public Call passkeyCall(TestPasskeys.Login login, Slot slot) {
        return sign("POST", "/v1/passkeys/login", passkeyMessage(login, slot));
    }

    /** Asks for the log's share with a presignature, and says {@code ok} or why not. */
    public String tryPasskey(String rpId, Slot slot) {
        return send(passkeyCall(passkeyLogin(rpId, slot), slot)).code();
    }

    /** A whole login with the next presignature, which fails the test unless the site would accept the signature. */
    public Slot usePasskey(String rpId) {
        Slot slot = unspent.remove();
        TestPasskeys.Login login = passkeyLogin(rpId, slot);
        assertThat(login.finish(send(passkeyCall(login, slot)).share()))
                .as("a valid signature")
                .isPresent();
        return slot;
    }

    /** Every record that has its content. Fails the test unless all of them make up the tree that the log has signed. */
    public List<Content> records() {
        List<Content> contents = new ArrayList<>();
        Frontier tree = Frontier.EMPTY;
        Head head;
        do {
            JsonNode page = get("/v1/records?from=" + tree.size()).ok().json();
            head = Head.read(new Decoder(Reply.bytes(page.required("head"))));
            for (JsonNode record : page.required("records")) {
                Optional<Bytes> content =
                        Optional.ofNullable(record.get("content")).map(Reply::bytes);
                content.map(Content::decode).ifPresent(contents::add);
                tree = tree.plus(
                        record.required("time").asLong(),
                        content.map(Bytes::sha256).orElseGet(() -> Reply.bytes(record.required("digest"))));
            }
        } while (tree.size() < head.size());
        assertThat(head.isSignedBy(logKey, account)).as("the head's signature").isTrue();
        assertThat(tree.root()).isEqualTo(head.root());
        return contents;
    }

    public List<Kind> kinds() {
        return records().stream().map(Content::kind).toList();
    }

    private void takeBatches(JsonNode view) {
        for (JsonNode batch : view.required("batches")) {
            if (Reply.bytes(batch.required("device")).equals(id())) {
                IntStream.range(0, batch.required("size").asInt())
                        .forEach(index -> unspent.add(new Slot(Reply.bytes(batch.required("id")), index)));
            }
        }
    }

    private Map<String, Object> keys() {
        return Map.of("signingKey", G1.GENERATOR.times(signingSecret).encode(), "sealingKey", sealingKey);
    }

    private Map<String, Object> recovery() {
        return Map.of("signingKey", G1.GENERATOR.times(recoverySecret).encode(), "envelope", RANDOM.bytes(200));
    }

    private Map<String, Object> archive(TestPasswords keys, Bytes archiveKey) {
        return Map.of(
                "passwordKey",
                keys.archiveKey.encode(),
                "passkeyCommitment",
                new TestPasskeys(archiveKey, seed).archiveCommitment());
    }
}
