package org.cloakroom.cli.audit.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;

/**
 * A record as the log serves it.
 *
 * @param content empty once retention has removed it
 */
public record Leaf(long position, Instant time, Bytes digest, Optional<Bytes> content) {
    public static final int DIGEST_LENGTH = 32;

    /** For the log's clock and this machine's. */
    private static final Duration SLACK = Duration.ofHours(1);

    static Leaf of(long position, JsonNode json) {
        long time = json.path("time").asLong(-1);
        MalformedException.unless(
                time >= 0 && time <= TimeRange.ALL.to().getEpochSecond(), "the log sent a record without a time");
        Optional<Bytes> content =
                Optional.ofNullable(json.path("content").textValue()).map(Bytes::fromBase64Url);
        Bytes digest = content.map(Bytes::sha256)
                .orElseGet(() -> Bytes.fromBase64Url(json.path("digest").asText()));
        MalformedException.unless(
                digest.length() == DIGEST_LENGTH
                        && content.stream().allMatch(present -> present.length() == TrailRecord.LENGTH),
                "the log sent a record of the wrong length");
        return new Leaf(position, Instant.ofEpochSecond(time), digest, content);
    }

    /** Empty if its content is gone, or is nothing that this version knows. */
    public Optional<TrailRecord> record() {
        try {
            return content.map(TrailRecord::decode);
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    public boolean isYoungerThan(Duration retention, Instant now) {
        return time.plus(retention).isAfter(now.plus(SLACK));
    }

    /** People count from 1. */
    public long number() {
        return position + 1;
    }
}
