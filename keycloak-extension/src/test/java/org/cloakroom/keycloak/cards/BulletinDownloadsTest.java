package org.cloakroom.keycloak.cards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.keycloak.cards.BulletinDownloads.LONG;
import static org.cloakroom.keycloak.cards.BulletinDownloads.LONG_AT_ONCE;
import static org.cloakroom.keycloak.cards.BulletinDownloads.TIME_TO_BEGIN;

import jakarta.ws.rs.core.StreamingOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BulletinDownloadsTest {
    private static final Map<String, Integer> ANSWER = Map.of("version", 1);
    private static final Instant NOW = Instant.EPOCH;
    private static final Instant LATER = NOW.plus(TIME_TO_BEGIN).plusSeconds(1);

    private final BulletinDownloads downloads = new BulletinDownloads();

    @Test
    void onlyLongBulletinsNeedAPlaceAndAFinishedOneFreesIt() throws IOException {
        List<StreamingOutput> admitted = takeAllPlaces(NOW);
        assertThat(admitted).hasSize(LONG_AT_ONCE);
        assertThat(downloads.admit(ANSWER, LONG, NOW)).isPresent();

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        admitted.get(0).write(out);

        assertThat(out.toString(UTF_8)).isEqualTo("{\"version\":1}");
        assertThat(takeAllPlaces(NOW)).hasSize(1);
    }

    @Test
    void anUnwrittenAnswerLosesItsPlaceAndAStalledOneKeepsItUntilTheClientHangsUp() {
        List<StreamingOutput> meanwhile = new ArrayList<>();
        OutputStream stalled = new OutputStream() {
            @Override
            public void write(int octet) throws IOException {
                meanwhile.addAll(takeAllPlaces(LATER));
                throw new IOException("hung up");
            }

            @Override
            public void write(byte[] octets, int offset, int length) throws IOException {
                write(0);
            }
        };

        assertThatThrownBy(() -> takeAllPlaces(NOW).get(0).write(stalled)).hasMessage("hung up");

        assertThat(meanwhile).hasSize(LONG_AT_ONCE - 1);
        assertThat(takeAllPlaces(LATER)).hasSize(1);
    }

    @Test
    void aWriteThatNeverEndsLosesItsPlaceInTheEnd() throws IOException {
        List<StreamingOutput> meanwhile = new ArrayList<>();

        takeAllPlaces(NOW).get(0).write(new ByteArrayOutputStream() {
            @Override
            public void close() {
                meanwhile.addAll(takeAllPlaces(LATER.plus(BulletinDownloads.TIME_TO_FINISH)));
            }
        });

        assertThat(meanwhile).hasSize(LONG_AT_ONCE);
    }

    @Test
    void writesThatNeverEndHoldOnlySoManyThreads() throws IOException {
        assertThat(stallOneAfterAnother(NOW, 0)).isEqualTo(BulletinDownloads.MOST_THREADS);
        assertThat(takeAllPlaces(NOW)).hasSize(LONG_AT_ONCE);
    }

    /** Each write begins inside the one before, once that has lost its place. Returns how many were under way at the end. */
    private int stallOneAfterAnother(Instant now, int stalled) throws IOException {
        Optional<StreamingOutput> download = downloads.admit(ANSWER, LONG + 1, now);
        int[] most = {stalled};
        if (download.isPresent() && stalled < 100) {
            download.get().write(new ByteArrayOutputStream() {
                @Override
                public void close() throws IOException {
                    most[0] = stallOneAfterAnother(
                            now.plus(BulletinDownloads.TIME_TO_FINISH).plusSeconds(1), stalled + 1);
                }
            });
        }
        return most[0];
    }

    private List<StreamingOutput> takeAllPlaces(Instant now) {
        return Stream.generate(() -> downloads.admit(ANSWER, LONG + 1, now))
                .limit(2 * LONG_AT_ONCE)
                .flatMap(download -> download.stream())
                .toList();
    }
}
