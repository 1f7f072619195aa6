package org.cloakroom.log.journal;

import java.util.ArrayList;
import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.access.Caller;
import org.cloakroom.log.access.Steps;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Journal;
import org.cloakroom.log.state.Rules;
import org.cloakroom.log.state.Sequence;
import org.cloakroom.log.store.Store;

/** Reads and extends an account's journal. */
public final class Sync {
    private static final int PAGE_BYTES = 768 * 1024;
    private static final int PAGE_CHANGES = 1000;

    public record Append(int epoch, long position, Bytes sealed) {}

    public record Changes(long length, List<Journal.Change> changes) {}

    private final Steps steps;
    private final Store store;
    private final Rules.Quotas quotas;

    public Sync(Steps steps, Store store, Rules rules) {
        this.steps = steps;
        this.store = store;
        this.quotas = rules.quotas();
    }

    public Changes read(Caller caller, long from) {
        Sequence journal = caller.account().journal().changes();
        List<Journal.Change> changes = new ArrayList<>();
        int bytes = 0;
        while (from + changes.size() < journal.length() && changes.size() < PAGE_CHANGES) {
            Bytes item = journal.itemsFrom(
                            from + changes.size(), caller.account().folder(), store)
                    .get(0);
            bytes += item.length();
            if (bytes > PAGE_BYTES) {
                break;
            }
            changes.add(Journal.Change.decode(item));
        }
        return new Changes(journal.length(), changes);
    }

    public Account append(Caller caller, Append request) {
        return steps.everyday(caller.signer(), Kind.JOURNAL_CHANGE, (account, device, now) -> {
                    account.epoch().require(request.epoch());
                    Journal journal = account.journal();
                    journal.append(request.position(), new Journal.Change(request.epoch(), request.sealed()));
                    device.countChange(request.sealed().length(), quotas.journalBytesPerDevice(), now);
                    Code.QUOTA.unless(
                            journal.bytes() <= quotas.journalBytes(),
                            "An account's journal takes at most " + quotas.journalBytes() + " bytes.");
                    return new Encoder().u32(request.position()).finish();
                })
                .commit();
    }
}
