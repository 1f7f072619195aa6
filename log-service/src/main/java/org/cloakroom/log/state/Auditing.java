package org.cloakroom.log.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.log.refusal.Code;

/** Whether a vault lets its realm's auditors open its password logins, and what they need for those of the past. */
public final class Auditing {
    /** A notice that is repeated after this many others shows twice, which does no harm. */
    private static final int REMEMBERED_NOTICES = 32;

    /** What stays when the vault opts out, since its records do. {@code subject} is the user's id at Keycloak. */
    public record Pins(RealmId realm, String subject, Bytes labelKey, Bytes auditorsKey) {}

    private final Sequence labels = new Sequence("labels", 1);
    private final List<Bytes> notices = new ArrayList<>();
    private Optional<Pins> pins = Optional.empty();
    private Optional<Bytes> consent = Optional.empty();

    static Auditing read(Decoder in) {
        Auditing auditing = new Auditing();
        auditing.pins = in.optional(next -> new Pins(new RealmId(next.blob()), next.text(), next.blob(), next.blob()));
        auditing.consent = in.optional(Decoder::blob);
        auditing.notices.addAll(in.repeat(in.u8(), Decoder::blob));
        auditing.labels.readFrom(in);
        return auditing;
    }

    void writeTo(Encoder out) {
        out.optional(
                pins,
                (held, next) -> next.blob(held.realm.bytes())
                        .text(held.subject)
                        .blob(held.labelKey)
                        .blob(held.auditorsKey));
        out.optional(consent, (digest, next) -> next.blob(digest)).u8(notices.size());
        notices.forEach(out::blob);
        labels.writeTo(out);
    }

    /** Empty if the vault has never opted in. */
    public Optional<Pins> pins() {
        return pins;
    }

    /** Empty unless it is opted in now. */
    public Optional<Bytes> consent() {
        return consent;
    }

    public void optIn(Pins wanted, Bytes given) {
        Code.EXISTS.unless(
                pins.map(held -> held.labelKey.equals(wanted.labelKey)).orElse(true),
                "The account's labels are under another key.");
        pins = Optional.of(wanted);
        consent = Optional.of(given);
    }

    public void optOut() {
        consent = Optional.empty();
    }

    /** One item for each upload. */
    public Sequence labels() {
        return labels;
    }

    public void addLabels(Bytes upload) {
        labels.add(upload);
    }

    /** Returns whether it is news. */
    public boolean note(Bytes notice) {
        if (notices.contains(notice)) {
            return false;
        }
        notices.add(notice);
        if (notices.size() > REMEMBERED_NOTICES) {
            notices.remove(0);
        }
        return true;
    }
}
