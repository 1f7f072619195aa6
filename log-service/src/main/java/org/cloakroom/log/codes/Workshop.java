package org.cloakroom.log.codes;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.totp.Preparation;
import org.cloakroom.core.totp.Suite;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;

/** The preparations that are under way on this node: one for each device, and all within a budget of memory. */
final class Workshop {
    /** A message has two minutes to arrive, and the vault must compute it first. */
    static final int IDLE_SECONDS = 150;

    private static final int PER_ACCOUNT = 4;
    private static final int RETRY_SECONDS = 5;
    /** Enough for the largest suite on a slow line. */
    private static final int TURN_SECONDS = 60;

    private static final int MAX_REMEMBERED = 50_000;

    /** All but its constants are guarded by the workshop. */
    static final class Job {
        final Preparation preparation;

        private final Bytes account;
        private final Bytes device;
        private final Bytes id;
        private final long begunAt;
        private int step;
        private long idleSince;
        private boolean running = true;
        private boolean ended;

        private Job(Bytes account, Bytes device, Bytes id, Preparation preparation, long begunAt) {
            this.begunAt = begunAt;
            this.account = account;
            this.device = device;
            this.id = id;
            this.preparation = preparation;
        }

        private long memory() {
            return preparation.suite().memory();
        }
    }

    private final long budget;
    private final InstantSource clock;
    // One that has ended stays until its step returns, because its memory is in use until then.
    private final List<Job> jobs = new ArrayList<>();
    // How long each account's recent jobs took, or beginning anew would start a new turn.
    private final Cache<Bytes, Long> secondsUsed = Caffeine.newBuilder()
            .maximumSize(MAX_REMEMBERED)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();

    Workshop(long budget, InstantSource clock) {
        this.budget = budget;
        this.clock = clock;
    }

    /** Ends the device's last, and returns a job that is running step 0. */
    synchronized Job begin(Bytes account, Bytes device, Bytes id, Preparation preparation) {
        Job job = new Job(account, device, id, preparation, now());
        Code.QUOTA.unless(
                job.memory() <= budget,
                "The log has too little memory for these algorithms. Its operator can give it more.");
        find(account, device).ifPresent(this::end);
        if (countOf(account) >= PER_ACCOUNT) {
            throw Code.RATE.forSeconds(
                    RETRY_SECONDS, PER_ACCOUNT + " of the account's devices are preparing codes already.");
        }
        while (memory() + job.memory() > budget) {
            end(nextToGiveWay(account)
                    .orElseThrow(() -> Code.UNAVAILABLE.forSeconds(
                            RETRY_SECONDS, "The log is busy preparing other codes. Try again.")));
        }
        jobs.add(job);
        return job;
    }

    /** Gives each step to one request. Any other for the same preparation ends it. */
    synchronized Job resume(Bytes account, Bytes device, Bytes id, Suite suite, int step) {
        Job job = find(account, device).filter(found -> found.id.equals(id)).orElseThrow(Workshop::unknown);
        if (job.running || job.step != step || !job.preparation.suite().equals(suite)) {
            end(job);
            throw Code.PREPARATION.because("The step is out of turn, which has ended the preparation.");
        }
        job.running = true;
        return job;
    }

    /** After a step that has passed its checks. Refuses if the job has been ended meanwhile. */
    synchronized void pause(Job job) {
        job.running = false;
        job.idleSince = now();
        job.step++;
        if (job.ended || job.step == Preparation.STEPS) {
            remove(job);
        }
        if (job.ended) {
            throw unknown();
        }
    }

    /** After a step that has failed. */
    synchronized void discard(Job job) {
        remove(job);
    }

    /** Of the message that the device's preparation waits for, or 0. */
    synchronized int awaitedLength(Bytes account, Bytes device) {
        return find(account, device)
                .map(job -> job.preparation.suite().messageLength(job.step))
                .orElse(0);
    }

    synchronized long memory() {
        dropIdle();
        return jobs.stream().mapToLong(Job::memory).sum();
    }

    static Refusal unknown() {
        return Code.PREPARATION.because("This node has no preparation that waits for this step. Begin another.");
    }

    /** So that no account keeps out the others, with many devices or by never letting go. */
    private Optional<Job> nextToGiveWay(Bytes newcomer) {
        return jobs.stream()
                .filter(job -> !job.running)
                .filter(job -> countOf(job.account) > countOf(newcomer) + 1
                        || secondsOf(job.account) > secondsOf(newcomer) + TURN_SECONDS)
                .max(Comparator.comparingLong(Job::memory));
    }

    private long secondsOf(Bytes account) {
        return secondsUsed.asMap().getOrDefault(account, 0L)
                + jobs.stream()
                        .filter(job -> job.account.equals(account))
                        .mapToLong(job -> now() - job.begunAt)
                        .sum();
    }

    private long countOf(Bytes account) {
        return jobs.stream()
                .filter(job -> !job.ended && job.account.equals(account))
                .count();
    }

    private Optional<Job> find(Bytes account, Bytes device) {
        dropIdle();
        return jobs.stream()
                .filter(job -> !job.ended && job.account.equals(account) && job.device.equals(device))
                .findFirst();
    }

    private void end(Job job) {
        job.ended = true;
        if (!job.running) {
            remove(job);
        }
    }

    private void dropIdle() {
        long now = now();
        jobs.stream()
                .filter(job -> !job.running && job.idleSince + IDLE_SECONDS < now)
                .toList()
                .forEach(this::remove);
    }

    private void remove(Job job) {
        if (jobs.remove(job)) {
            secondsUsed.asMap().merge(job.account, now() - job.begunAt, Long::sum);
        }
    }

    private long now() {
        return clock.instant().getEpochSecond();
    }
}
