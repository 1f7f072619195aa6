package org.cloakroom.core.testing;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.cloakroom.core.audit.AuditDesk;
import org.cloakroom.core.audit.Deposit;
import org.cloakroom.core.audit.ForAuditors;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.audit.Visitor;
import org.cloakroom.core.credential.IssuanceRequest;
import org.cloakroom.core.credential.Messages;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.escrow.EscrowedTag;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.BitVector;
import org.cloakroom.core.proof.Schnorr;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.receipt.Receipt;
import org.cloakroom.core.receipt.SealedSite;
import org.cloakroom.core.signon.SignOnRequest;

/** A wallet's call at the log. Every value starts honest, and can be replaced to play a cheating wallet. */
public final class TestDeposit {
    /** What a wallet takes from the log to the site. */
    public record Kept(Receipt receipt, Scalar tagBlinding) {}

    public final Map<Witness, Scalar> witnesses = new HashMap<>();
    public RealmId realm;
    public Bytes terms;
    public Bytes logKey;
    public Instant at;
    public Scalar handle;
    public G1 tag;
    public G1 archiveKey;
    public G1 deviceBase;
    public G1 deviceAnchor;
    public G1 key;
    public G1 keyCommitment;
    public G1 tagCommitment;
    public G1 first;
    public G1 second;
    public SealedSite site;
    public Optional<G1> auditorsKey;
    public Optional<ForAuditors> forAuditors = Optional.empty();
    public Consumer<TestProver> showing = honest -> {};

    private final TestCredential credential;
    private final G1 archiveBase;
    private final Randomness randomness;

    public TestDeposit(
            TestCredential credential, AuditTerms audit, SignOnRequest request, Instant at, Randomness randomness) {
        this(credential, audit, request.origin().value(), request.nonce().bytes(), at, randomness);
    }

    public TestDeposit(
            TestCredential credential,
            AuditTerms audit,
            String origin,
            Bytes nonce,
            Instant at,
            Randomness randomness) {
        this(credential, audit, at, randomness);
        List.of(Deposit.KEY, Deposit.USER_RANDOMNESS, Deposit.KEY_BLINDING, Receipt.TAG_BLINDING)
                .forEach(witness -> witnesses.put(witness, Scalar.random(randomness)));
        key = G1.GENERATOR.times(witnesses.get(Deposit.KEY));
        keyCommitment = key.plus(BitVector.BLINDING_BASE.times(witnesses.get(Deposit.KEY_BLINDING)));
        commitToTag();
        encryptForUser(key);
        site = SealedSite.of(key, origin, nonce);
        if (auditorsKey.isPresent()) {
            witnesses.put(Deposit.AUDITORS_RANDOMNESS, Scalar.random(randomness));
            encryptForAuditors(key);
        }
    }

    /** Enough for a {@link #reading}. */
    public TestDeposit(TestCredential credential, AuditTerms audit, Instant at, Randomness randomness) {
        this.credential = credential;
        this.randomness = randomness;
        this.at = at;
        List<Scalar> messages = credential.messages();
        realm = credential.key().schema().realm();
        terms = audit.digest();
        logKey = audit.logKey().encode();
        auditorsKey = audit.auditors().map(Listing::key);
        archiveBase = Visitor.archiveBase(realm);
        handle = messages.get(Messages.REVOCATION_HANDLE);
        tag = EscrowedTag.tagOf(messages.get(Messages.HOLDER));
        archiveKey = archiveBase.times(messages.get(Messages.USER_SECRET));
        deviceBase = IssuanceRequest.deviceAnchorBase(realm, messages.get(Messages.HOLDER));
        deviceAnchor = deviceBase.times(messages.get(Messages.DEVICE_SECRET));
    }

    /** The origin in a record, as its owner reads it. */
    public static Optional<String> open(TrailRecord record, TestCredential owner) {
        TrailRecord.SignOn body = (TrailRecord.SignOn) record.body();
        G1 mask = G1.decode(body.first()).times(owner.messages().get(Messages.USER_SECRET));
        return body.site().open(G1.decode(body.second()).minus(mask));
    }

    public void commitToTag() {
        tagCommitment = tag.plus(G1.GENERATOR.times(witnesses.get(Receipt.TAG_BLINDING)));
    }

    public void encryptForUser(G1 plaintext) {
        Scalar r = witnesses.get(Deposit.USER_RANDOMNESS);
        first = archiveBase.times(r);
        second = plaintext.plus(archiveKey.times(r));
    }

    public void encryptForAuditors(G1 plaintext) {
        Scalar e = witnesses.get(Deposit.AUDITORS_RANDOMNESS);
        forAuditors = auditorsKey.map(y ->
                ForAuditors.labelled(realm, logKey, Owner.ofTag(tag), at, e, plaintext.plus(y.times(e)), randomness));
    }

    public Bytes message() {
        Deposit deposit = new Deposit(keyCommitment, tagCommitment, first, second, site, forAuditors);
        return shown(
                deposit.writeTo(visitor().write()),
                statement -> deposit.addTo(statement, visitor(), archiveBase, auditorsKey));
    }

    public Bytes reading(long from) {
        return shown(visitor().write().u8(AuditDesk.READING).u64(from), statement -> {});
    }

    /** Takes the receipt from the start of the log's answer, unchecked. */
    public Kept keep(Bytes answer) {
        Decoder in = Decoder.versioned(answer);
        return new Kept(
                new Receipt(
                        witnesses.get(Deposit.KEY),
                        witnesses.get(Deposit.KEY_BLINDING),
                        tagCommitment,
                        in.time(),
                        Schnorr.read(in)),
                witnesses.get(Receipt.TAG_BLINDING));
    }

    private Visitor visitor() {
        return new Visitor(realm, terms, at, handle, tag, archiveKey, deviceBase, deviceAnchor);
    }

    private Bytes shown(Encoder upToShowing, Consumer<Statement.Builder> more) {
        TestProver prover = credential.prover(
                new SignOnRequest(
                        credential.key().schema().realm(),
                        List.of(credential.key().id()),
                        AuditDesk.ORIGIN,
                        AuditDesk.nonceOf(upToShowing),
                        AuditDesk.ASKED,
                        List.of()),
                randomness);
        prover.witnesses.putAll(witnesses);
        showing.accept(prover);
        return upToShowing
                .fixed(prover.respond(statement -> {
                    visitor().addTo(statement, archiveBase);
                    more.accept(statement);
                }))
                .finish();
    }
}
