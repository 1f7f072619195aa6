package org.cloakroom.log.accounts;

import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.log.Bindings;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.access.Caller;
import org.cloakroom.log.access.Login;
import org.cloakroom.log.access.Steps;
import org.cloakroom.log.access.WebAuthn;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.HardwareKey;
import org.cloakroom.log.state.Limit;
import org.cloakroom.log.state.RatePolicy;

/** What an owner sets against thieves: a rate policy and hardware keys. */
public final class Safeguards {
    private static final int MAX_HARDWARE_KEYS = 8;

    public record NewPolicy(Login login, List<Limit> limits) {}

    public record NewHardwareKey(Login login, Bytes attestationObject, Bytes clientDataJSON) {}

    public record HardwareKeyRemoval(Login login, Bytes id) {}

    private final Steps steps;
    private final WebAuthn webAuthn;

    public Safeguards(Steps steps, WebAuthn webAuthn) {
        this.steps = steps;
        this.webAuthn = webAuthn;
    }

    public Account setPolicy(Caller caller, NewPolicy request) {
        return steps.fresh(caller.signer(), request.login(), Kind.NEW_POLICY, (account, device, now) -> {
                    account.setPolicy(RatePolicy.of(request.limits()));
                    Encoder detail = new Encoder();
                    request.limits().forEach(limit -> detail.u32(limit.logins()).u32(limit.seconds()));
                    return detail.finish();
                })
                .commit();
    }

    public Account addHardwareKey(Caller caller, NewHardwareKey request) {
        Bytes challenge = Bindings.newHardwareKeyChallenge(request.login().idToken());
        return steps.fresh(caller.signer(), request.login(), Kind.HARDWARE_KEY_ADDED, (account, device, now) -> {
                    HardwareKey key =
                            webAuthn.register(request.attestationObject(), request.clientDataJSON(), challenge, now);
                    List<HardwareKey> keys = account.hardwareKeys();
                    Code.EXISTS.unless(
                            keys.stream().noneMatch(known -> known.id().equals(key.id())),
                            "The account has this hardware key already.");
                    Code.QUOTA.unless(
                            keys.size() < MAX_HARDWARE_KEYS,
                            "An account can have " + MAX_HARDWARE_KEYS + " hardware keys.");
                    keys.add(key);
                    return Bytes.EMPTY;
                })
                .commit();
    }

    public Account removeHardwareKey(Caller caller, HardwareKeyRemoval request) {
        return steps.fresh(caller.signer(), request.login(), Kind.HARDWARE_KEY_REMOVED, (account, device, now) -> {
                    Code.NOT_FOUND.unless(
                            account.hardwareKeys().removeIf(key -> key.id().equals(request.id())),
                            "The account has no such hardware key.");
                    return Bytes.EMPTY;
                })
                .commit();
    }
}
