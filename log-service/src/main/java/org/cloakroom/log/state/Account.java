package org.cloakroom.log.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.log.Ids;
import org.cloakroom.log.refusal.Code;

/** A private copy of an account's document. Changes to it count only inside {@link Accounts#update}. */
public final class Account implements Document {
    private final Folder folder;
    private final Bytes passwordKey;
    private final Bytes passkeyKey;
    private final Spent tokens;
    private final List<HardwareKey> hardwareKeys = new ArrayList<>();
    private Epoch epoch;
    private RatePolicy policy;
    private Optional<Long> deletesAt = Optional.empty();
    private Optional<Handover> handover = Optional.empty();
    private Optional<Bytes> handedTo = Optional.empty();
    private Optional<String> codeShares = Optional.empty();
    private Devices devices = new Devices();
    private Batches batches = new Batches();
    private Journal journal = new Journal();
    private History history = new History();
    private Auditing auditing = new Auditing();

    /** The two keys are those of epoch 0, which vaults pin. */
    public Account(Folder folder, Bytes passwordKey, Bytes passkeyKey, Epoch epoch, RatePolicy policy, Spent tokens) {
        this.folder = folder;
        this.passwordKey = passwordKey;
        this.passkeyKey = passkeyKey;
        this.epoch = epoch;
        this.policy = policy;
        this.tokens = tokens;
    }

    static Account read(Folder folder, Decoder in) {
        Account account =
                new Account(folder, in.blob(), in.blob(), Epoch.read(in), RatePolicy.read(in), Spent.read(in));
        account.hardwareKeys.addAll(in.repeat(in.count(), HardwareKey::read));
        account.deletesAt = in.optional(Decoder::u64);
        account.handover = in.optional(Handover::read);
        account.handedTo = in.optional(next -> next.fixed(Ids.LENGTH));
        account.codeShares = in.optionalText();
        account.devices = Devices.read(in);
        account.batches = Batches.read(in);
        account.journal = Journal.read(in);
        account.history = History.read(in);
        account.auditing = Auditing.read(in);
        return account;
    }

    @Override
    public Bytes encode() {
        Encoder out = Document.header(true, folder).blob(passwordKey).blob(passkeyKey);
        epoch.writeTo(out);
        policy.writeTo(out);
        tokens.writeTo(out);
        out.u32(hardwareKeys.size());
        hardwareKeys.forEach(key -> key.writeTo(out));
        out.optional(deletesAt, (time, next) -> next.u64(time));
        out.optional(handover, Handover::writeTo);
        out.optional(handedTo, (heir, next) -> next.fixed(heir)).optionalText(codeShares);
        devices.writeTo(out);
        batches.writeTo(out);
        journal.writeTo(out);
        history.writeTo(out);
        auditing.writeTo(out);
        return out.finish();
    }

    public Bytes id() {
        return folder.account();
    }

    @Override
    public Folder folder() {
        return folder;
    }

    @Override
    public Spent tokens() {
        return tokens;
    }

    public Bytes passwordKey() {
        return passwordKey;
    }

    public Bytes passkeyKey() {
        return passkeyKey;
    }

    public Epoch epoch() {
        return epoch;
    }

    public void setEpoch(Epoch epoch) {
        this.epoch = epoch;
    }

    public RatePolicy policy() {
        return policy;
    }

    public void setPolicy(RatePolicy policy) {
        this.policy = policy;
    }

    public Optional<Long> deletesAt() {
        return deletesAt;
    }

    public void setDeletesAt(Optional<Long> deletesAt) {
        this.deletesAt = deletesAt;
    }

    /** From this moment on the account is gone for every request, whenever its data is removed. */
    public boolean isDeleted(long now) {
        return deletesAt.filter(time -> time <= now).isPresent();
    }

    /** Empty once its days are over. */
    public Optional<Handover> handover(long now) {
        return handover.filter(announced -> announced.lastsAt(now));
    }

    public void setHandover(Optional<Handover> handover) {
        this.handover = handover;
        handedTo = Optional.empty();
    }

    /** A handover outlasts the move, and a second account at the new log would get the shares with nobody to object. */
    public void handTo(Bytes heir) {
        Code.HANDOVER.unless(
                handedTo.orElse(heir).equals(heir),
                "This handover has sent its shares to another account at the new log.");
        handedTo = Optional.of(heir);
    }

    /** The key of its one-time codes' shares, if it has any. */
    public Optional<String> codeShares() {
        return codeShares.map(folder::codes);
    }

    public void setCodeShares(String name) {
        codeShares = Optional.of(name);
    }

    /** The list itself, to be changed. */
    public List<HardwareKey> hardwareKeys() {
        return hardwareKeys;
    }

    public Devices devices() {
        return devices;
    }

    public Batches batches() {
        return batches;
    }

    public Journal journal() {
        return journal;
    }

    public History history() {
        return history;
    }

    public Auditing auditing() {
        return auditing;
    }

    /** The keys of its batches' and codes' shares and its devices' lists. One that drops out of this set never returns. */
    public Set<String> attachments() {
        return Stream.of(
                        codeShares().stream(),
                        batches.all().stream().map(batch -> folder.batch(batch.name())),
                        devices.notRevoked().stream().map(device -> folder.list(device.id())))
                .flatMap(keys -> keys)
                .collect(Collectors.toSet());
    }

    public List<Sequence> sequences() {
        return List.of(journal.changes(), history.records(), auditing.labels());
    }
}
