package org.cloakroom.core.audit;

import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.receipt.SealedSite;

/** The content of a record in an audit trail. Its points stay encoded, so that listing a million records takes no curve arithmetic. */
public record TrailRecord(Owner owner, Bytes address, Bytes device, Body body) {
    public static final int LENGTH = 832;
    public static final int ADDRESS_LENGTH = 16;
    public static final int DEVICE_LENGTH = 32;

    private static final int SIGN_ON = 1;
    private static final int PASSWORD = 2;
    private static final int ASKED = 3;
    private static final int OPENED = 4;

    public sealed interface Body {
        /** An encoded {@link ForAuditors}. */
        Optional<Bytes> forAuditors();
    }

    public record SignOn(
            Bytes deviceBase, Bytes archiveKey, Bytes first, Bytes second, SealedSite site, Optional<Bytes> forAuditors)
            implements Body {}

    public record Password(Bytes ciphertext) implements Body {
        @Override
        public Optional<Bytes> forAuditors() {
            return Optional.of(ciphertext);
        }
    }

    /** @param approvedBy empty while the auditor only asks */
    public record Opening(Bytes warrant, Instant from, Instant to, String auditor, Optional<String> approvedBy)
            implements Body {
        public static final int MAX_AUDITOR_BYTES = 128;
        public static final int MAX_APPROVED_BY_BYTES = 512;

        public Opening {
            MalformedException.unless(
                    Bytes.utf8(auditor).length() <= MAX_AUDITOR_BYTES
                            && Bytes.utf8(approvedBy.orElse("")).length() <= MAX_APPROVED_BY_BYTES,
                    "the names in an opening's record are too long");
        }

        @Override
        public Optional<Bytes> forAuditors() {
            return Optional.empty();
        }
    }

    public TrailRecord {
        MalformedException.unless(
                address.length() == ADDRESS_LENGTH && device.length() == DEVICE_LENGTH,
                "a record's address or device has the wrong length");
    }

    public static TrailRecord decode(Bytes content) {
        Decoder in = Decoder.versioned(content);
        int kind = in.u8();
        TrailRecord record =
                new TrailRecord(Owner.read(in), in.fixed(ADDRESS_LENGTH), in.fixed(DEVICE_LENGTH), readBody(kind, in));
        MalformedException.unless(record.encode().equals(content), "a record is not padded with zeros to its length");
        return record;
    }

    private static Body readBody(int kind, Decoder in) {
        return switch (kind) {
            case SIGN_ON ->
                new SignOn(
                        in.fixed(G1.LENGTH),
                        in.fixed(G1.LENGTH),
                        in.fixed(G1.LENGTH),
                        in.fixed(G1.LENGTH),
                        SealedSite.read(in),
                        in.optional(next -> next.fixed(ForAuditors.LENGTH)));
            case PASSWORD -> new Password(in.fixed(ForAuditors.LENGTH));
            case ASKED, OPENED ->
                new Opening(
                        in.fixed(Warrant.ID_LENGTH),
                        in.time(),
                        in.time(),
                        in.text(),
                        Optional.of(in.text()).filter(names -> kind == OPENED));
            default -> throw new MalformedException("a record is of an unknown kind");
        };
    }

    public Bytes encode() {
        Encoder out = Encoder.versioned();
        if (body instanceof SignOn signOn) {
            header(out, SIGN_ON).fixed(signOn.deviceBase()).fixed(signOn.archiveKey());
            out.fixed(signOn.first()).fixed(signOn.second()).fixed(signOn.site().bytes());
            out.optional(signOn.forAuditors(), (ciphertext, next) -> next.fixed(ciphertext));
        } else if (body instanceof Password password) {
            header(out, PASSWORD).fixed(password.ciphertext());
        } else if (body instanceof Opening opening) {
            header(out, opening.approvedBy().isPresent() ? OPENED : ASKED).fixed(opening.warrant());
            out.u64(opening.from().getEpochSecond()).u64(opening.to().getEpochSecond());
            out.text(opening.auditor()).text(opening.approvedBy().orElse(""));
        }
        return Bytes.of(Arrays.copyOf(out.finish().toArray(), LENGTH));
    }

    private Encoder header(Encoder out, int kind) {
        return out.u8(kind).fixed(owner.bytes()).fixed(address).fixed(device);
    }
}
