package org.cloakroom.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VerifyTest extends AuditorAtWork {
    @BeforeEach
    void verifyOnce() {
        realm.signOn(ada, noon.minus(Duration.ofDays(100)));
        realm.signOn(ada, noon.minus(Duration.ofDays(50)));
        Stream.of(bob, ada, bob, ada).forEach(user -> realm.signOn(user, noon));
        assertEnds(audit("verify"), 0, "no earlier head");
    }

    @Test
    void growthAndRetentionKeepTheProofs() throws IOException {
        log.prune(0);
        log.beforeReadingATrail = () -> realm.signOn(bob, noon);

        assertEnds(audit("verify"), 0, "intact", "Hash only      1");
        assertEnds(audit("verify"), 0, "intact", "Earlier heads  1");
        assertThat(fileNamed("heads")).content().hasLineCount(2);
    }

    @Test
    void saysWhichRecordWasDroppedChangedOrReordered() {
        List<FakeLog.Stored> honest = List.copyOf(log.records);
        realm.signOn(bob, noon);
        FakeLog.Stored other = log.records.remove(6);
        log.trail(bob.tag()).remove(other);
        Map<String, Consumer<List<FakeLog.Stored>>> crimes = Map.of(
                "was dropped.", records -> records.remove(3),
                "was dropped, with those up to record 5.",
                        records -> records.subList(3, 5).clear(),
                "was dropped, with all after it.",
                        records -> records.subList(3, 6).clear(),
                "was changed.", records -> records.set(3, other),
                "was changed: its time is now",
                        records -> records.set(
                                3,
                                new FakeLog.Stored(
                                        noon.plusSeconds(1), records.get(3).content(), false)),
                "was reordered: it is now record 6.", records -> Collections.swap(records, 3, 5),
                "has had another record inserted", records -> records.add(3, other));

        crimes.forEach((finding, crime) -> {
            crime.accept(log.records);
            assertEnds(audit("verify"), 4, "Record 4, of", finding, "contradicts the head", "disputed.jsonl");
            log.records.clear();
            log.records.addAll(honest);
        });
        assertEnds(audit("verify"), 0, "intact");
    }

    @Test
    void recordsMustBeThoseOfThePresentHead() {
        realm.signOn(ada, noon);
        log.serving = tree -> tree.stream().limit(6).toList();

        assertEnds(audit("verify"), 4, "The 6 records that the log serves are not the 7");
    }

    @Test
    void anotherAuditorsHeadsExposeAFork() throws IOException {
        realm.signOn(ada, noon);
        assertEnds(audit("verify"), 0);
        String heads = Files.readString(fileNamed("heads"));
        Path mailed = Files.writeString(folder.resolve("theirs.txt"), heads.replace("\n", "\r\n\r\n"), UTF_16);
        log.trail(ada.tag()).remove(log.records.remove(6));
        realm.signOn(bob, noon);

        assertEnds(auditFrom("colleague", "verify"), 0);
        assertEnds(auditFrom("colleague", "verify", "--heads", mailed), 4, "theirs.txt", "among records 7 to 7");
    }

    @Test
    void aHeadThatTheLogHasNotSignedIsNotHeldAgainstIt() throws IOException {
        ObjectNode line =
                (ObjectNode) objectsIn(Files.readString(fileNamed("heads"))).get(0);
        Head forged = Head.sign(
                Owner.treeOf(realm.id()),
                Frontier.EMPTY.plus(1, Bytes.EMPTY.sha256()),
                1,
                Scalar.ONE,
                G1.GENERATOR,
                FakeRealm.RANDOMNESS);
        Path file = Files.writeString(
                folder.resolve("forged"),
                line.put("head", forged.encode().toBase64Url()).toString());

        assertEnds(audit("verify", "--heads", file), 1, "line 1: the log has not signed");
    }

    @Test
    void aTrailMustBeTheOwnersRecordsOfTheRealm() {
        List<FakeLog.Stored> trail = log.trail(ada.tag());

        Collections.swap(trail, 2, 3);
        assertEnds(audit("verify"), 5, "The trail of ada is in another order");
        trail.remove(2);
        assertEnds(audit("verify"), 5, "The trail of ada lacks the realm's record 6");
        trail.add(log.records.get(2));
        assertEnds(audit("verify"), 5, "somebody else's record");
    }

    @Test
    void aRecordCannotBeKeptFromTheRealmsTree() {
        realm.signOn(realm.addUser("eve"), noon);
        log.records.remove(6);
        assertEnds(audit("verify", "eve"), 5, "The trail of eve has a record", "that the realm's lacks");

        realm.signOn(bob, noon);
        log.records.remove(6);
        assertEnds(audit("verify"), 5, "The trail of bob has a record");
    }

    @Test
    void contentMustLastAsLongAsTheLogPromises() {
        log.trail(ada.tag()).set(1, log.records.get(1).withoutContent());
        assertEnds(audit("verify"), 6, "The trail of ada has lost the content");

        log.prune(1);
        assertEnds(audit("verify"), 6, "Record 2, of", "before 90 days");
        assertEnds(audit("verify", "--retention-days=30"), 0);
    }

    @Test
    void aNewRecordCannotPassForAnOldOne() {
        realm.signOn(ada, noon.minus(Duration.ofDays(200)));
        log.prune(6);

        assertEnds(audit("verify"), 4, "Record 7", "dated before");
    }
}
