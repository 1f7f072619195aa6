package org.cloakroom.core.pbc;

import static org.cloakroom.core.p256.P256Point.GENERATOR;

import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.p256.P256Scalar;
import org.cloakroom.core.p256.P256Statement;
import org.cloakroom.core.p256.P256Statement.Relation;

/** What each of the scheme's proofs says. */
public final class Statements {
    private Statements() {}

    /** {@code A = g^(1/(γ + uid))}. */
    public static P256Statement issuance(P256Point realmKey, P256Scalar uid, P256Point credential) {
        P256Point target = GENERATOR.plus(credential.times(uid).negate());
        return underKey("issuance", realmKey, target, credential, uid.encode());
    }

    /** Only the realm can compute {@code key}, so only it can check this. With {@code key} unhashed, anyone could forge it. */
    public static P256Statement token(P256Scalar uid, P256Point blinded, P256Point key, Bytes request) {
        return new P256Statement(
                "cloakroom/v1/pbc/token",
                List.of(uid.encode(), blinded.encode(), request),
                List.of(Relation.of(key, GENERATOR)));
    }

    /** SPK′: the realm's signature on an assertion, which also shows that the confirmation is of one of its credentials. */
    public static P256Statement assertion(P256Point realmKey, Confirmation confirmation, Bytes assertion) {
        return underKey(
                "assertion", realmKey, confirmation.keyed(), confirmation.blinded(), confirmation.encode(), assertion);
    }

    /** Of {@code a}, or with the private option SPK″, of {@code uid} and {@code a}. */
    public static P256Statement possession(Confirmation confirmation, String audience, String challenge) {
        Relation relation = confirmation.uid().isPresent()
                ? Relation.of(confirmation.point(), GENERATOR)
                : Relation.of(confirmation.point(), confirmation.blinded().negate(), GENERATOR);
        List<Bytes> context = List.of(confirmation.encode(), Bytes.utf8(audience), Bytes.utf8(challenge));
        return new P256Statement("cloakroom/v1/pbc/possession", context, List.of(relation));
    }

    private static P256Statement underKey(
            String name, P256Point realmKey, P256Point target, P256Point base, Bytes... context) {
        return new P256Statement(
                "cloakroom/v1/pbc/" + name,
                List.of(context),
                List.of(Relation.of(realmKey, GENERATOR), Relation.of(target, base)));
    }
}
