package org.cloakroom.core.signon;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.credential.Messages;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.escrow.EscrowedTag;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.G2;
import org.cloakroom.core.groups.PairingCheck;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.predicate.Decomposition;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Term;
import org.cloakroom.core.proof.Witness;
import org.cloakroom.core.receipt.Receipt;
import org.cloakroom.core.revocation.NonRevocation;

/** A rerandomised signature, with one commitment to its messages in both groups, and what is proved about them. */
public record Showing(
        Disclosure disclosure,
        G1 sigma1,
        G1 sigma2,
        G1 k,
        G2 kTilde,
        Identity identity,
        Optional<NonRevocation> nonRevocation,
        Optional<EscrowedTag> escrowedTag,
        Optional<Receipt> receipt,
        List<G1> predicateCommitments) {
    public static final Witness BLINDING = new Witness("blinding");

    static Showing read(Decoder in, Disclosure disclosure, SignOnRequest request, Optional<G1> committeeKey) {
        // Decoding refuses the identity: the signature (1, 1) would satisfy the pairing for any attributes.
        return new Showing(
                disclosure,
                G1.read(in),
                G1.read(in),
                G1.read(in),
                G2.read(in),
                Identity.read(in, request.terms()),
                request.lists().isEmpty() ? Optional.empty() : Optional.of(NonRevocation.read(in)),
                committeeKey.map(key -> EscrowedTag.read(in, key)),
                request.audit().map(demand -> Receipt.read(in)),
                in.repeat(request.terms().predicates().size(), G1::read));
    }

    /** The response to the request, up to the proof. */
    public Encoder write(SignOnRequest request) {
        Encoder out = Answer.SHOWING.to(request);
        disclosure.writeTo(out);
        out.fixed(sigma1.encode()).fixed(sigma2.encode()).fixed(k.encode()).fixed(kTilde.encode());
        identity.writeTo(out, request.terms());
        nonRevocation.ifPresent(present -> present.writeTo(out));
        escrowedTag.ifPresent(present -> present.writeTo(out));
        receipt.ifPresent(present -> present.writeTo(out));
        predicateCommitments.forEach(commitment -> out.fixed(commitment.encode()));
        return out;
    }

    /**
     * K opens to the disclosed messages and to hidden ones, and every other relation is about the same.
     *
     * @param accumulated the value of the credential's revocation list, if the request pins lists
     */
    public Statement.Builder statement(
            SignOnRequest request, IssuerPublicKey key, Audience audience, Optional<G1> accumulated) {
        Map<Integer, Scalar> disclosed = disclosure.messages(request, key.schema());
        identity.move().ifPresent(move -> disclosed.put(Messages.SINCE, Messages.since(move.since())));
        G1 hiddenPart = k;
        List<Term> hiddenTerms = new ArrayList<>(List.of(BLINDING.times(G1.GENERATOR)));
        for (int i = 0; i < key.schema().messageCount(); i++) {
            Scalar message = disclosed.get(i);
            if (message == null) {
                hiddenTerms.add(Messages.witness(i).times(key.y(i)));
            } else {
                hiddenPart = hiddenPart.minus(key.y(i).timesPublic(message));
            }
        }
        Statement.Builder statement = Statement.labelled(
                        "cloakroom/v1/sign-on", request.encode(), write(request).finish())
                .require(hiddenPart, hiddenTerms);
        identity.addTo(statement, audience);
        nonRevocation.ifPresent(present ->
                present.addTo(statement, accumulated.orElseThrow(), Messages.witness(Messages.REVOCATION_HANDLE)));
        escrowedTag.ifPresent(present -> present.addTo(statement, Messages.witness(Messages.HOLDER)));
        receipt.ifPresent(present -> present.addTo(statement, Messages.witness(Messages.HOLDER)));
        for (int i = 0; i < predicateCommitments.size(); i++) {
            Decomposition predicate = request.terms().predicates().get(i).over(key.schema());
            predicate.addTo(statement, i, predicateCommitments.get(i), disclosed.get(predicate.messageIndex()));
        }
        return statement;
    }

    /** The signature covers what K̃ commits to, and K, which the proof is about, commits to the same. */
    PairingCheck pairings(IssuerPublicKey key, Optional<G2> accumulatorKey) {
        G2 signed = key.xTilde().plus(kTilde);
        // Both sides of e(K, g̃) = e(g, K̃) are multiplied by e(g, X̃), so that K̃ needs no Miller loop of its own.
        PairingCheck pairings = new PairingCheck(key.pairedX(), k, G2.GENERATOR, G1.GENERATOR, signed)
                .require(sigma1, signed, sigma2, G2.GENERATOR);
        nonRevocation.ifPresent(present -> present.addTo(pairings, accumulatorKey.orElseThrow()));
        return pairings;
    }
}
