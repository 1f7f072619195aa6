package org.cloakroom.log.passkeys;

import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.log.Bindings;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.passkeys.PasskeyLogin;
import org.cloakroom.core.passkeys.PasskeyShare;
import org.cloakroom.log.access.Caller;
import org.cloakroom.log.access.CostlyWork;
import org.cloakroom.log.access.Steps;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.Batch;
import org.cloakroom.log.state.Folder;
import org.cloakroom.log.state.LogKey;
import org.cloakroom.log.state.Rules;
import org.cloakroom.log.state.Storage;

/** Takes batches, and gives the log's half of a signature once its record is durable and its presignature spent. */
public final class Passkeys {
    private record Attempt(int epoch, Bytes batch, int index, PasskeyLogin login) {}

    private final Accounts accounts;
    private final Steps steps;
    private final CostlyWork costly;
    private final BatchShelf shelf;
    private final LogKey logKey;
    private final Rules rules;
    private final Randomness randomness;

    public Passkeys(
            Storage storage, Steps steps, CostlyWork costly, BatchShelf shelf, Rules rules, Randomness randomness) {
        this.accounts = storage.accounts();
        this.steps = steps;
        this.costly = costly;
        this.shelf = shelf;
        this.logKey = storage.logKey();
        this.rules = rules;
        this.randomness = randomness;
    }

    /** Whoever dealt a batch can learn the log's share from it, so the owner gets time to object. */
    public Account refill(Caller caller, NewBatch batch) {
        String name = Folder.newName(accounts.now(), randomness);
        int quota = rules.quotas().batchesPerDevice();
        Steps.Step step = steps.everyday(caller.signer(), Kind.NEW_BATCH, (account, device, now) -> {
            long usableAt = now + rules.objectionPeriod().toSeconds();
            account.batches().add(new Batch(batch.id(), name, batch.size(), Optional.of(device.id()), now, usableAt));
            Code.QUOTA.unless(
                    account.batches().countOf(device.id()) <= quota, "A device can have " + quota + " batches.");
            return batch.id();
        });
        step.rehearse(caller.account());
        return shelf.keep(caller.account().folder(), Map.of(name, batch), step::commit);
    }

    public Bytes logIn(Caller caller, Bytes message) {
        Attempt attempt = Decoder.whole(
                message, in -> new Attempt(in.count(), in.fixed(Batch.ID_LENGTH), in.count(), PasskeyLogin.read(in)));
        Steps.Step step = steps.everyday(caller.signer(), Kind.PASSKEY_LOGIN, (account, device, now) -> {
            account.epoch().require(attempt.epoch);
            account.batches().spend(device.id(), attempt.batch, attempt.index, now);
            account.policy().countLogin(now);
            return Bytes.EMPTY;
        });
        // Before the rehearsal, which drops a batch with its last presignature.
        Batch batch = caller.account().batches().get(caller.device(), attempt.batch);
        step.rehearse(caller.account());
        PasskeyLogin.Proven proven = costly.run(
                        caller.signer(), 1, step::rehearse, () -> verify(caller, attempt, batch))
                .orElseThrow(() -> Code.INVALID_PROOF.because("The proof or the MAC does not hold."));

        Account committed = step.commit(proven.record());
        return Encoder.versioned()
                .fixed(logKey.head(committed))
                .fixed(PasskeyShare.decode(committed.epoch().passkeyShare()).answer(proven))
                .finish();
    }

    private Optional<PasskeyLogin.Proven> verify(Caller caller, Attempt attempt, Batch batch) {
        Account account = caller.account();
        return attempt.login.verify(
                account.epoch().passkeyCommitment(),
                shelf.presignature(account.folder(), batch, attempt.index),
                Bindings.passkeyContext(account.id(), caller.device(), attempt.epoch, attempt.batch, attempt.index));
    }
}
