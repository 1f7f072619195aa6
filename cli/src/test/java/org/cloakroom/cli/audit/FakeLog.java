package org.cloakroom.cli.audit;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;
import org.cloakroom.core.proof.Proof;

/** A log whose trees are lists that a test may change. It signs whatever they hold. */
final class FakeLog {
    record Stored(Instant time, Bytes content, boolean pruned) {
        Stored withoutContent() {
            return new Stored(time, content, true);
        }
    }

    final Scalar secret = Scalar.random(FakeRealm.RANDOMNESS);
    final List<Stored> records = new ArrayList<>();
    final Map<Owner, List<Stored>> trails = new HashMap<>();
    final List<String> labels = new ArrayList<>();
    final Map<Owner, String> vaultUsers = new HashMap<>();
    /** Changes what is served after it has been signed for. */
    UnaryOperator<List<Stored>> serving = UnaryOperator.identity();

    Scalar signingKey = secret;
    boolean recordsOpenings = true;
    Runnable beforeReadingATrail = () -> {};

    private final RealmId realm;

    FakeLog(RealmId realm) {
        this.realm = realm;
    }

    void add(Instant time, TrailRecord record) {
        Stored stored = new Stored(time, record.encode(), false);
        records.add(stored);
        trail(record.owner()).add(stored);
    }

    List<Stored> trail(Owner owner) {
        return trails.computeIfAbsent(owner, none -> new ArrayList<>());
    }

    /** In every tree. */
    void forgetFrom(int position) {
        List<Stored> later = records.subList(position, records.size());
        trails.values().forEach(trail -> trail.removeAll(later));
        later.clear();
    }

    /** In every tree. */
    void prune(int position) {
        Stored gone = records.get(position);
        Stream.concat(Stream.of(records), trails.values().stream())
                .forEach(tree -> tree.replaceAll(one -> one.equals(gone) ? one.withoutContent() : one));
    }

    /** @param route what follows the realm in the path */
    Optional<Object> answer(List<String> route, Map<String, String> query, JsonNode body) {
        Optional<Owner> owner = route.get(0).equals("owners")
                ? Optional.of(new Owner(Bytes.fromBase64Url(route.get(1))))
                : Optional.empty();
        owner.ifPresent(any -> beforeReadingATrail.run());
        List<Stored> tree = owner.map(this::trail).orElse(records);
        return switch (route.get(route.size() - 1)) {
            case "records" ->
                Optional.of(page(tree, owner.map(one -> one.trailIn(realm)).orElse(Owner.treeOf(realm)), query));
            case "position" ->
                Optional.of(Map.of(
                        "position",
                        tree.stream()
                                .filter(one ->
                                        one.time().getEpochSecond() < Long.parseLong(query.getOrDefault("time", "0")))
                                .count()));
            case "labels" -> Optional.of(Map.of("labels", labels));
            case "warrants" -> Optional.of(note(body, Optional.empty()));
            case "openings" ->
                recordsOpenings
                        ? Optional.of(
                                note(body, Optional.of(body.path("approvedBy").asText())))
                        : Optional.empty();
            default -> owner.map(vaultUsers::get).map(subject -> Map.of("subject", subject));
        };
    }

    private Object page(List<Stored> tree, Bytes signedFor, Map<String, String> query) {
        Frontier frontier = Frontier.EMPTY;
        for (Stored one : tree) {
            frontier = frontier.plus(one.time().getEpochSecond(), one.content().sha256());
        }
        Head head = Head.sign(signedFor, frontier, 0, signingKey, G1.GENERATOR.times(signingKey), FakeRealm.RANDOMNESS);
        List<Map<String, Object>> page = serving.apply(tree).stream()
                .skip(Long.parseLong(query.getOrDefault("from", "0")))
                .limit(Long.parseLong(query.getOrDefault("limit", "0")))
                .map(one -> Map.<String, Object>of(
                        "time",
                        one.time().getEpochSecond(),
                        one.pruned() ? "digest" : "content",
                        (one.pruned() ? one.content().sha256() : one.content()).toBase64Url()))
                .toList();
        return Map.of("head", head.encode().toBase64Url(), "records", page);
    }

    private Object note(JsonNode body, Optional<String> approvedBy) {
        String jwt = body.path("warrant").asText();
        Warrant warrant = Warrant.fromClaims(Published.unverifiedClaimsOf(jwt));
        TrailRecord.Opening opening = new TrailRecord.Opening(
                Warrant.idOf(jwt), warrant.from(), warrant.to(), warrant.pass().auditor(), approvedBy);
        warrant.owners()
                .forEach(owner -> add(
                        Instant.now(),
                        new TrailRecord(owner, Bytes.of(new byte[16]), Bytes.of(new byte[32]), opening)));
        Proof acknowledgement = warrant.acknowledge(Warrant.idOf(jwt), secret, FakeRealm.RANDOMNESS);
        return Map.of(
                "acknowledgement",
                acknowledgement.writeTo(new Encoder()).finish().toBase64Url());
    }
}
