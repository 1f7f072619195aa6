package org.cloakroom.log.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.core.testing.Limits.assertMalformed;
import static org.cloakroom.core.testing.Limits.zeros;

import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Ids;
import org.cloakroom.core.testing.Tampering;
import org.junit.jupiter.api.Test;

class DeviceTest {
    @Test
    void aStoredStateThatThisVersionDoesNotKnowIsMalformed() {
        Encoder out = new Encoder();
        new Device(zeros(Ids.LENGTH), G1.GENERATOR, 1).writeTo(out);
        Bytes stored = out.finish();
        Bytes unknown = Tampering.replace(stored, Bytes.utf8("ACTIVE"), Bytes.utf8("PAUSED"));

        assertThat(Device.read(new Decoder(stored)).addedAt()).isEqualTo(1);
        assertMalformed("unknown state", () -> Device.read(new Decoder(unknown)));
    }
}
