package org.cloakroom.core.testing;

import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.cloakroom.core.credential.IssuerPublicKey;
import org.cloakroom.core.credential.KeyId;
import org.cloakroom.core.credential.Messages;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.escrow.EscrowedTag;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.G2;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.predicate.Decomposition;
import org.cloakroom.core.predicate.Predicate;
import org.cloakroom.core.proof.BitVector;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;
import org.cloakroom.core.receipt.Receipt;
import org.cloakroom.core.revocation.NonRevocation;
import org.cloakroom.core.signon.Ask;
import org.cloakroom.core.signon.Audience;
import org.cloakroom.core.signon.Disclosure;
import org.cloakroom.core.signon.Identity;
import org.cloakroom.core.signon.Move;
import org.cloakroom.core.signon.Pseudonym;
import org.cloakroom.core.signon.Showing;
import org.cloakroom.core.signon.SignOnRequest;

/** A prover whose every value starts honest and can be replaced before it proves, to play a cheating wallet. */
public final class TestProver {
    public final SignOnRequest request;
    public final IssuerPublicKey key;
    public final Map<Witness, Scalar> witnesses = new HashMap<>();
    public final List<Optional<String>> values = new ArrayList<>();
    public Audience audience;
    public KeyId keyId;
    public Instant expiry;
    public G1 sigma1;
    public G1 sigma2;
    public G1 k;
    public G2 kTilde;
    public Optional<Pseudonym> pseudonym;
    public Optional<Pseudonym> device = Optional.empty();
    public Optional<Move> move = Optional.empty();
    public Optional<G1> accumulated;
    public Optional<NonRevocation> nonRevocation = Optional.empty();

    public Optional<EscrowedTag> escrowedTag;
    public Optional<Receipt> receipt = Optional.empty();
    public final List<BitVector> bitVectors = new ArrayList<>();

    private final Randomness randomness;

    TestProver(TestCredential credential, SignOnRequest request, Randomness randomness, Set<String> optional) {
        this.request = request;
        this.randomness = randomness;
        key = credential.key();
        keyId = key.id();
        expiry = credential.certified().expiry();
        audience = new Audience(request.realm(), request.origin());
        for (Ask ask : request.terms().asks()) {
            boolean shown = ask.required() || optional.contains(ask.name());
            values.add(shown ? credential.value(ask.name()) : Optional.empty());
        }
        Scalar rho = Scalar.random(randomness);
        Scalar t = Scalar.random(randomness);
        sigma1 = credential.sigma1().times(rho);
        sigma2 = credential.sigma2().plus(credential.sigma1().times(t)).times(rho);
        k = G1.GENERATOR.times(t);
        kTilde = G2.GENERATOR.times(t);
        witnesses.put(Showing.BLINDING, t);
        for (int i = 0; i < credential.messages().size(); i++) {
            Scalar message = credential.messages().get(i);
            k = k.plus(key.y(i).times(message));
            kTilde = kTilde.plus(key.yTilde(i).times(message));
            witnesses.put(Messages.witness(i), message);
        }
        derivePseudonym();
        if (request.terms().deviceRole().showsDevice()) {
            device = Optional.of(new Pseudonym(
                    audience.deviceBase().times(credential.messages().get(Messages.DEVICE_SECRET))));
        }
        // A credential whose list is not pinned has nothing to prove against, and tries anyway.
        accumulated = request.lists().stream()
                .filter(list -> list.id().equals(credential.listId()))
                .findFirst()
                .or(() -> request.lists().stream().findFirst())
                .map(list -> G1.decode(list.value()));
        if (accumulated.isPresent()) {
            showWitness(credential.witness(), credential.certified().revocationHandle(), Scalar.random(randomness));
        }
        escrowedTag = request.terms()
                .escrow()
                .map(demand -> encrypt(
                        G1.decode(demand.committeeKey()),
                        credential.messages().get(Messages.HOLDER),
                        Scalar.random(randomness)));
        request.terms().predicates().forEach(this::decompose);
    }

    public TestProver carrying(TestDeposit.Kept kept) {
        receipt = Optional.of(kept.receipt());
        witnesses.put(Receipt.TAG_BLINDING, kept.tagBlinding());
        return this;
    }

    public void escrow(Scalar holder, Scalar e) {
        escrowedTag = escrowedTag.map(tag -> encrypt(tag.committeeKey(), holder, e));
    }

