package org.cloakroom.core.log;

import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;

/** What ties a proof, a recovery key's signature or a hardware key's answer to the one step that it is for. */
public final class Bindings {
    public static final String JOIN_LABEL = "cloakroom/v1/log/join";
    public static final String HANDOVER_LABEL = "cloakroom/v1/log/handover";

    private Bindings() {}

    public static Bytes passwordContext(Bytes account, Bytes device, int epoch) {
        return Bytes.frame(List.of(account, device, Bytes.u32(epoch)));
    }

    public static Bytes passkeyContext(Bytes account, Bytes device, int epoch, Bytes batch, int index) {
        return Bytes.frame(List.of(account, device, Bytes.u32(epoch), batch, Bytes.u32(index)));
    }

    public static Bytes preparationContext(Bytes account, Bytes device, Bytes preparation, int suite) {
        return Bytes.frame(
                List.of(account, device, preparation, new Encoder().u8(suite).finish()));
    }

    public static Bytes codeContext(Bytes account, Bytes device, int epoch, Bytes preparation) {
        return Bytes.frame(List.of(account, device, Bytes.u32(epoch), preparation));
    }

    public static Bytes hardwareKeyChallenge(String idToken) {
        return Bytes.digest("cloakroom/v1/log/hardware-key", Bytes.utf8(idToken));
    }

    public static Bytes newHardwareKeyChallenge(String idToken) {
        return Bytes.digest("cloakroom/v1/log/new-hardware-key", Bytes.utf8(idToken));
    }
}
