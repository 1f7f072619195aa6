package org.cloakroom.log.access;

import java.util.function.UnaryOperator;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.Device;
import org.cloakroom.log.state.Rules;

/** Makes the changes that devices ask for. Each is one atomic write, which checks the device again and leaves a record. */
public final class Steps {
    @FunctionalInterface
    public interface Change {
        /** Returns the record's detail. It may run several times: see {@link Accounts#update}. */
        Bytes apply(Account account, Device device, long now);
    }

    private final Accounts accounts;
    private final FreshLogins logins;
    private final Rules rules;

    public Steps(Accounts accounts, FreshLogins logins, Rules rules) {
        this.accounts = accounts;
        this.logins = logins;
        this.rules = rules;
    }

    public Step everyday(Signer signer, Kind kind, Change change) {
        return new Step(signer, kind, (account, device, now) -> {
            device.requireActive();
            Code.REPLAY.unless(
                    !device.requests().mayHaveForgotten(signer.time()),
                    "The request is older than others that this device has made.");
            device.countRecord(rules.quotas().recordsPerDay(), now);
            return change.apply(account, device, now);
        });
    }

    /** Nothing that a device can use up stands in the way of such a step. */
    public Step fresh(Signer signer, Login login, Kind kind, Change change) {
        FreshLogin fresh = logins.of(signer, login);
        return new Step(signer, kind, (account, device, now) -> {
            if (kind == Kind.DEVICE_CONFIRMED) {
                device.requireNotRevoked();
            } else {
                device.requireActive();
            }
            fresh.spend(account, now);
            return change.apply(account, device, now);
        });
    }

    public final class Step {
        private final Signer signer;
        private final Kind kind;
        private final Change change;

        private Step(Signer signer, Kind kind, Change change) {
            this.signer = signer;
            this.kind = kind;
            this.change = change;
        }

        /** Refuses what {@link #commit} would, before costly work. It changes nothing but the copy. */
        public void rehearse(Account copy) {
            check(copy, accounts.now());
        }

        public void rehearse() {
            rehearse(accounts.get(signer.account()));
        }

        public Account commit() {
            return commit(detail -> detail);
        }

        /** For a record whose detail only a verified proof yields. */
        public Account commit(Bytes provenDetail) {
            return commit(detail -> provenDetail);
        }

        private Account commit(UnaryOperator<Bytes> detail) {
            return accounts.update(signer.account(), account -> {
                long now = accounts.now();
                signer.record(account, kind, detail.apply(check(account, now)), now);
            });
        }

        private Bytes check(Account account, long now) {
            Device device = account.devices().get(signer.device());
            signer.requireUnrecorded(device);
            return change.apply(account, device, now);
        }
    }
}
