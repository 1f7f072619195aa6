package org.cloakroom.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;

class ExportTest extends AuditorAtWork {
    private static final String HOSTILE = " =HYPERLINK(\"x\");@SUM(1)\r\n<img src=x onerror=alert(1)>{{title}}\u202e";

    @Test
    void onlyLoginsAreAuthentications() throws IOException {
        realm.signOn(ada, noon);
        realm.usePassword(ada, noon.plusSeconds(1), FakeRealm.point());
        List<String> types = List.of(
                "LOGIN",
                "LOGIN_ERROR",
                "CLOAKROOM_ISSUED",
                "CLOAKROOM_DEVICE_ADDED",
                "CLOAKROOM_DEVICE_REMOVED",
                "CLOAKROOM_REVOKED",
                "NEW_KIND");
        types.forEach(type -> realm.event(
                ada, noon.plusSeconds(2), type, Map.of("details", Map.of("auth_method", "openid-connect"))));

        String lines = exported("all.jsonl");

        assertThat(column(lines, "/type_uid"))
                .containsExactly("300201", "300201", "300201", "300201", "300401", "300406", "300407", "300411", "99");
        assertThat(column(lines, "/status_id")).startsWith("1", "0", "1", "2");
        assertThat(column(lines, "/auth_protocol_id")).startsWith("99", "99", "4", "4");
        assertThat(column(lines, "/time")).startsWith(String.valueOf(noon.toEpochMilli()));
        for (JsonNode event : objectsIn(lines)) {
            List<String> required = new ArrayList<>(List.of(
                    "/activity_id",
                    "/category_uid",
                    "/severity_id",
                    "/metadata/version",
                    "/metadata/product/name",
                    "/metadata/uid"));
            required.addAll(Map.of(3002, List.of("/user/uid", "/service/name"), 3004, List.of("/entity/uid"))
                    .getOrDefault(event.path("class_uid").asInt(), List.of()));
            assertThat(required)
                    .as(event.toString())
                    .noneMatch(field -> event.at(field).asText().isEmpty());
        }
    }

    @Test
    void usersTextStaysText() throws IOException {
        realm.signOn(realm.addUser(HOSTILE), noon);

        String csv = exported("all.csv");
        assertThat(csv).startsWith("\uFEFF\"time\"").hasLineCount(2);
        assertThat(CSVFormat.RFC4180
                        .parse(new StringReader(csv.substring(1)))
                        .getRecords()
                        .get(1)
                        .get(4))
                .isEqualTo("' =HYPERLINK(\"x\");'@SUM(1) <img src=x onerror=alert(1)>{{title}}?");
        assertThat(exported("all.html"))
                .contains("&lt;img src", "{{title}}", "default-src 'none'")
                .doesNotContain("<img", "\u202e");
        assertThat(column(exported("all.jsonl"), "/user/name")).containsExactly(HOSTILE);
    }

    @Test
    void aRunThatIsCutShortLosesNothing() throws IOException {
        for (int i = 0; i < 1100; i++) {
            // A new user in the second batch makes the export ask for names again.
            realm.signOn(i < 700 ? ada : bob, noon.plusSeconds(i));
        }
        AtomicInteger askedForNames = new AtomicInteger();
        realm.fails = route -> route.equals("names") && askedForNames.incrementAndGet() == 2;
        assertEnds(follow(), 1);
        assertThat(feed()).content().hasLineCount(500);
        Files.writeString(feed(), "{\"cut\":", StandardOpenOption.APPEND);

        assertEnds(follow(), 0, ": 600.");
        assertEnds(follow(), 0, ": 0.");

        assertThat(column(Files.readString(feed()).replace("{\"cut\":\n", ""), "/metadata/sequence"))
                .isEqualTo(
                        IntStream.rangeClosed(1, 1100).mapToObj(String::valueOf).toList());
    }

    @Test
    void eachOfKeycloaksEventsIsExportedOnceEvenIfItIsSavedLate() throws IOException {
        IntStream.range(0, 1300).forEach(i -> realm.event(ada, noon.plusSeconds(i / 600 * 100L), "LOGIN", Map.of()));
        assertEnds(follow(), 0, ": 1300.");

        realm.event(bob, noon.plusSeconds(150), "LOGIN", Map.of());
        realm.fails = "events"::equals;
        assertEnds(follow(), 7, ": 0.");
        realm.fails = route -> false;
        assertEnds(follow(), 0, ": 1.");

        assertThat(column(Files.readString(feed()), "/metadata/uid"))
                .hasSize(1301)
                .doesNotHaveDuplicates();
    }

    @Test
    void aStartCountsOnlyInTheFirstRun() throws IOException {
        realm.signOn(ada, noon.minusSeconds(1));
        realm.signOn(ada, noon);
        assertEnds(follow("--from", noon, "--format=csv"), 0, ": 1.");

        realm.signOn(ada, noon.plusSeconds(1));
        assertEnds(follow("--from=now", "--format=csv"), 0, ": 1.");
        assertThat(feed()).content().hasLineCount(3);
    }

    @Test
    void aCursorDetectsARewrittenLogAndStaysWhereItIs() throws IOException {
        realm.signOn(ada, noon);
        realm.signOn(bob, noon);
        assertEnds(follow(), 0);
        String cursor = Files.readString(folder.resolve("cursor"));

        log.records.remove(0);
        assertEnds(follow(), 4, "once signed for 2, and now has 1");
        realm.signOn(ada, noon);
        assertEnds(follow(), 4, "does not continue");
        realm.signOn(ada, noon);
        assertEnds(follow(), 4, "does not continue");

        assertThat(feed()).content().hasLineCount(2);
        assertThat(folder.resolve("cursor")).hasContent(cursor);
        assertEnds(audit("verify", "--heads", folder.resolve("cursor")), 4, "among records 1 to 2");
    }

    @Test
    void aCursorHoldsTheLogToRecordsThatItHadNotExportedYet() {
        realm.signOn(ada, noon);
        realm.fails = "names"::equals;
        assertEnds(follow(), 1);

        realm.fails = route -> false;
        log.records.clear();
        realm.signOn(bob, noon);
        assertEnds(follow(), 4, "no longer those that it once signed");
    }

    @Test
    void aFailedExportLeavesTheOldFileAndADamagedCursorIsNoFreshStart() throws IOException {
        realm.signOn(ada, noon);
        Files.writeString(feed(), "earlier\n");
        realm.fails = "names"::equals;
        assertEnds(audit("export", "--out", feed()), 1);

        Files.writeString(folder.resolve("cursor"), "{\"version\":");
        assertEnds(follow(), 1, "cursor: it is not a JSON object");
        assertEnds(follow("ada"), 1, "whole realm");
        assertThat(feed()).hasContent("earlier");
    }

    private int follow(Object... more) {
        return audit(
                "export",
                Stream.concat(Stream.of("--cursor", folder.resolve("cursor"), "--out", feed()), Stream.of(more))
                        .toArray());
    }

    private Path feed() {
        return folder.resolve("feed.jsonl");
    }

    private String exported(String name) throws IOException {
        assertEnds(audit("export", "--out", folder.resolve(name)), 0);
        return Files.readString(folder.resolve(name));
    }
}
