package org.cloakroom.core.testing;

import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.core.audit.ForAuditors;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;

/** A vault's side of docs/protocol/vault-audit.md. Every value starts honest, and can be replaced before it proves. */
public final class TestAuditedLogin {
    private static final G1 G = G1.GENERATOR;

    public RealmId realm;
    public Bytes logKey = G.encode();
    public Owner owner;
    public Instant at;
    public Bytes context;
    public Bytes consent;
    public G1 auditorsKey;
    public Scalar w;
    public Scalar t;
    public Scalar e;

    /** The logarithm of a1, which also signs the ciphertext's label. */
    public Scalar signer;

    /** Added to a2. */
    public G1 shift = G1.IDENTITY;

    /** The statement's W, which stays the pinned one when {@link #w} changes. */
    public G1 labelKey;

    private final TestPasswordLogin login;
    private final Randomness randomness;

    public TestAuditedLogin(
            TestPasswordLogin login,
            Bytes context,
            Scalar w,
            RealmId realm,
            Listing auditors,
            Bytes account,
            Instant at,
            Randomness randomness) {
        this.login = login;
        this.context = context;
        this.w = w;
        this.realm = realm;
        this.at = at;
        this.randomness = randomness;
        owner = Owner.ofVault(account);
        consent = Bytes.digest("cloakroom/v1/audit/consent", realm.bytes(), auditors.digest());
        auditorsKey = auditors.key();
        labelKey = G.times(w);
        t = login.r.times(w);
        e = Scalar.random(randomness);
        signer = e;
    }

    /** Ways to keep the auditors from the password's name. Each of the first four breaks one relation and no other. */
    public static Map<String, Consumer<TestAuditedLogin>> cheats(G1 otherId) {
        Scalar other = Scalar.of(7);
        Map<String, Consumer<TestAuditedLogin>> cheats = new LinkedHashMap<>();
        cheats.put("under another w", thief -> {
            thief.w = other;
            thief.t = thief.login.r.times(other);
        });
        cheats.put("with some of the record's mask left on", thief -> thief.t = other);
        cheats.put("with an a1 that does not decrypt it", thief -> thief.signer = other);
        cheats.put(
                "labelled for another log",
                thief -> thief.logKey = G.times(other).encode());
        cheats.put("with garbage", thief -> thief.shift = G.times(other));
        cheats.put("with another id's M", thief -> {
            G1 own = thief.login.c2.minus(thief.login.archiveKey.times(thief.login.r));
            thief.shift = otherId.minus(own).times(thief.w);
        });
        cheats.put("under another W", thief -> {
            thief.w = other;
            thief.t = thief.login.r.times(other);
            thief.labelKey = G.times(other);
        });
        cheats.put("under another Y", thief -> thief.auditorsKey = G.times(other));
        cheats.put("labelled for another owner", thief -> thief.owner = Owner.ofTag(G));
        cheats.put(
                "labelled for another realm",
                thief -> thief.realm =
                        new RealmId(Bytes.of(new byte[thief.realm.bytes().length()])));
        cheats.put("for another context", thief -> thief.context = Bytes.utf8("another context"));
        return cheats;
    }

    public static Bytes label(G1 key, String origin, String name, String username) {
        Bytes point = key.encode();
        Bytes text = new Encoder().text(origin).text(name).text(username).finish();
        Bytes padded = Bytes.of(Arrays.copyOf(text.toArray(), 512));
        Bytes iv = Bytes.digest("cloakroom/v1/audit/password-iv", point, padded).slice(0, 12);
        byte[] secret = Bytes.digest("cloakroom/v1/audit/password-key", point).toArray();
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(secret, "AES"), new GCMParameterSpec(128, iv.toArray()));
            return new Encoder()
                    .fixed(Bytes.digest("cloakroom/v1/audit/password-tag", point)
                            .slice(0, 16))
                    .fixed(iv)
                    .fixed(Bytes.of(cipher.doFinal(padded.toArray())))
                    .finish();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public Bytes encode() {
        G1 unmask = login.archiveKey.negate();
        G1 second = login.c2
                .times(w)
                .plus(unmask.times(t))
                .plus(auditorsKey.times(e))
                .plus(shift);
        ForAuditors sealed = ForAuditors.labelled(realm, logKey, owner, at, signer, second, randomness);
        Witness forW = new Witness("w");
        Witness forT = new Witness("t");
        Witness forE = new Witness("e");
        return Statement.labelled("cloakroom/v1/audit/password", context, sealed.encode())
                .require(labelKey, forW.times(G))
                .require(G1.IDENTITY, forW.times(login.c1), forT.times(G.negate()))
                .require(sealed.first(), forE.times(G))
                .require(second, forW.times(login.c2), forT.times(unmask), forE.times(auditorsKey))
                .build()
                .prove(Map.of(forW, w, forT, t, forE, e), randomness)
                .writeTo(new Encoder().fixed(consent).fixed(sealed.encode()))
                .finish();
    }
}
