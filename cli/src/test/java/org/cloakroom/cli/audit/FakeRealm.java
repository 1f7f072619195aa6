package org.cloakroom.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.audit.ForAuditors;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Ids;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.receipt.SealedSite;
import org.cloakroom.core.testing.TestCommittee;
import org.cloakroom.core.testing.TestRealm;

/** Keycloak's routes for auditors and a {@link FakeLog}, on one loopback port. */
final class FakeRealm implements AutoCloseable {
    static final Randomness RANDOMNESS = Randomness.secure();
    static final ObjectMapper JSON = new ObjectMapper();
    static final RSAKey KEY = newKey();

    record User(String id, String name, Owner tag, Owner vault, Bytes deviceBase, Bytes device) {
        Map<String, Object> toJson() {
            return Map.of(
                    "id",
                    id,
                    "username",
                    name,
                    "exists",
                    true,
                    "owner",
                    tag.bytes().toBase64Url(),
                    "owners",
                    List.of(tag.bytes().toBase64Url(), vault.bytes().toBase64Url()),
                    "deviceBase",
                    deviceBase.toBase64Url(),
                    "devices",
                    List.of(Map.of("id", device.toBase64Url(), "name", "Laptop")));
        }
    }

    final TestCommittee board;
    final FakeLog log;
    final List<Map<String, Object>> events = new ArrayList<>();
    boolean savesEvents = true;
    /** Takes the last part of a route's path. */
    Predicate<String> fails = route -> false;
    /** Takes a path and its answer, and gives what is sent instead. */
    volatile BiFunction<String, Bytes, Bytes> onTheWire = (path, answer) -> answer;

    private final TestRealm realm = new TestRealm("audited");
    private final List<User> users = new ArrayList<>();
    private final HttpServer server;

