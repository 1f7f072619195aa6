package org.cloakroom.log.accounts;

import java.util.Optional;
import java.util.function.Consumer;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.Rules;

/** Sets the time at which an account is deleted, and leaves a record for its devices to object to. */
public final class Deletions {
    private final Accounts accounts;
    private final Rules rules;
    private final Randomness randomness;

    public Deletions(Accounts accounts, Rules rules, Randomness randomness) {
        this.accounts = accounts;
        this.rules = rules;
        this.randomness = randomness;
    }

    /** The way out for a user without the account's hardware key. No route leads here. Returns the time. */
    public long forOperator(Bytes id) {
        return schedule(id, "", account -> {});
    }

    long schedule(Bytes id, String address, Consumer<Account> permit) {
        Code.NOT_FOUND.unless(accounts.find(id).isPresent(), "This user has not enrolled.");
        Account committed = accounts.update(id, account -> {
            permit.accept(account);
            long now = accounts.now();
            long deletesAt =
                    account.deletesAt().orElse(now + rules.objectionPeriod().toSeconds());
            account.setDeletesAt(Optional.of(deletesAt));
            int epoch = account.epoch().number();
            account.history()
                    .append(
                            Content.unsigned(Kind.DELETION_ASKED, address, epoch, Bytes.u64(deletesAt), randomness),
                            now);
        });
        return committed.deletesAt().orElseThrow();
    }
}
