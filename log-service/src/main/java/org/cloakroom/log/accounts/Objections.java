package org.cloakroom.log.accounts;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.access.Caller;
import org.cloakroom.log.access.FreshLogin;
import org.cloakroom.log.access.FreshLogins;
import org.cloakroom.log.access.Login;
import org.cloakroom.log.access.Steps;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.Handover;
import org.cloakroom.log.state.Rules;

/** Deletion, which waits out the objection period as a new batch and a handover do, and the objections that stop each. */
public final class Objections {
    public record Deletion(Login login) {}

    public record DeletionTime(long deletesAt) {}

    public record Objection(Login login, Optional<Bytes> batch, Optional<Boolean> handover) {
        public Objection {
            MalformedException.unless(
                    batch.isEmpty() || !handover.orElse(false),
                    "an objection is to a batch or to the handover, not both");
        }
    }

    private final Accounts accounts;
    private final FreshLogins logins;
    private final Steps steps;
    private final Deletions deletions;

    public Objections(Accounts accounts, FreshLogins logins, Steps steps, Rules rules, Randomness randomness) {
        this.accounts = accounts;
        this.logins = logins;
        this.steps = steps;
        this.deletions = new Deletions(accounts, rules, randomness);
    }

    /** Needs no device, since it is the way out for a user who has lost all of them and the recovery key. */
    public DeletionTime askForDeletion(Deletion request, String address) {
        FreshLogin login = logins.open(request.login(), address);
        return new DeletionTime(
                deletions.schedule(login.account(), address, account -> login.spend(account, accounts.now())));
    }

    public Account object(Caller caller, Objection request) {
        return steps.fresh(caller.signer(), request.login(), Kind.OBJECTION, (account, device, now) -> {
                    if (request.handover().orElse(false)) {
                        return dropHandover(account, now);
                    }
                    request.batch().ifPresentOrElse(id -> dropBatch(account, id), () -> stopDeletion(account));
                    return request.batch().orElse(Bytes.EMPTY);
                })
                .commit();
    }

    private static void dropBatch(Account account, Bytes id) {
        Code.NOT_FOUND.unless(account.batches().drop(batch -> batch.id().equals(id)), "The account has no such batch.");
    }

    private static Bytes dropHandover(Account account, long now) {
        Handover handover =
                account.handover(now).orElseThrow(() -> Code.NOT_FOUND.because("The account has no handover."));
        account.setHandover(Optional.empty());
        return handover.to();
    }

    private static void stopDeletion(Account account) {
        Code.NOT_FOUND.unless(account.deletesAt().isPresent(), "Nobody has asked for the account's deletion.");
        account.setDeletesAt(Optional.empty());
    }
}
