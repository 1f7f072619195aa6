package org.cloakroom.log.state;

import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.cloakroom.core.encoding.MalformedException;

/** What the operator has decided. */
public record Rules(Duration objectionPeriod, int retentionDays, List<Limit> defaultPolicy, Quotas quotas) {
    public static final int MIN_RETENTION_DAYS = 30;

    /** So that a revocation, with an envelope for each device that stays, always fits its route. */
    public static final int MAX_DEVICES = 32;

    /** What a device can use up without a fresh login is counted for that device, so a thief takes nothing from the others. */
    public record Quotas(
            int devices,
            int batchesPerDevice,
            long journalBytes,
            long journalBytesPerDevice,
            int recordsPerDay,
            int idsPerDay,
            int workPerMinute,
            int openRequestsPerMinute,
            int concurrentProofs,
            int signOnsPerCredential,
            int preparationsPerMinute,
            long preparationBytes) {
        public Quotas {
            long least = LongStream.of(
                            devices,
                            batchesPerDevice,
                            journalBytes,
                            journalBytesPerDevice,
                            recordsPerDay,
                            idsPerDay,
                            workPerMinute,
                            openRequestsPerMinute,
                            concurrentProofs,
                            signOnsPerCredential,
                            preparationsPerMinute,
                            preparationBytes)
                    .min()
                    .orElseThrow();
            MalformedException.unless(least >= 1, "every quota must be at least 1");
            MalformedException.unless(
                    devices <= MAX_DEVICES, "an account can have at most " + MAX_DEVICES + " devices");
        }
    }

    public Rules {
        MalformedException.unless(
                retentionDays >= MIN_RETENTION_DAYS, "retention must be at least " + MIN_RETENTION_DAYS + " days");
        MalformedException.unless(objectionPeriod.toSeconds() >= 1, "the objection period must be at least a second");
        defaultPolicy = RatePolicy.of(defaultPolicy).limits();
    }
}
