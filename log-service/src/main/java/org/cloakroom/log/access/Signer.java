package org.cloakroom.log.access;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Claim;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Device;

/** A device whose signature on a request holds. Only {@link Gate} makes one. */
public final class Signer {
    private final Claim claim;
    private final Bytes request;
    private final String address;

    Signer(Claim claim, Bytes request, String address) {
        this.claim = claim;
        this.request = request;
        this.address = address;
    }

    public Bytes account() {
        return claim.account();
    }

    public Bytes device() {
        return claim.device();
    }

    public String address() {
        return address;
    }

    /** By the device's clock. */
    public long time() {
        return claim.time();
    }

    public void requireUnrecorded(Device device) {
        Code.REPLAY.unless(!device.requests().holds(request), "The log has recorded this request already.");
    }

    /** Appends the request's record, and remembers the request. */
    public void record(Account account, Kind kind, Bytes detail, long now) {
        account.devices().get(device()).requests().add(request, time(), now);
        int epoch = account.epoch().number();
        account.history().append(new Content(kind, device(), request, address, epoch, detail), now);
    }
}
