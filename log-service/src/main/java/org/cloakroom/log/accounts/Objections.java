package org.cloakroom.log.accounts;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.access.Caller;
import org.cloakroom.log.access.FreshLogin;
import org.cloakroom.log.access.FreshLogins;
import org.cloakroom.log.access.Login;
import org.cloakroom.log.access.Steps;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.Rules;

/** Deletion, which waits out the objection period as a new batch does, and the objections that stop either. */
public final class Objections {
    public record Deletion(Login login) {}

    public record DeletionTime(long deletesAt) {}

    public record Objection(Login login, Optional<Bytes> batch) {}

    private final Accounts accounts;
    private final FreshLogins logins;
    private final Steps steps;
    private final Rules rules;
    private final Randomness randomness;

    public Objections(Accounts accounts, FreshLogins logins, Steps steps, Rules rules, Randomness randomness) {
        this.accounts = accounts;
        this.logins = logins;
        this.steps = steps;
        this.rules = rules;
        this.randomness = randomness;
    }

    /** Needs no device, since it is the way out for a user who has lost all of them and the recovery key. */
    public DeletionTime askForDeletion(Deletion request, String address) {
        FreshLogin login = logins.open(request.login(), address);
        Code.NOT_FOUND.unless(accounts.find(login.account()).isPresent(), "This user has not enrolled.");
        Account committed = accounts.update(login.account(), account -> {
            long now = accounts.now();
            login.spend(account, now);
            long deletesAt =
                    account.deletesAt().orElse(now + rules.objectionPeriod().toSeconds());
            account.setDeletesAt(Optional.of(deletesAt));
            int epoch = account.epoch().number();
            account.history()
                    .append(
                            Content.unsigned(Kind.DELETION_ASKED, address, epoch, Bytes.u64(deletesAt), randomness),
                            now);
        });
        return new DeletionTime(committed.deletesAt().orElseThrow());
    }

    public Account object(Caller caller, Objection request) {
        return steps.fresh(caller.signer(), request.login(), Kind.OBJECTION, (account, device, now) -> {
                    request.batch().ifPresentOrElse(id -> dropBatch(account, id), () -> stopDeletion(account));
                    return request.batch().orElse(Bytes.EMPTY);
                })
                .commit();
    }

    private static void dropBatch(Account account, Bytes id) {
        Code.NOT_FOUND.unless(account.batches().drop(batch -> batch.id().equals(id)), "The account has no such batch.");
    }

    private static void stopDeletion(Account account) {
        Code.NOT_FOUND.unless(account.deletesAt().isPresent(), "Nobody has asked for the account's deletion.");
        account.setDeletesAt(Optional.empty());
    }
}
