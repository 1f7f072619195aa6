package org.cloakroom.cli.audit.timeline;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cloakroom.cli.audit.source.Log;
import org.cloakroom.cli.audit.source.Person;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.core.audit.Owner;

/** Who is behind owners and user ids. It asks Keycloak once for a batch, and remembers a bounded number. */
public final class People {
    private static final int REMEMBERED = 20_000;

    private final Realm realm;
    private final Log log;
    private final Map<String, Optional<Person>> known = new HashMap<>();

    public People(Realm realm, Log log) {
        this.realm = realm;
        this.log = log;
    }

    /** @param person replaces what Keycloak says of them */
    void assume(Person person, List<Owner> owners) {
        known.put(person.id(), Optional.of(person));
        owners.forEach(owner -> known.put(keyOf(owner), Optional.of(person)));
    }

    /** At most {@link Realm#MAX_NAMES} together. */
    void learn(Set<Owner> owners, Set<String> userIds) {
        if (known.size() > REMEMBERED) {
            known.clear();
        }
        Set<String> tags = new HashSet<>();
        Set<String> ids = new HashSet<>(userIds);
        ids.removeIf(known::containsKey);
        Map<String, Optional<String>> vaults = new HashMap<>();
        for (Owner owner : owners) {
            if (known.containsKey(keyOf(owner))) {
                continue;
            }
            if (owner.vaultAccount().isPresent()) {
                Optional<String> user = log.userOf(owner);
                vaults.put(keyOf(owner), user);
                user.ifPresent(ids::add);
            } else {
                tags.add(keyOf(owner));
            }
        }
        Map<String, Person> found = tags.isEmpty() && ids.isEmpty() ? Map.of() : realm.people(tags, ids);
        Stream.concat(tags.stream(), ids.stream()).forEach(key -> known.put(key, Optional.ofNullable(found.get(key))));
        vaults.forEach((vault, user) -> known.put(vault, user.map(found::get)));
    }

    public String labelOf(Owner owner) {
        learn(Set.of(owner), Set.of());
        return find(keyOf(owner)).map(Person::label).orElse("the unknown user " + keyOf(owner))
                + (owner.vaultAccount().isPresent() ? " (vault)" : "");
    }

    Optional<Person> find(String ownerOrId) {
        return known.getOrDefault(ownerOrId, Optional.empty());
    }

    /** A vault goes by its own id, without the zeros before it. */
    static String keyOf(Owner owner) {
        return owner.vaultAccount().orElse(owner.bytes()).toBase64Url();
    }
}