    FakeRealm() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        board = TestCommittee.form("Audit Board", issuer(), 2, 3, RANDOMNESS);
        log = new FakeLog(id());
        realm.audit = Optional.of(new AuditTerms(
                url(),
                G1.GENERATOR.times(log.secret),
                Optional.of(board.committee().listing())));
        server.createContext("/", this::serve);
        server.start();
    }

    static RSAKey newKey() {
        try {
            return new RSAKeyGenerator(2048).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    static String sign(RSAKey key, String type, Map<String, Object> claims) {
        JWSObject jwt = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .type(new JOSEObjectType(type))
                        .build(),
                new Payload(claims));
        try {
            jwt.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return jwt.serialize();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    String issuer() {
        return url() + "/realms/test";
    }

    RealmId id() {
        return realm.publicKey().schema().realm();
    }

    Metadata metadata() {
        return realm.metadata(issuer(), Instant.now());
    }

    User addUser(String name) {
        String id = "id-" + users.size();
        User user = new User(
                id,
                name,
                Owner.ofTag(point()),
                Owner.ofVault(Ids.account(issuer(), id)),
                point().encode(),
                RANDOMNESS.bytes(32));
        users.add(user);
        log.vaultUsers.put(user.vault(), id);
        return user;
    }

    void signOn(User user, Instant at, String site) {
        signOn(user, at, site, point());
    }

    void signOn(User user, Instant at, String site, G1 key) {
        add(user, at, SealedSite.of(key, site, RANDOMNESS.bytes(32)), Optional.of(sealed(user.tag(), at, key)));
    }

    /** Takes no curve arithmetic, and opens for nobody. */
    void signOn(User user, Instant at) {
        add(user, at, new SealedSite(RANDOMNESS.bytes(SealedSite.LENGTH)), Optional.empty());
    }

    Bytes sealed(Owner owner, Instant at, G1 key) {
        Scalar e = Scalar.random(RANDOMNESS);
        return ForAuditors.labelled(
                        id(),
                        G1.GENERATOR.times(log.secret).encode(),
                        owner,
                        at,
                        e,
                        key.plus(board.committee().key().times(e)),
                        RANDOMNESS)
                .encode();
    }

    void usePassword(User user, Instant at, G1 key) {
        log.add(
                at,
                new TrailRecord(
                        user.vault(),
                        Bytes.of(new byte[16]),
                        Bytes.of(new byte[32]),
                        new TrailRecord.Password(sealed(user.vault(), at, key))));
    }

    void event(User user, Instant at, String type, Map<String, ?> more) {
        Map<String, Object> event = new HashMap<>(more);
        event.putAll(
                Map.of("id", UUID.randomUUID().toString(), "time", at.toEpochMilli(), "user", user.id(), "type", type));
        events.add(event);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void add(User user, Instant at, SealedSite site, Optional<Bytes> sealed) {
        Bytes base = user.deviceBase();
        Bytes address = Bytes.of(HexFormat.of().parseHex("00000000000000000000ffffc0000207"));
        log.add(
                at,
                new TrailRecord(
                        user.tag(),
                        address,
                        user.device(),
                        new TrailRecord.SignOn(base, base, base, base, site, sealed)));
    }

    private void serve(HttpExchange exchange) throws IOException {
        List<String> path =
                List.of(exchange.getRequestURI().getPath().substring(1).split("/", -1));
        Map<String, String> query = Stream.of(
                        String.valueOf(exchange.getRequestURI().getRawQuery()).split("&", -1))
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[pair.length - 1], UTF_8)));
        String route = path.get(path.size() - 1);
        JsonNode body = route.equals("token") ? JSON.nullNode() : JSON.readTree(exchange.getRequestBody());
        Optional<Object> answer = fails.test(route)
                ? Optional.empty()
                : path.get(1).equals("audit")
                        ? log.answer(path.subList(4, path.size()), query, body)
                        : Optional.of(answer(route, query, body));
        Object content = answer.orElse(Map.of());
        Bytes honest = content instanceof String text ? Bytes.utf8(text) : Bytes.of(JSON.writeValueAsBytes(content));
        byte[] bytes =
                onTheWire.apply(exchange.getRequestURI().getPath(), honest).toArray();
        // A connection that stays open would wait for a delayed acknowledgement with every answer.
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(answer.isPresent() ? 200 : 503, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private Object answer(String route, Map<String, String> query, JsonNode body) {
        return switch (route) {
            case "token" -> Map.of("access_token", "token", "expires_in", 600);
            case "log" -> Map.of("retentionDays", 90);
            case "certs" -> new JWKSet(KEY).toString();
            case "cloakroom" -> sign(KEY, Metadata.JWT_TYPE, metadata().toClaims());
            case "escrow" ->
                Map.of(
                        "committees",
                        List.of(Map.of(
                                "key",
                                board.committee().key().encode().toBase64Url(),
                                "id",
                                board.committee().id().toBase64Url())));
            case "pass" -> {
                Map<String, Object> json = realm.audit.orElseThrow().toJson();
                json.put("realm", id().bytes().toBase64Url());
                json.put("pass", sign(KEY, AuditorPass.JWT_TYPE, pass().toClaims()));
                yield json;
            }
            case "users" -> user(query.getOrDefault("name", "")).toJson();
            case "names" -> Map.of("users", users.stream().map(User::toJson).toList());
            case "events" -> Map.of("saved", savesEvents, "events", events(query));
            case "warrants" ->
                Map.of("warrant", sign(KEY, Warrant.JWT_TYPE, warrant(body).toClaims()));
            default -> throw new IllegalArgumentException(route);
        };
    }

    private List<JsonNode> events(Map<String, String> query) {
        Function<String, Long> number = name -> Long.valueOf(query.getOrDefault(name, "0"));
        return events.stream()
                .map(JSON::<JsonNode>valueToTree)
                .filter(event -> !query.containsKey("user")
                        || event.path("user").asText().equals(query.get("user")))
                .filter(event -> event.path("time").asLong() / 1000 >= number.apply("from"))
                .filter(event -> event.path("time").asLong() / 1000 <= number.apply("to"))
                .sorted(Comparator.comparing(event -> event.path("time").asLong()))
                .skip(number.apply("first"))
                .limit(number.apply("max"))
                .toList();
    }

    Warrant warrantFor(User user) {
        return warrant(JSON.valueToTree(Map.of(
                "user",
                user.id(),
                "reason",
                "Theft",
                "openingKey",
                point().encode().toBase64Url())));
    }

    private Warrant warrant(JsonNode body) {
        User user = user(body.path("user").asText());
        return new Warrant(
                pass(),
                user.id(),
                user.name(),
                List.of(user.tag(), user.vault()),
                Instant.ofEpochSecond(body.path("from").asLong()),
                Instant.ofEpochSecond(body.path("to").asLong()),
                body.path("reason").asText(),
                G1.decode(Bytes.fromBase64Url(body.path("openingKey").asText())));
    }

    private AuditorPass pass() {
        Instant now = Instant.now();
        return new AuditorPass(
                issuer(), id(), G1.GENERATOR.times(log.secret).encode(), "siem", now, now.plus(Warrant.LIFETIME));
    }

    private User user(String nameOrId) {
        return users.stream()
                .filter(user -> user.name().equals(nameOrId) || user.id().equals(nameOrId))
                .findFirst()
                .orElseThrow();
    }

    static G1 point() {
        return G1.GENERATOR.times(Scalar.random(RANDOMNESS));
    }
}
