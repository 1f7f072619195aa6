package org.cloakroom.cli.audit.timeline;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.cloakroom.cli.audit.source.Leaf;
import org.cloakroom.cli.audit.source.Person;
import org.cloakroom.cli.audit.source.TimeRange;
import org.cloakroom.cli.audit.timeline.Event.Kind;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Ids;

/** Says what a record of the log means. */
final class RecordEvents {
    private static final int VAULT_DEVICE_START = TrailRecord.DEVICE_LENGTH - Ids.LENGTH;

    private record Meaning(
            Kind kind,
            Optional<String> where,
            Optional<Event.Device> device,
            Optional<String> auditor,
            String detail) {}

    private final People people;
    private final Opened opened;
    private final PasswordNames passwords;
    private final Times times;
    private int openedCount;

    RecordEvents(People people, Opened opened, PasswordNames passwords, Times times) {
        this.people = people;
        this.opened = opened;
        this.passwords = passwords;
        this.times = times;
    }

    Event of(Leaf leaf, TrailRecord record) {
        Meaning meaning;
        if (record.body() instanceof TrailRecord.SignOn signOn) {
            meaning = signOn(record, signOn);
        } else if (record.body() instanceof TrailRecord.Opening opening) {
            meaning = opening(opening);
        } else {
            meaning = password(record);
        }
        return event(leaf, Optional.of(record.owner()), addressOf(record.address()), meaning);
    }

    Event unreadable(Leaf leaf, Optional<Owner> owner) {
        String why = leaf.content().isPresent()
                ? "its content is of no known form"
                : "the log has removed its content before 30 days were over";
        return event(
                leaf,
                owner,
                Optional.empty(),
                new Meaning(Kind.UNREADABLE, Optional.empty(), Optional.empty(), Optional.empty(), why));
    }

    int openedCount() {
        return openedCount;
    }

    private Optional<G1> keyOf(TrailRecord record) {
        Optional<G1> key = opened.keyOf(record);
        openedCount += key.isPresent() ? 1 : 0;
        return key;
    }

    private Event event(Leaf leaf, Optional<Owner> owner, Optional<String> address, Meaning meaning) {
        Optional<Person> user = owner.map(People::keyOf).flatMap(people::find);
        return new Event(
                HexFormat.of().formatHex(leaf.digest().toArray()),
                leaf.time(),
                meaning.kind(),
                user,
                user.map(Person::id).or(() -> owner.map(People::keyOf)).orElse(""),
                meaning.where(),
                meaning.device(),
                address,
                meaning.auditor(),
                Optional.empty(),
                meaning.detail(),
                Optional.of(leaf.number()));
    }

    private Meaning signOn(TrailRecord record, TrailRecord.SignOn signOn) {
        List<String> remarks = new ArrayList<>();
        Optional<G1> key = keyOf(record);
        Optional<String> site = key.flatMap(signOn.site()::open);
        if (key.isPresent() && site.isEmpty()) {
            site = Optional.of(Event.DOES_NOT_OPEN);
            remarks.add("sealed to earlier auditors, or garbage that no site has accepted");
        }
        if (signOn.forAuditors().isEmpty()) {
            remarks.add("only the user can open it");
        }
        // Under a base of its own choice, a wallet could pass for any device.
        Optional<Person> user = people.find(People.keyOf(record.owner()));
        Optional<Boolean> isHonest = user.flatMap(Person::deviceBase).map(signOn.deviceBase()::equals);
        if (isHonest.equals(Optional.of(false))) {
            remarks.add("the wallet hid which device it is, as only a modified one does");
        }
        String id = record.device().toBase64Url();
        Optional<Event.Device> device = user.filter(person -> isHonest.orElse(false))
                .map(person -> new Event.Device(
                        id, Optional.ofNullable(person.devices().get(id))));
        return new Meaning(Kind.SIGN_ON, site, device, Optional.empty(), String.join("; ", remarks));
    }

    private Meaning password(TrailRecord record) {
        String id = record.device()
                .slice(VAULT_DEVICE_START, TrailRecord.DEVICE_LENGTH)
                .toBase64Url();
        Optional<PasswordNames.Named> named = keyOf(record).map(key -> passwords.of(record.owner(), key));
        return new Meaning(
                Kind.PASSWORD,
                named.map(PasswordNames.Named::where),
                Optional.of(new Event.Device(id, Optional.empty())),
                Optional.empty(),
                named.map(PasswordNames.Named::detail).orElse(""));
    }

    private Meaning opening(TrailRecord.Opening opening) {
        String detail = "by %s, for %s"
                        .formatted(opening.auditor(), times.of(new TimeRange(opening.from(), opening.to())))
                + opening.approvedBy().map(names -> "; approved by " + names).orElse("")
                + Optional.ofNullable(opened.reasons().get(opening.warrant()))
                        .filter(reason -> opening.approvedBy().isEmpty())
                        .map(reason -> "; reason: " + reason)
                        .orElse("");
        return new Meaning(
                opening.approvedBy().isPresent() ? Kind.OPENED : Kind.OPENING_ASKED,
                Optional.empty(),
                Optional.empty(),
                Optional.of(opening.auditor()),
                detail);
    }

    private static Optional<String> addressOf(Bytes address) {
        if (address.equals(Bytes.of(new byte[TrailRecord.ADDRESS_LENGTH]))) {
            return Optional.empty();
        }
        try {
            return Optional.of(InetAddress.getByAddress(address.toArray()).getHostAddress());
        } catch (UnknownHostException e) {
            throw new IllegalStateException("an address has 16 bytes", e);
        }
    }
}
