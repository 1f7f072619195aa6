package org.cloakroom.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Scalar;
import org.junit.jupiter.api.Test;

class ListingTest extends AuditorAtWork {
    @Test
    void listsWhoAndWhenButNotWhere() throws IOException {
        realm.signOn(ada, noon.minus(Duration.ofDays(1)), "https://old.example");
        realm.signOn(ada, noon, "https://shop.example");
        realm.usePassword(bob, noon.plusSeconds(1), FakeRealm.point());
        String day = LocalDate.ofInstant(noon, ZoneOffset.UTC).toString();

        assertEnds(
                audit("list", "--from", day, "--to", day),
                0,
                "Time zone: UTC",
                day + " 12:00:00 +00:00  ada",
                "Laptop",
                "192.0.2.7",
                "match its signed head");
        assertThat(out).doesNotContain("example");
        audit("list", "--from", day, "--json");
        assertThat(column(out, "/user")).containsExactly("ada", "bob");
        audit("list", "ada", "--json");
        assertThat(column(out, "/record")).containsExactly("1", "2");
    }

    @Test
    void showsNothingThatFailsTheHead() {
        realm.signOn(ada, noon);
        realm.signOn(ada, noon.plusSeconds(1));

        log.serving = tree -> tree.stream().skip(1).toList();
        assertEnds(audit("list"), 4, "not those that it has signed");
        assertEnds(audit("list", "ada"), 4, "not those that it has signed");
        assertThat(out).isEmpty();

        log.serving = UnaryOperator.identity();
        log.signingKey = Scalar.ONE;
        assertEnds(audit("list"), 4, "not signed");
    }

    @Test
    void aRangeOfALargeRealmSaysThatItIsUnchecked() {
        realm.signOn(bob, noon.minusSeconds(1));
        log.records.addAll(Collections.nCopies(20_000, log.records.get(0)));
        realm.signOn(ada, noon);
        realm.signOn(bob, noon.plusSeconds(1));

        assertEnds(audit("list", "--from", noon, "--to", noon), 0, "ada", "on the log's word. Add --check");
        assertThat(out).doesNotContain("bob", "match");
        log.serving = tree -> tree.subList(0, 1);
        assertEnds(audit("list", "--from", noon, "--check"), 4);
    }

    @Test
    void theLogCannotBlameAnotherUser() {
        realm.signOn(bob, noon);
        realm.usePassword(bob, noon, FakeRealm.point());
        log.trail(ada.tag()).addAll(log.trail(bob.tag()));
        log.vaultUsers.put(bob.vault(), ada.id());

        assertEnds(audit("list", "ada"), 5, "somebody else's record");
        assertEnds(audit("list"), 0, "unknown user");
        assertThat(out).doesNotContain(" ada ");
    }

    @Test
    void aRecordCannotBeHiddenAsPastRetention() {
        realm.signOn(ada, noon.minus(Duration.ofDays(100)));
        realm.signOn(ada, noon);
        log.prune(0);
        assertEnds(audit("list", "ada"), 0, "past the log's retention");

        log.prune(1);
        assertEnds(audit("list", "ada"), 6, "Unreadable record", "younger than 30 days");
    }

    @Test
    void aWalletCannotPassForAnotherDevice() {
        realm.signOn(new FakeRealm.User(ada.id(), "ada", ada.tag(), ada.vault(), bob.deviceBase(), ada.device()), noon);

        assertEnds(audit("list", "ada"), 0, "hid which device");
        assertThat(out).doesNotContain("Laptop");
    }

    @Test
    void oneTimelineMergesAllSourcesAndNamesARemovedDevice() throws IOException {
        Bytes phone = FakeRealm.RANDOMNESS.bytes(32);
        realm.event(ada, noon.plusMillis(300), "LOGIN", Map.of("client", "wiki"));
        realm.signOn(new FakeRealm.User(ada.id(), "ada", ada.tag(), ada.vault(), ada.deviceBase(), phone), noon);
        realm.usePassword(ada, noon.plusSeconds(5), FakeRealm.point());
        realm.event(bob, noon.plusSeconds(6), "LOGIN", Map.of());
        realm.event(
                ada,
                noon.plusSeconds(9),
                "CLOAKROOM_DEVICE_REMOVED",
                Map.of("device", phone.toBase64Url(), "details", Map.of("device_name", "Phone\u001b[2J")));

        assertEnds(audit("timeline", "ada", "--json"), 0);
        assertThat(column(out, "/event")).containsExactly("login", "sign-on", "password", "device-removed");
        assertEnds(audit("timeline", "ada", "--to", noon.plusSeconds(1)), 0, "Phone?[2J");
        assertThat(out).doesNotContain("Device removed");
    }

    @Test
    void saysWhatKeycloakCannotTell() {
        realm.signOn(ada, noon);

        realm.savesEvents = false;
        assertEnds(audit("timeline", "ada"), 0, "Private sign-on", "keeps no events");
        realm.fails = "events"::equals;
        assertEnds(audit("timeline", "ada"), 7, "Private sign-on", "could not be read");
        realm.fails = "records"::equals;
        assertEnds(audit("timeline", "ada"), 1, "The log at", "status 503");
        realm.fails = "pass"::equals;
        assertEnds(audit("timeline", "ada"), 1, "nothing without a pass");
    }
}
