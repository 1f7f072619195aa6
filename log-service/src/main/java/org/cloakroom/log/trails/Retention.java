package org.cloakroom.log.trails;

import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.log.state.StoredRecord;

/**
 * Removes the content of a realm's old records. It reads only those that are due, and they name the owners to visit. The
 * realm's copy goes last, so a run that is cut short leaves what the next one needs.
 */
final class Retention {
    /** Sign-ons wait while the realm's pages are rewritten, so that is done in steps of about this many records. */
    private static final int STEP = 512;

    private final GroupCommit commits;
    private final Ledger ledger;

    Retention(GroupCommit commits) {
        this.commits = commits;
        this.ledger = commits.ledger();
    }

    void removeBefore(long cutoff) {
        for (RealmTree tree = ledger.realm(); tree.hasContentBefore(cutoff); tree = ledger.realm()) {
            ledger.settle(tree);
            Set<Owner> owners = new HashSet<>();
            long end = nextStep(tree, cutoff, owners);
            owners.forEach(owner -> prune(owner, cutoff));
            commits.inTurn(() -> Retries.until(lost -> {
                RealmTree latest = ledger.realm();
                ledger.settle(latest);
                latest.prune(end);
                return latest.save();
            }));
        }
    }

    /** Collects the owners of the oldest records. Returns a time before which there are no others. */
    private static long nextStep(RealmTree tree, long cutoff, Set<Owner> owners) {
        Iterator<StoredRecord> records = tree.wholeRecords().iterator();
        long end = cutoff;
        for (int seen = 1; records.hasNext(); seen++) {
            StoredRecord record = records.next();
            if (record.time() >= end) {
                break;
            }
            owners.add(TrailRecord.decode(record.data()).owner());
            if (seen == STEP) {
                end = record.time() + 1;
            }
        }
        return end;
    }

    private void prune(Owner owner, long cutoff) {
        Retries.until(lost -> {
            OwnerTree trail = ledger.stored(owner);
            if (!trail.hasContentBefore(cutoff)) {
                return true;
            }
            trail.prune(cutoff);
            return trail.save() && !trail.hasContentBefore(cutoff);
        });
    }
}
