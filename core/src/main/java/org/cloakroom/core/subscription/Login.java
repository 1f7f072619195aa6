package org.cloakroom.core.subscription;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.predicate.Predicate;
import org.cloakroom.core.signon.Ask;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.signon.Terms;

/** A showing of the credential, with a seat's tokens from the epoch {@code t} on. */
public record Login(long t, List<G1> tokens, Optional<G1> seatCommitment, long listLength, Bytes showing) {
    static final int ID_LENGTH = 32;

    /** What the wallet and the server both take the service to ask. */
    public static Terms terms(Service service, long t) {
        String day = LocalDate.ofInstant(service.startOf(t), ZoneOffset.UTC).toString();
        return new Terms(
                false,
                service.plan().isEmpty() ? List.of() : List.of(new Ask(service.plan(), true)),
                service.until().isEmpty()
                        ? List.of()
                        : List.of(new Predicate(Predicate.Kind.AT_LEAST, service.until(), List.of(day))),
                Terms.Purpose.SIGN_ON);
    }

    public static Bytes sessionOf(Nonce nonce) {
        return Bytes.digest("cloakroom/v1/session", nonce.bytes());
    }

    /** A wallet may choose the nonce, so an audit record also holds the first token, and serves for that login alone. */
    public static Bytes recordedAs(Nonce nonce, G1 firstToken) {
        return Bytes.digest("cloakroom/v1/audit/seat", nonce.bytes(), firstToken.encode());
    }

    /** Reads what follows the service id. */
    static Login read(Decoder in, Service service) {
        long t = in.u64();
        int count = in.u8();
        // A shorter run at a gate would let a friend in just after the epoch's end.
        int least = service.server() == Service.Server.GATE ? service.run() + 1 : 1;
        MalformedException.unless(
                count >= least && count <= service.run() + 1, "the service does not allow a run of that length");
        return new Login(
                t,
                in.repeat(count, G1::read),
                service.seats() > 1 ? Optional.of(G1.read(in)) : Optional.empty(),
                in.u32(),
                in.rest());
    }

    public Bytes encode(Service service) {
        Encoder out = Encoder.versioned().fixed(service.id()).u64(t).u8(tokens.size());
        Stream.concat(tokens.stream(), seatCommitment.stream()).forEach(point -> out.fixed(point.encode()));
        return out.u32(listLength).fixed(showing).finish();
    }
}
