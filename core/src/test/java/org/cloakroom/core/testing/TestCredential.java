package org.cloakroom.core.testing;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloakroom.core.credential.Certified;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.revocation.Entries;
import org.cloakroom.core.revocation.IssuedWitness;
import org.cloakroom.core.revocation.ListId;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.signon.Answer;
import org.cloakroom.core.signon.SignOnRequest;

/** An unblinded credential. */
public record TestCredential(
        IssuerPublicKey key,
        G1 sigma1,
        G1 sigma2,
        List<Scalar> messages,
        Certified certified,
        IssuedWitness issued,
        Entries revoked) {
    /** Starts an honest answer that discloses the required attributes and the named optional ones. */
    public TestProver prover(SignOnRequest request, Randomness randomness, String... optional) {
        return new TestProver(this, request, randomness, Set.of(optional));
    }

    public Bytes respond(SignOnRequest request, Randomness randomness, String... optional) {
        return prover(request, randomness, optional).respond();
    }

    /** As a thief would who keeps away from the log: answers as if the request demanded no receipt. */
    public Bytes respondUnrecorded(SignOnRequest request, Randomness randomness) {
        return respond(
                new SignOnRequest(
                        request.realm(),
                        request.keyIds(),
                        request.origin(),
                        request.nonce(),
                        request.terms(),
                        request.lists()),
                randomness);
    }

    /** The credential of a wallet that has fetched the lists. */
    public TestCredential knowing(List<RevocationList> lists) {
        Entries own = lists.stream()
                .filter(list -> list.head().id().equals(listId()))
                .findFirst()
                .orElseThrow()
                .entries();
        return new TestCredential(key, sigma1, sigma2, messages, certified, issued, own);
    }

    public ListId listId() {
        return new ListId(key.id().bytes(), certified.expiry());
    }

    /** The witness after the entries that it knows. If it is revoked itself, it skips that entry, as a thief might. */
    public G1 witness() {
        G1 witness = issued.witness();
        List<Scalar> handles = revoked.handles();
        for (int i = 0; i < handles.size(); i++) {
            Scalar distance = handles.get(i).minus(certified.revocationHandle());
            if (!distance.equals(Scalar.ZERO)) {
                witness = witness.minus(revoked.valueAfter(i + 1, listId())).times(distance.inverse());
            }
        }
        return witness;
    }

    public static Bytes decline(SignOnRequest request) {
        return Answer.DECLINED.to(request).finish();
    }

    Optional<String> value(String name) {
        return key.schema()
                .attribute(name)
                .flatMap(attribute ->
                        certified.values().get(key.schema().attributes().indexOf(attribute)));
    }
}
