package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.core.testing.fuzz.Target.canonical;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.fuzz.FuzzSuite;
import org.cloakroom.core.testing.fuzz.Target;
import org.cloakroom.log.api.Route;
import org.cloakroom.log.backup.BackupTarget;
import org.cloakroom.log.http.AddressRanges;
import org.cloakroom.log.realms.PublicationTarget;
import org.cloakroom.log.refusal.Refusal;
import org.cloakroom.log.state.Document;
import org.cloakroom.log.state.Journal;
import org.cloakroom.log.store.PeerTargets;
import org.cloakroom.log.trails.Mark;
import org.junit.jupiter.api.Test;

class LogFuzzTest extends FuzzSuite {
    private final RouteTargets routes = new RouteTargets();

    LogFuzzTest() {
        super(Route.class);
    }

    @Test
    void everyRouteThatTakesInputHasATarget() {
        assertThat(Stream.of(Route.values())
                        .filter(RouteTargets::takesInput)
                        .filter(route -> !routes.targets.containsKey(route)))
                .isEmpty();
    }

    @Override
    protected List<?> samples() {
        List<Object> samples = new ArrayList<>(PeerTargets.samples());
        samples.add(Mark.of(Bytes.EMPTY.sha256(), Bytes.EMPTY.sha256(), 1, Duration.ofHours(1)));
        stored("account/").map(Document::decode).forEach(samples::add);
        stored("").forEach(samples::add);
        routes.targets.values().forEach(route -> samples.addAll(route.seeds()));
        samples.add(Encoder.versioned()
                .u64(1)
                .flag(false)
                .fixed(Bytes.utf8("record"))
                .finish());
        samples.add(
                Encoder.versioned().fixed(Bytes.of(new byte[16])).u8(1).u8(0).finish());
        samples.add(Encoder.versioned()
                .fixed(Bytes.of(new byte[16]))
                .u32(1)
                .fixed(Bytes.of(new byte[16 + 556]))
                .finish());
        return samples;
    }

    @Override
    protected List<Target> written() throws IOException {
        List<Target> targets = new ArrayList<>(routes.targets.values());
        targets.addAll(PeerTargets.all());
        targets.addAll(List.of(
                BackupTarget.create(),
                PublicationTarget.create(routes.keycloak),
                Target.of(
                                "Document",
                                canonical(stored -> Document.decode(stored).encode()),
                                stored("account/").toArray(Bytes[]::new))
                        .refusingWith(IllegalStateException.class)
                        .reaching("state.Document.decode", "Account"),
                Target.of(
                                "Change",
                                Journal.Change::decode,
                                Encoder.versioned().u32(0).u8(1).finish())
                        .refusingWith(MalformedException.class, Refusal.class)
                        .reaching("state.Journal.Change.decode"),
                Target.text(
                        "AddressRanges", text -> AddressRanges.of(List.of(text)), "10.0.0.0/8", "::1", "fe80::/10")));
        return targets;
    }

    /** It splits keys that the log itself has just listed from its store. */
    @Override
    protected List<String> exempt() {
        return List.of("Item");
    }

    private Stream<Bytes> stored(String prefix) {
        return routes.stores.stream()
                .flatMap(store -> store.keys(prefix)
                        .map(key -> store.get(key).orElseThrow().value()))
                .distinct();
    }
}
