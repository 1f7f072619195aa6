package org.cloakroom.log.devices;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Bindings;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;
import org.cloakroom.log.access.Caller;
import org.cloakroom.log.access.FreshLogin;
import org.cloakroom.log.access.FreshLogins;
import org.cloakroom.log.access.Login;
import org.cloakroom.log.access.NewDevice;
import org.cloakroom.log.access.Signer;
import org.cloakroom.log.access.Steps;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.Device;
import org.cloakroom.log.state.LogKey;
import org.cloakroom.log.state.Rules;

/** Lets in a new device, and after a restore an old one. */
public final class Joining {
    public record Join(Login login, int epoch, NewDevice device, Bytes recoverySignature) {}

    public record Confirmation(Login login) {}

    private final Accounts accounts;
    private final FreshLogins logins;
    private final Steps steps;
    private final LogKey logKey;
    private final Rules rules;

    public Joining(Accounts accounts, FreshLogins logins, Steps steps, LogKey logKey, Rules rules) {
        this.accounts = accounts;
        this.logins = logins;
        this.steps = steps;
        this.logKey = logKey;
        this.rules = rules;
    }

    public Account join(Signer signer, Join request) {
        FreshLogin login = logins.ofNewDevice(signer, request.login());
        Decoder in = new Decoder(request.recoverySignature());
        Proof signature = Schnorr.read(in);
        in.end();
        Bytes[] message = {logKey.publicKey().encode(), signer.account(), signer.device()};
        return accounts.update(signer.account(), account -> {
            long now = accounts.now();
            account.devices().find(signer.device()).ifPresent(signer::requireUnrecorded);
            login.spend(account, now);
            account.epoch().require(request.epoch());
            G1 recoveryKey = G1.decodeAgain(account.epoch().recoveryKey());
            Code.WRONG_RECOVERY_KEY.unless(
                    Schnorr.verify(Bindings.JOIN_LABEL, recoveryKey, signature, message),
                    "That is not the account's recovery key.");
            Device device = new Device(signer.device(), request.device().signingKey(), now);
            account.devices().add(device, rules.quotas().devices());
            account.batches().giveSparesTo(device.id());
            signer.record(account, Kind.DEVICE_JOINED, Bytes.EMPTY, now);
        });
    }

    /** A backup may be older than a revocation, so after a restore a device's key alone counts for nothing. */
    public Account confirm(Caller caller, Confirmation request) {
        return steps.fresh(caller.signer(), request.login(), Kind.DEVICE_CONFIRMED, (account, device, now) -> {
                    device.confirm(caller.signer().time());
                    return Bytes.EMPTY;
                })
                .commit();
    }
}