    private EscrowedTag encrypt(G1 committeeKey, Scalar holder, Scalar e) {
        witnesses.put(EscrowedTag.RANDOMNESS, e);
        return new EscrowedTag(
                committeeKey, G1.GENERATOR.times(e), committeeKey.times(e).plus(EscrowedTag.tagOf(holder)));
    }

    /** Honest if the predicate holds, and otherwise the nearest that bits can come. */
    private void decompose(Predicate predicate) {
        Decomposition decomposition = predicate.over(key.schema());
        BitVector vector = decomposition.vector(bitVectors.size());
        Scalar message = witnesses.get(Messages.witness(decomposition.messageIndex()));
        Scalar above = message.minus(decomposition.offset());
        BigInteger bits =
                switch (predicate.kind()) {
                    case AT_LEAST, HAS -> new BigInteger(1, above.encode().toArray());
                    case AT_MOST, AGE ->
                        new BigInteger(1, above.negate().encode().toArray());
                    case ONE_OF ->
                        BigInteger.ONE.shiftLeft(
                                Math.max(0, decomposition.weights().indexOf(message)));
                };
        witnesses.put(vector.blinding(), Scalar.random(randomness));
        for (int i = 0; i < vector.bits().size(); i++) {
            witnesses.put(vector.bits().get(i), bits.testBit(i) ? Scalar.ONE : Scalar.ZERO);
        }
        bitVectors.add(vector);
    }

    /** Sets the first predicate's leading "bits" to any scalars, and the rest to 0. */
    public void useBits(Scalar... leading) {
        List<Witness> bits = bitVectors.get(0).bits();
        for (int i = 0; i < bits.size(); i++) {
            witnesses.put(bits.get(i), i < leading.length ? leading[i] : Scalar.ZERO);
        }
    }

    public void showWitness(G1 witness, Scalar handle, Scalar blinding) {
        witnesses.put(NonRevocation.BLINDING, blinding);
        G1 blinded = witness.times(blinding);
        nonRevocation = Optional.of(new NonRevocation(
                blinded, accumulated.orElseThrow().times(blinding).minus(blinded.times(handle))));
    }

    /** Asks for the accounts that the secrets had under {@code holder}. */
    public TestProver moving(LocalDate since, Scalar holder, Scalar... formerSecrets) {
        List<Pseudonym> former = new ArrayList<>();
        for (Scalar secret : formerSecrets) {
            witnesses.put(Move.formerSecret(former.size()), secret);
            former.add(new Pseudonym(audience.secretBase()
                    .times(secret)
                    .plus(audience.holderBase().times(holder))));
        }
        move = Optional.of(new Move(since, former));
        return this;
    }

    public void derivePseudonym() {
        G1 point = audience.secretBase()
                .times(witnesses.get(Messages.witness(Messages.USER_SECRET)))
                .plus(audience.holderBase().times(witnesses.get(Messages.witness(Messages.HOLDER))));
        pseudonym = request.terms().pseudonymous() ? Optional.of(new Pseudonym(point)) : Optional.empty();
    }

    /** Moves K to another message, so that the proof holds for it. Returns the difference between the messages. */
    public Scalar claimInK(int index, Scalar message) {
        Scalar shift = message.minus(witnesses.put(Messages.witness(index), message));
        k = k.plus(key.y(index).times(shift));
        return shift;
    }

    /** Moves both K and K̃ to another message, so that only the signature is wrong. */
    public void claim(int index, Scalar message) {
        kTilde = kTilde.plus(key.yTilde(index).times(claimInK(index, message)));
    }

    public Bytes respond() {
        return respond(statement -> {});
    }

    public Bytes respond(Consumer<Statement.Builder> more) {
        List<G1> commitments =
                bitVectors.stream().map(vector -> vector.commit(witnesses::get)).toList();
        Showing showing = new Showing(
                new Disclosure(keyId, expiry, values),
                sigma1,
                sigma2,
                k,
                kTilde,
                new Identity(pseudonym, device, move),
                nonRevocation,
                escrowedTag,
                receipt,
                commitments);
        Statement.Builder statement = showing.statement(request, key, audience, accumulated);
        more.accept(statement);
        Proof proof = statement.build().prove(witnesses, randomness);
        return proof.writeTo(showing.write(request)).finish();
    }
}
