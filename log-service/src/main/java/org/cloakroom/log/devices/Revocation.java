package org.cloakroom.log.devices;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.CodeShares;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.passkeys.PasskeyShare;
import org.cloakroom.core.passwords.PasswordShare;
import org.cloakroom.log.access.Caller;
import org.cloakroom.log.access.Login;
import org.cloakroom.log.access.Steps;
import org.cloakroom.log.accounts.EpochKeys;
import org.cloakroom.log.codes.ShareShelf;
import org.cloakroom.log.refusal.Refusal;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.Device;
import org.cloakroom.log.state.Epoch;
import org.cloakroom.log.state.Journal;
import org.cloakroom.log.state.RatePolicy;
import org.cloakroom.log.state.Spent;

/** Starts a new epoch, whose shares fit nothing that a revoked device holds. */
public final class Revocation {
    /** {@code epoch} is the one that ends. */
    public record NewEpoch(
            Login login,
            int epoch,
            Scalar passwordShift,
            Bytes passkeyShift,
            Optional<Bytes> codeShift,
            EpochKeys.Archive archive,
            List<Kept> keep,
            EpochKeys.Recovery recovery,
            long position,
            Bytes sealed) {
        public NewEpoch {
            codeShift.ifPresent(CodeShares::checkShift);
        }
    }

    public record Kept(Bytes device, Bytes envelope) {
        public Kept {
            EpochKeys.checkEnvelope(envelope);
        }
    }

    private final Accounts accounts;
    private final Steps steps;
    private final ShareShelf codes;

    public Revocation(Accounts accounts, Steps steps, ShareShelf codes) {
        this.accounts = accounts;
        this.steps = steps;
        this.codes = codes;
    }

    public Account revoke(Caller caller, NewEpoch request) {
        return codes.changing(caller.signer().account(), draft -> revoke(caller, request, draft));
    }

    private Account revoke(Caller caller, NewEpoch request, ShareShelf.Draft draft) {
        Set<Bytes> inTheWay = new HashSet<>();
        try {
            return steps.fresh(caller.signer(), request.login(), Kind.NEW_EPOCH, (account, device, now) -> {
                        account.epoch().require(request.epoch());
                        List<Device> leaving = leaving(account, device, request.keep());
                        if (request.position() != account.journal().changes().length()) {
                            leaving.forEach(other -> inTheWay.add(other.id()));
                        }
                        Bytes revoked = begin(account, leaving, request);
                        shiftCodes(account, request.codeShift(), draft);
                        return revoked;
                    })
                    .commit();
        } catch (Refusal refusal) {
            holdJournal(caller.signer().account(), inTheWay);
            throw refusal;
        }
    }

    private static void shiftCodes(Account account, Optional<Bytes> shift, ShareShelf.Draft draft) {
        if (account.codeShares().isPresent()) {
            Bytes seed =
                    shift.orElseThrow(() -> new MalformedException("an account with one-time codes needs a codeShift"));
            draft.replace(account, () -> draft.held(account).shifted(seed));
        }
    }

    /** Otherwise a thief who never stops writing to the journal would make every attempt stale. */
    private void holdJournal(Bytes id, Set<Bytes> devices) {
        if (!devices.isEmpty()) {
            long until = accounts.now() + Spent.FRESH_SECONDS;
            accounts.update(
                    id,
                    account ->
                            devices.forEach(held -> account.devices().get(held).holdJournal(until)));
        }
    }

    private static List<Device> leaving(Account account, Device caller, List<Kept> keep) {
        List<Device> leaving = new ArrayList<>(account.devices().notRevoked());
        for (Kept kept : keep) {
            MalformedException.unless(
                    leaving.removeIf(device -> device.id().equals(kept.device())),
                    "a device to keep is unknown, revoked or named twice");
        }
        MalformedException.unless(!leaving.contains(caller), "a device cannot revoke itself");
        return leaving;
    }

    private static Bytes begin(Account account, List<Device> leaving, NewEpoch request) {
        Epoch old = account.epoch();
        Epoch next = EpochKeys.epoch(
                old.number() + 1,
                PasswordShare.decode(old.passwordShare()).shifted(request.passwordShift()),
                PasskeyShare.decode(old.passkeyShare()).shifted(request.passkeyShift()),
                request.archive(),
                request.recovery());
        MalformedException.unless(
                !next.passwordShare().equals(old.passwordShare())
                        && !next.passkeyShare().equals(old.passkeyShare()),
                "a shift leaves its share as it is");
        account.journal().append(request.position(), new Journal.Change(next.number(), request.sealed()));
        account.setEpoch(next);
        account.setHandover(Optional.empty());
        // What the thief has used up must not keep the owner waiting.
        account.setPolicy(RatePolicy.of(account.policy().limits()));

        request.keep().forEach(kept -> account.devices().get(kept.device()).keep(kept.envelope()));
        account.devices().revoke(leaving);
        List<Bytes> revoked = leaving.stream().map(Device::id).toList();
        boolean newRecoveryKey = !next.recoveryKey().equals(old.recoveryKey());
        account.batches().drop(batch -> batch.device().map(revoked::contains).orElse(newRecoveryKey));

        Encoder detail = new Encoder();
        revoked.forEach(detail::fixed);
        return detail.finish();
    }
}
