package org.cloakroom.core.log;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;

/** What a record says, which is the part that retention removes. */
public record Content(Kind kind, Bytes device, Bytes request, String address, int epoch, Bytes detail) {
    private static final int REQUEST_LENGTH = 32;

    /** For an event that no device signed. The random request keeps the content from being guessed from its digest. */
    public static Content unsigned(Kind kind, String address, int epoch, Bytes detail, Randomness randomness) {
        return new Content(
                kind, Bytes.of(new byte[Ids.LENGTH]), randomness.bytes(REQUEST_LENGTH), address, epoch, detail);
    }

    public static Content decode(Bytes encoded) {
        return Decoder.whole(
                encoded,
                in -> new Content(
                        Kind.read(in),
                        in.fixed(Ids.LENGTH),
                        in.fixed(REQUEST_LENGTH),
                        in.text(),
                        in.count(),
                        in.blob()));
    }

    public Bytes encode() {
        return Encoder.versioned()
                .u8(kind.number())
                .fixed(device)
                .fixed(request)
                .text(address)
                .u32(epoch)
                .blob(detail)
                .finish();
    }
}
