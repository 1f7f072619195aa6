package org.cloakroom.keycloak.realm;

import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloakroom.core.credential.Attribute;
import org.cloakroom.core.credential.AttributeType;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.keycloak.attributes.Entry;
import org.cloakroom.keycloak.attributes.RowSyntax;
import org.keycloak.provider.ProviderConfigProperty;

/**
 * One row of the {@code services} setting, as docs/subscriptions.md describes it.
 *
 * @param draft the service, but for its pass key
 * @param role the realm role that entitles, or empty
 */
public record ServiceRow(Service draft, String role) {
    static final ProviderConfigProperty PROPERTY = new ProviderConfigProperty(
            "services",
            "Subscription services",
            "One per row, as in: music origin=https://music.example role=premium until=premiumUntil seats=2. Further options:"
                    + " plan, epoch, run, chain and server. A new role or attribute replaces the key.",
            ProviderConfigProperty.MULTIVALUED_STRING_TYPE,
            null);

    private static final List<String> OPTIONS =
            List.of("origin", "role", "plan", "until", "epoch", "seats", "run", "chain", "server");
    private static final Pattern TIME = Pattern.compile("(?i)([0-9]{1,6}) *(s|m|min|h|d)");

    static List<ServiceRow> in(Settings settings) {
        List<ServiceRow> rows = RowSyntax.parseAll(
                PROPERTY.getName(),
                settings.model().getConfig().getOrDefault(PROPERTY.getName(), List.of()),
                OPTIONS,
                ServiceRow::read);
        MalformedException.unless(rows.size() <= Service.MAX_PER_REALM, "a realm has at most 32 services");
        MalformedException.unless(
                rows.stream()
                                .flatMap(row -> Stream.of(row.draft.name(), row.draft.origin()))
                                .distinct()
                                .count()
                        == 2L * rows.size(),
                "two services have the same name or origin");
        return rows.stream()
                .sorted(Comparator.comparing(row -> row.draft.name()))
                .toList();
    }

    /** The attributes that the admin has listed, and those that the services need besides. */
    static List<String> certifying(List<String> listed, List<ServiceRow> rows) {
        List<String> all = new ArrayList<>(listed);
        for (ServiceRow row : rows) {
            Service service = row.draft;
            String source = row.role.isEmpty()
                    ? ""
                    : " roles=\"%s\" label=\"Subscription to %s\"".formatted(row.role, service.name());
            add(all, service.plan(), AttributeType.BOOLEAN, source);
            add(all, service.until(), AttributeType.DATE, "");
        }
        return all;
    }

    public Service withPassKey(G1 key) {
        return new Service(
                draft.name(),
                draft.origin(),
                draft.server(),
                draft.epoch(),
                draft.seats(),
                draft.run(),
                draft.chain(),
                draft.plan(),
                draft.until(),
                key);
    }

    private static void add(List<String> entries, String name, AttributeType type, String source) {
        Optional<Entry> present = Entry.parseAll(entries).stream()
                .filter(entry -> entry.name().equals(name))
                .findFirst();
        if (present.isPresent()) {
            MalformedException.unless(
                    source.isEmpty() && present.get().attribute().type() == type,
                    "a service needs " + name + " as a " + type.wireName()
                            + ", and the certified attributes have it otherwise");
        } else if (!name.isEmpty()) {
            entries.add(name + ":" + type.wireName() + source);
        }
    }

    private static ServiceRow read(RowSyntax row) {
        Map<String, String> options = row.options();
        String name = row.head().toLowerCase(Locale.ROOT);
        String role = options.getOrDefault("role", "");
        MalformedException.unless(role.isEmpty() || !options.containsKey("plan"), "give a role or a plan, not both");
        Stream.of("plan", "until")
                .filter(options::containsKey)
                .map(options::get)
                .forEach(Attribute::requireName);
        Service.Server server =
                Service.Server.named(options.getOrDefault("server", "site").toLowerCase(Locale.ROOT));
        boolean isGate = server == Service.Server.GATE;
        int epoch = seconds("epoch", options.getOrDefault("epoch", isGate ? "6m" : "1m"));
        int run = count("run", options.getOrDefault("run", isGate ? "2" : "4"));
        int chain = options.containsKey("chain")
                ? seconds("chain", options.getOrDefault("chain", ""))
                : Math.max(seconds("chain", "6h"), (run + 1) * epoch);
        return new ServiceRow(
                new Service(
                        name,
                        originOf(options.getOrDefault("origin", "")),
                        server,
                        epoch,
                        count("seats", options.getOrDefault("seats", "1")),
                        run,
                        chain,
                        role.isEmpty() ? options.getOrDefault("plan", "") : "plan." + name,
                        options.getOrDefault("until", ""),
                        G1.GENERATOR),
                role);
    }

    private static String originOf(String url) {
        MalformedException.unless(
                url.matches("[A-Za-z]+://[\\w.:-]+/?"),
                "origin is the service's address without a path, as in https://music.example");
        return Origin.of(URI.create(url)).value();
    }

    private static int count(String option, String text) {
        MalformedException.unless(text.matches("[0-9]{1,4}"), option + " is a whole number");
        return Integer.parseInt(text);
    }

    private static int seconds(String option, String text) {
        Matcher time = TIME.matcher(text);
        MalformedException.unless(time.matches(), option + " is a whole number and a unit, as in 30s, 6m or 12h");
        long unit =
                switch (Character.toLowerCase(time.group(2).charAt(0))) {
                    case 'd' -> 86_400;
                    case 'h' -> 3600;
                    case 'm' -> 60;
                    default -> 1;
                };
        return (int) Math.min(Integer.MAX_VALUE, unit * Long.parseLong(time.group(1)));
    }
}
