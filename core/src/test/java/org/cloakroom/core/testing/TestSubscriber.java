package org.cloakroom.core.testing;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.cloakroom.core.credential.Messages;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.BitVector;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Witness;
import org.cloakroom.core.receipt.AuditDemand;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.revocation.ListId;
import org.cloakroom.core.revocation.ListState;
import org.cloakroom.core.revocation.RevocationList;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.subscription.Login;
import org.cloakroom.core.subscription.ReUp;
import org.cloakroom.core.subscription.Tokens;

/** One seat of a credential. Every value starts honest, and can be replaced to play a cheating wallet. */
public final class TestSubscriber {
    public final Service service;
    public Tokens tokens;
    /** s + j */
    public Scalar seat;

    public List<Scalar> seatBits;

    /** If set, the login's {@code cheat} must add the receipt. */
    public Optional<AuditDemand> audit = Optional.empty();

    private final TestCredential credential;

    public TestSubscriber(TestCredential credential, Service service, int j) {
        this.credential = credential;
        this.service = service;
        tokens = new Tokens(credential.key().schema().realm(), service);
        seat = credential.messages().get(Messages.USER_SECRET).plus(Scalar.of(j));
        List<Integer> weights = tokens.weights();
        int top = weights.size() - 1;
        boolean takesLast = top >= 0 && j >= 1 << top;
        int rest = takesLast ? j - weights.get(top) : j;
        seatBits = IntStream.rangeClosed(0, top)
                .mapToObj(i -> Scalar.of((i == top ? takesLast : (rest >> i & 1) == 1) ? 1 : 0))
                .toList();
    }

    public static Service service(
            String name, String origin, Service.Server server, int seats, String plan, String until) {
        return new Service(name, origin, server, 15, seats, 2, 300, plan, until, G1.GENERATOR);
    }

    /** Of the invitation in a redirect to the wallet. */
    public static Nonce nonceIn(String location) {
        Decoder in = Decoder.versioned(Bytes.fromBase64Url(location.split("#seat=", -1)[1]));
        in.fixed(RealmId.LENGTH);
        in.text();
        return new Nonce(in.fixed(32));
    }

    public G1 token(long t) {
        return tokens.base().times(exponent(t).inverse());
    }

    public Bytes login(Nonce nonce, long t, int count, List<RevocationList> lists, Randomness randomness) {
        return login(nonce, t, LongStream.range(t, t + count).boxed().toList(), lists, randomness, honest -> {});
    }

    /** An honest login in an audited realm. Later logins of this subscriber need a receipt too. */
    public Bytes loginRecorded(
            Nonce nonce,
            long t,
            int count,
            List<RevocationList> lists,
            AuditTerms terms,
            Instant now,
            Function<TestDeposit, TestDeposit.Kept> log) {
        Randomness randomness = Randomness.secure();
        audit = Optional.of(terms.demand());
        TestDeposit.Kept kept = log.apply(new TestDeposit(
                credential, terms, service.origin(), Login.recordedAs(nonce, token(t)), now, randomness));
        return login(
                nonce,
                t,
                LongStream.range(t, t + count).boxed().toList(),
                lists,
                randomness,
                prover -> prover.carrying(kept));
    }

    /** @param epochs whose tokens it shows, from {@code t} on if it is honest */
    public Bytes login(
            Nonce nonce,
            long t,
            List<Long> epochs,
            List<RevocationList> lists,
            Randomness randomness,
            Consumer<TestProver> cheat) {
        Map<Witness, Scalar> witnesses = new HashMap<>();
        epochs.forEach(epoch -> witnesses.put(Tokens.exponent(witnesses.size()), exponent(epoch)));
        Optional<G1> commitment = Optional.empty();
        if (!seatBits.isEmpty()) {
            BitVector vector = tokens.seatBits();
            witnesses.put(vector.blinding(), Scalar.random(randomness));
            IntStream.range(0, seatBits.size())
                    .forEach(i -> witnesses.put(vector.bits().get(i), seatBits.get(i)));
            commitment = Optional.of(vector.commit(witnesses::get));
        }
        TestCredential current = lists.isEmpty() ? credential : credential.knowing(lists);
        ListId id = current.listId();
        List<ListState> pinned = lists.isEmpty()
                ? List.of()
                : List.of(new ListState(
                        id,
                        current.revoked().length(),
                        current.revoked()
                                .valueAfter(current.revoked().length(), id)
                                .encode()));
        TestProver prover = current.prover(
                new SignOnRequest(
                        current.key().schema().realm(),
                        List.of(current.key().id()),
                        new Origin(service.origin()),
                        nonce,
                        Login.terms(service, t),
                        pinned,
                        audit),
                randomness);
        prover.witnesses.putAll(witnesses);
        cheat.accept(prover);
        Login draft = new Login(
                t,
                epochs.stream().map(this::token).toList(),
                commitment,
                lists.isEmpty() ? 0 : current.revoked().length(),
                Bytes.EMPTY);
        Bytes showing =
                prover.respond(statement -> tokens.addLogin(statement, t, draft.tokens(), draft.seatCommitment()));
        return new Login(t, draft.tokens(), commitment, draft.listLength(), showing).encode(service);
    }

    public Bytes reUp(Bytes session, long t, Randomness randomness) {
        return reUp(session, t, t, t + 1, randomness);
    }

    /** Claims the epoch {@code t}, with the tokens of any two epochs. */
    public Bytes reUp(Bytes session, long t, long first, long second, Randomness randomness) {
        G1 present = token(first);
        G1 next = token(second);
        Proof proof = tokens.reUp(ReUp.context(session, t, present.encode(), next.encode()), present, next)
                .prove(Map.of(Tokens.exponent(0), exponent(first), Tokens.exponent(1), exponent(second)), randomness);
        return new ReUp(session, t, present.encode(), next.encode(), proof).encode();
    }

    private Scalar exponent(long t) {
        return seat.plus(Tokens.epochs(t));
    }
}
