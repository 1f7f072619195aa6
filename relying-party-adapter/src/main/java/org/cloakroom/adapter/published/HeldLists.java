package org.cloakroom.adapter.published;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.core.credential.Metadata;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.revocation.ListHead;
import org.cloakroom.core.revocation.RevocationList;

/** The revocation lists that a site holds of one issuer, and serves to wallets as they are. */
public record HeldLists(List<RevocationList> lists, Bytes encoded) {
    public static final HeldLists NONE = new HeldLists(List.of());

    private static final int TIMEOUT_MILLIS = 10_000;
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    private HeldLists(List<RevocationList> lists) {
        this(lists, RevocationList.encodeAll(lists));
    }

    public static List<RevocationList> fetch(String issuer) throws IOException {
        URLConnection connection =
                URI.create(issuer + "/cloakroom/revocations").toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try (InputStream body = connection.getInputStream()) {
            return RevocationList.decodeAll(Bytes.of(body.readNBytes(RevocationList.MAX_TOTAL_BYTES)));
        }
    }

    /** Keeps only the lists of keys that are still published. */
    public HeldLists under(Metadata metadata) {
        List<Bytes> keyIds =
                metadata.keys().stream().map(key -> key.id().bytes()).toList();
        return new HeldLists(lists.stream()
                .filter(list -> metadata.revocation()
                        && keyIds.contains(list.head().id().keyId()))
                .toList());
    }

    /** A cache that replays an earlier list must not bring revoked credentials back. */
    public HeldLists updatedBy(List<RevocationList> fetched, Instant now) {
        return new HeldLists(fetched.stream()
                .map(next -> lists.stream()
                        .filter(held -> outranks(held.head(), next.head(), now))
                        .findFirst()
                        .orElse(next))
                .toList());
    }

    /** The age past which the lists are not used, by the realm's setting or by the site's stricter one. */
    public Duration maxAge(Duration sitesLimit) {
        return Stream.concat(
                        Stream.of(sitesLimit),
                        lists.stream().map(list -> list.head().maxAge()))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    public boolean areRecent(Instant now, Duration sitesLimit) {
        Instant oldest = now.minus(maxAge(sitesLimit));
        return !lists.isEmpty()
                && lists.stream().allMatch(list -> list.head().time().isAfter(oldest));
    }

    /** A list from the future was signed by a wrong clock, and must not hold back those signed once that is mended. */
    private static boolean outranks(ListHead held, ListHead next, Instant now) {
        return held.id().equals(next.id())
                && held.length() > next.length()
                && !held.time().isBefore(next.time())
                && held.time().isBefore(now.plus(CLOCK_SKEW));
    }
}
