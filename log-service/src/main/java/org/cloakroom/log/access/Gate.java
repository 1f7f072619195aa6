package org.cloakroom.log.access;

import java.time.Instant;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Authorization;
import org.cloakroom.core.log.Claim;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.Device;
import org.cloakroom.log.state.LogKey;
import org.cloakroom.log.state.Spent;

/** Checks requests' signatures. */
public final class Gate {
    private final Accounts accounts;
    private final LogKey logKey;

    public Gate(Accounts accounts, LogKey logKey) {
        this.accounts = accounts;
        this.logKey = logKey;
    }

    public Caller active(Request request) {
        Caller caller = activeOrSuspended(request);
        caller.account().devices().get(caller.device()).requireActive();
        return caller;
    }

    public Caller activeOrSuspended(Request request) {
        Authorization authorization = timely(request);
        Account account = accounts.get(authorization.claim().account());
        Device device = account.devices().get(authorization.claim().device());
        Signer signer = verified(request, authorization, device.signingKey());
        device.requireNotRevoked();
        return new Caller(signer, account);
    }

    /** For a request that is signed by the device which its body introduces. */
    public Signer introduced(Request request, NewDevice device) {
        Authorization authorization = timely(request);
        Code.BAD_SIGNATURE.unless(
                authorization.claim().device().equals(device.id()), "The request names another device than its body.");
        return verified(request, authorization, device.signingKey());
    }

    /** Who says that a request is theirs, before its body has come and the signature can be checked. */
    public static Claim unverified(Optional<String> header) {
        return parse(header).claim();
    }

    private Authorization timely(Request request) {
        Authorization authorization = parse(request.authorization());
        long now = accounts.now();
        if (Math.abs(authorization.claim().time() - now) > Spent.FRESH_SECONDS) {
            throw Code.CLOCK.because("The device's clock is more than five minutes from the log's, which says "
                    + Instant.ofEpochSecond(now) + ".");
        }
        return authorization;
    }

    private static Authorization parse(Optional<String> header) {
        try {
            return Authorization.parse(
                    header.orElseThrow(() -> Code.BAD_SIGNATURE.because("The request has no Authorization header.")));
        } catch (MalformedException malformed) {
            throw Code.BAD_SIGNATURE.because("The Authorization header is malformed: " + malformed.getMessage() + ".");
        }
    }

    private Signer verified(Request request, Authorization authorization, G1 key) {
        Claim claim = authorization.claim();
        Bytes digest = claim.request(logKey.publicKey(), request.method(), request.target(), request.body());
        if (!authorization.signs(digest, key)) {
            throw Accounts.unknownCaller();
        }
        return new Signer(claim, digest, request.address());
    }
}
