package org.cloakroom.log.accounts;

import java.util.List;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Batch;
import org.cloakroom.log.state.Device;
import org.cloakroom.log.state.Handover;
import org.cloakroom.log.state.Limit;
import org.cloakroom.log.state.LogKey;

/** An account as one of its devices sees it. */
public record AccountView(
        int epoch,
        Optional<Bytes> envelope,
        Bytes passwordKey,
        Bytes passkeyKey,
        long journalLength,
        Bytes head,
        List<Limit> limits,
        Optional<Long> deletesAt,
        Optional<Bytes> consent,
        Optional<Handover> handover,
        List<DeviceView> devices,
        List<HardwareKeyView> hardwareKeys,
        List<BatchView> batches,
        List<Bytes> preparations) {
    public record DeviceView(Bytes id, Device.State state, long addedAt) {}

    public record HardwareKeyView(Bytes id, long addedAt) {}

    public record BatchView(
            Bytes id,
            Bytes device,
            boolean spare,
            boolean joint,
            int size,
            int remaining,
            long createdAt,
            long usableAt) {}

    public static AccountView of(Account account, Bytes asker, LogKey logKey, long now) {
        return new AccountView(
                account.epoch().number(),
                account.devices().get(asker).envelope(),
                account.passwordKey(),
                account.passkeyKey(),
                account.journal().changes().length(),
                logKey.head(account),
                account.policy().limits(),
                account.deletesAt(),
                account.auditing().consent(),
                account.handover(now),
                account.devices().all().stream()
                        .map(device -> new DeviceView(device.id(), device.state(), device.addedAt()))
                        .toList(),
                account.hardwareKeys().stream()
                        .map(key -> new HardwareKeyView(key.id(), key.addedAt()))
                        .toList(),
                account.batches().all().stream()
                        .flatMap(batch -> batch.device().map(device -> viewOf(batch, device)).stream())
                        .toList(),
                account.devices().get(asker).preparations().ids());
    }

    private static BatchView viewOf(Batch batch, Bytes device) {
        return new BatchView(
                batch.id(),
                device,
                batch.isSpare(),
                batch.isJoint(),
                batch.size(),
                batch.remaining(),
                batch.createdAt(),
                batch.usableAt());
    }
}
