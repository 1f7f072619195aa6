package org.cloakroom.log.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.log.refusal.Code;

/** An account's devices, oldest first. */
public final class Devices {
    /** One that is forgotten is refused as unknown. */
    private static final int REVOKED_KEPT = 64;

    private final List<Device> all = new ArrayList<>();

    static Devices read(Decoder in) {
        Devices devices = new Devices();
        devices.all.addAll(in.repeat(in.count(), Device::read));
        return devices;
    }

    void writeTo(Encoder out) {
        out.u32(all.size());
        all.forEach(device -> device.writeTo(out));
    }

    public List<Device> all() {
        return List.copyOf(all);
    }

    public List<Device> notRevoked() {
        return all.stream()
                .filter(device -> device.state() != Device.State.REVOKED)
                .toList();
    }

    public Optional<Device> find(Bytes id) {
        return all.stream().filter(device -> device.id().equals(id)).findFirst();
    }

    public Device get(Bytes id) {
        return find(id).orElseThrow(Accounts::unknownCaller);
    }

    public void add(Device device, int quota) {
        find(device.id()).ifPresent(known -> {
            known.requireNotRevoked();
            throw Code.EXISTS.because("This device has joined already.");
        });
        Code.QUOTA.unless(notRevoked().size() < quota, "An account can have " + quota + " devices. Revoke one first.");
        all.add(device);
    }

    public void revoke(List<Device> devices) {
        List<Device> earlier = new ArrayList<>(all);
        earlier.removeAll(notRevoked());
        all.removeAll(earlier.subList(0, Math.max(0, earlier.size() - REVOKED_KEPT)));
        devices.forEach(Device::revoke);
    }
}
