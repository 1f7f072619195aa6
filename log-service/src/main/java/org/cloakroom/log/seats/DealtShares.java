package org.cloakroom.log.seats;

import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.seats.Shares;
import org.cloakroom.log.access.Signer;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.LogKey;

/** What an account starts with if the log is one of several, or takes over from another. */
public record DealtShares(List<Bytes> parcels, G1 passwordKey, Bytes passkeyKey) {
    private static final int MAX_PARCELS = 5;

    public DealtShares {
        MalformedException.unless(
                !parcels.isEmpty() && parcels.size() <= MAX_PARCELS, "there must be 1 to " + MAX_PARCELS + " parcels");
    }

    public Shares open(LogKey logKey, Signer signer) {
        Shares sum = parcels.stream()
                .map(parcel -> logKey.open(parcel, signer.account(), signer.device())
                        .orElseThrow(() -> Code.INVALID_PROOF.because(
                                "A parcel is damaged, or is not for this log, this account and this device.")))
                .reduce(Shares::plus)
                .orElseThrow();
        Code.INVALID_PROOF.unless(sum.fit(passwordKey, passkeyKey), "The parcels' shares do not fit the public keys.");
        return sum;
    }
}
