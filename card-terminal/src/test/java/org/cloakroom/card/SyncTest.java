package org.cloakroom.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.cloakroom.card.testing.TestScheme.FEBRUARY;
import static org.cloakroom.card.testing.TestScheme.JANUARY;
import static org.cloakroom.card.testing.TestScheme.MARCH;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.cloakroom.card.testing.TestScheme;
import org.cloakroom.core.card.CardAuthority;
import org.cloakroom.core.card.VerificationKey;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Scalar;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyncTest {
    private static final List<String> STAFF = List.of("staff");

    @TempDir
    Path folder;

    private StubRealm realm;
    private AttributeTerminal terminal;

    @BeforeEach
    void start() throws IOException {
        realm = new StubRealm();
        terminal = realm.terminalIn(folder);
    }

    @AfterEach
    void stop() {
        realm.close();
    }

    @Test
    void saysWhatTheTerminalHolds() throws Exception {
        assertThat(terminal.sync(URI.create(realm.issuer() + "/"), null))
                .isEqualTo(new AttributeTerminal.Status(
                        fingerprint(), Optional.of("gate-1"), List.of("first-class", "staff"), MARCH, 0));
    }

    @Test
    void removesTheDraftsThatAKilledSyncLeft() throws Exception {
        for (String name : List.of("authority.json", "synced.json")) {
            Files.createFile(folder.resolve("draft-%08x-1.tmp".formatted(name.hashCode())));
        }

        sync();

        assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
    }

    @Test
    void pinsOnlyTheExpectedAuthority() throws Exception {
        try (StubRealm other = new StubRealm()) {
            other.certificates = null;
            assertThatIOException()
                    .isThrownBy(() -> terminal.sync(other.issuer(), fingerprint()))
                    .withMessageContaining("not the one that was expected");
        }
        String typed = " " + fingerprint().toLowerCase(Locale.ROOT).replace('-', ' ') + "\n";
        assertThat(terminal.sync(realm.issuer(), typed).authority()).isEqualTo(fingerprint());
    }

    @Test
    void refusesAnotherAuthorityEvenWhenItsSyncIsDamaged() throws Exception {
        sync();
        try (StubRealm other = new StubRealm()) {
            other.certificates = null;
            assertThatIOException()
                    .isThrownBy(() -> terminal.sync(other.issuer(), null))
                    .withMessageContaining("has pinned " + fingerprint());
            terminal.askFor(STAFF);

            Files.writeString(folder.resolve("synced.json"), "{\"vers");
            assertThatIOException().isThrownBy(() -> terminal.askFor(STAFF)).withMessageContaining("cut short");
            assertThatIOException()
                    .isThrownBy(() -> terminal.sync(other.issuer(), null))
                    .withMessageContaining("has pinned");
        }
        sync();
        terminal.askFor(STAFF);
    }

    @Test
    void doesNotUseAnotherSchemesFileThatIsCopiedIntoTheFolder(@TempDir Path elsewhere) throws Exception {
        sync();
        try (StubRealm other = new StubRealm()) {
            other.certificates = List.of(other.scheme.authority.certify(key(), other.scheme.keys(JANUARY, "staff")));
            realm.terminalIn(elsewhere).sync(other.issuer(), null);
        }
        Files.write(folder.resolve("synced.json"), Files.readAllBytes(elsewhere.resolve("synced.json")));
        assertThatIOException().isThrownBy(() -> terminal.askFor(STAFF)).withMessageContaining("has pinned");
    }

    @Test
    void refusesAnOlderBulletin() throws Exception {
        Bytes first = realm.bulletin;
        realm.bulletin = realm.bulletin(JANUARY.plusSeconds(1), MARCH);
        sync();
        sync();
        realm.bulletin = first;
        assertRefused("older");
    }

    @Test
    void refusesAShorterListFromTheSameSecond() throws Exception {
        Bytes first = realm.bulletin;
        realm.scheme.revoked.add(Scalar.random(realm.scheme.randomness));
        realm.bulletin = realm.bulletin(JANUARY, MARCH);
        assertThat(sync().revokedCards()).isEqualTo(1);
        realm.bulletin = first;
        assertRefused("older");
    }

    @Test
    void refusesABulletinThatHasExpiredOrIsFromTheFuture() {
        realm.bulletin = realm.bulletin(FEBRUARY, MARCH);
        assertRefused("clock");
        realm.now = MARCH;
        assertRefused("expired");
    }

    @Test
    void refusesWhatTheAuthorityHasNotSigned() {
        CardAuthority forger = new CardAuthority(realm.scheme.randomness.bytes(CardAuthority.SEED_LENGTH));
        realm.certificates = List.of(forger.certify(key(), realm.scheme.keys(JANUARY, "staff")));
        assertRefused("certificate is not signed");
        realm.bulletin = forger.bulletin(JANUARY, MARCH, realm.keys, List.of());
        assertRefused("bulletin is not signed");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void refusesAnotherTerminalsCertificates() {
        terminal = AttributeTerminal.open(folder, TestScheme.newTerminalKey()).withClock(realm);
        assertRefused("another terminal's key");
    }

    @Test
    void aStruckOffTerminalTakesTheBulletinAndCannotGoBack(@TempDir Path stick) throws Exception {
        sync();
        Path earlier = Files.copy(folder.resolve("synced.json"), stick.resolve("earlier.json"));
        realm.certificates = null;
        realm.scheme.revoked.add(Scalar.random(realm.scheme.randomness));
        realm.bulletin = realm.bulletin(JANUARY.plusSeconds(1), MARCH);

        assertThat(sync())
                .isEqualTo(new AttributeTerminal.Status(fingerprint(), Optional.empty(), List.of(), MARCH, 1));
        assertThatIOException().isThrownBy(() -> terminal.askFor(STAFF)).withMessageContaining("does not list");
        assertThatIOException().isThrownBy(() -> terminal.sync(earlier, null)).withMessageContaining("older");
    }

    @Test
    void aFileCarriesASyncToATerminalWithNoNetwork(@TempDir Path stick) throws Exception {
        realm.bulletin = realm.bulletin(Instant.EPOCH, Instant.parse("2999-01-01T00:00:00Z"));
        Path file = stick.resolve("gate-1.json");
        assertThatIOException()
                .isThrownBy(() -> AttributeTerminal.download(realm.issuer(), terminal.publicKey(), file, "AAAA"))
                .withMessageContaining("expected");
        AttributeTerminal.download(realm.issuer(), terminal.publicKey(), file, fingerprint());
        realm.close();

        assertThat(terminal.sync(file, fingerprint()).attributes()).contains("staff");
        Files.write(file, new byte[Synced.MAX_LENGTH + 1]);
        assertThatIOException().isThrownBy(() -> terminal.sync(file, null)).withMessageContaining("bytes long");
    }

    @Test
    void takesOnlyHttpsOrLocalhost() {
        for (String issuer :
                List.of("http://id.example/realms/a", "id.example", "file:///realms/a", "https://id.example/?a")) {
            assertThatIllegalArgumentException().isThrownBy(() -> new RealmClient(URI.create(issuer)));
        }
    }

    @Test
    void aFailureOfTheRealmIsNotAStrikingOff() throws Exception {
        sync();
        realm.handler = exchange -> {
            if (exchange.getRequestURI().getPath().equals(StubRealm.CARDS)) {
                realm.answer(exchange);
            } else {
                exchange.getResponseHeaders().add("Location", StubRealm.CARDS);
                StubRealm.send(exchange, 302, Bytes.EMPTY);
            }
        };
        assertRefused("status 302");
        terminal.askFor(STAFF);
    }

    @Test
    void namesWhatIsWrongWithAnAnswer() {
        answer(404, "");
        assertRefused("no realm with cards");
        answer(200, "<html>");
        assertRefused("not JSON");
        answer(200, "null");
        assertRefused("not a JSON object");
        answer(200, "{\"version\":2}");
        assertRefused("unknown version");
        answer(200, " ".repeat(Synced.MAX_LENGTH + 1));
        assertRefused("over " + Synced.MAX_LENGTH + " bytes");
    }

    @Test
    void givesUpOnAnAnswerThatNeverEnds() {
        realm.handler = exchange -> exchange.sendResponseHeaders(200, 0);
        assertThatIOException()
                .isThrownBy(() -> new RealmClient(realm.issuer(), Duration.ofMillis(300)).fetch(key()))
                .withMessageContaining("has not answered");
    }

    private void answer(int status, String body) {
        realm.handler = exchange -> StubRealm.send(exchange, status, Bytes.utf8(body));
    }

    private AttributeTerminal.Status sync() throws IOException, InterruptedException {
        return terminal.sync(realm.issuer(), null);
    }

    private void assertRefused(String reason) {
        assertThatIOException().isThrownBy(this::sync).withMessageContaining(reason);
    }

    private VerificationKey key() {
        return VerificationKey.of(realm.scheme.terminal.getPublic());
    }

    private String fingerprint() {
        return realm.scheme.authority.verificationKey().fingerprint();
    }
}
