package org.cloakroom.cli.audit.timeline;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.passwords.PasswordLabel;

/** Names the passwords of opened records. It fetches all of a vault's labels, so the log does not learn which were opened. */
final class PasswordNames {
    record Named(String where, String detail) {}

    private static final Named UNKNOWN = new Named(
            Event.DOES_NOT_OPEN, "sealed to earlier auditors, or its vault is deleted, or its name is garbage");

    private final Log log;
    private final Map<Owner, Map<String, PasswordLabel>> labels = new HashMap<>();

    PasswordNames(Log log) {
        this.log = log;
    }

    Named of(Owner vault, G1 key) {
        return Optional.ofNullable(labels.computeIfAbsent(vault, this::fetch)
                        .get(PasswordLabel.tagOf(key).toBase64Url()))
                .flatMap(label -> label.open(key))
                .map(PasswordNames::describe)
                .orElse(UNKNOWN);
    }

    private Map<String, PasswordLabel> fetch(Owner vault) {
        return log.labelsOf(vault).stream()
                .collect(Collectors.toMap(label -> label.tag().toBase64Url(), label -> label, (first, later) -> first));
    }

    private static Named describe(PasswordLabel.Name name) {
        String where = name.origin().isEmpty() ? name.name() : name.origin();
        // A password that was given no name has its site's.
        boolean isNamed = !where.equals(name.name()) && !where.endsWith("://" + name.name());
        return new Named(
                where,
                Stream.of(
                                isNamed ? "named " + name.name() : "",
                                name.username().isEmpty() ? "" : "as " + name.username())
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining("; ")));
    }
}
