package org.cloakroom.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;

/** Cloakroom's rows in PostgreSQL, to set up in a moment what takes thousands of users, or days. */
public record StoredRecords(DataSource database) {
    /** Pads the device's list, which must exist, to that length with random handles. */
    public void fillListOf(HttpDevice device, int length) {
        Randomness randomness = Randomness.secure();
        List<String> handles = Stream.concat(
                        device.handlesOnItsList().stream(), Stream.generate(() -> Scalar.random(randomness)))
                .limit(length)
                .map(handle -> handle.encode().toBase64Url())
                .toList();
        change(
                "update fed_user_credential set secret_data = ?, user_label = ? where type = ?",
                new ObjectMapper().valueToTree(Map.of("handles", handles)).toString(),
                length + " " + handles.get(length - 1),
                listOf(device));
    }

    /** Gives each part of the realm's revoked cards that many random ones. The realm must have revoked a card. */
    public void fillRevokedCards(LiveRealm realm, int perPart) {
        String owner = select(
                        "select user_id from fed_user_credential join realm on realm.id = realm_id "
                                + "where name = ? and type like 'cloakroom-revoked-cards %'",
                        realm.name())
                .get(0);
        Randomness randomness = Randomness.secure();
        long until = Instant.now().plus(Duration.ofDays(1)).getEpochSecond();
        for (int part = 0; part < 16; part++) {
            String type = "cloakroom-revoked-cards " + part;
            Map<String, Long> cards = Stream.generate(
                            () -> Scalar.random(randomness).encode().toBase64Url())
                    .limit(perPart)
                    .collect(Collectors.toMap(card -> card, card -> until));
            change(
                    """
                    insert into fed_user_credential (id, user_id, realm_id, storage_provider_id, type, user_label, secret_data, credential_data, priority)
                    select ?, user_id, realm_id, storage_provider_id, ?, ?, ?, credential_data, priority from fed_user_credential where user_id = ? limit 1
                    on conflict (id) do update set user_label = excluded.user_label, secret_data = excluded.secret_data""",
                    UUID.nameUUIDFromBytes((owner + " " + type).getBytes(UTF_8)).toString(),
                    type,
                    type + " " + 2 * perPart + " 0",
                    new ObjectMapper()
                            .valueToTree(Map.of("until", cards, "edition", 2 * perPart, "changedAt", 0))
                            .toString(),
                    owner);
        }
    }

    /** Backdates the device's list, which must exist, and its user's credentials. Returns the list's new type. */
    public String expire(HttpDevice device) {
        String owner = select("select user_id from fed_user_credential where type = ?", listOf(device))
                .get(0);
        String type = listOf(device).replaceFirst("[0-9]+$", "1000");
        change(
                "update fed_user_credential set id = ?, type = ? where type = ?",
                UUID.nameUUIDFromBytes((owner + " " + type).getBytes(UTF_8)).toString(),
                type,
                listOf(device));
        change(
                "update fed_user_credential set secret_data = replace(secret_data, ?, ':1000}') "
                        + "where strpos(secret_data, ?) > 0 and type <> 'cloakroom-tag'",
                ":" + device.credential().certified().expiry().getEpochSecond() + "}",
                device.account().id());
        return type;
    }

    /**
     * Copies a user who has enrolled, with their one device and the three records that enrolling leaves. The copies have no
     * e-mail address or attributes, so their credentials stand only in a realm that certifies nothing but the first name.
     */
    public void addCopiesOf(Account account, int count) {
        String sql = """
                create temporary table copy as select n, gen_random_uuid()::text id from generate_series(1, %1$d) n;
                insert into user_entity (id, realm_id, username, first_name, email_constraint, enabled, email_verified, not_before)
                select copy.id, realm_id, 'copy-' || n, first_name, copy.id, true, false, 0 from user_entity u, copy where u.id = '%2$s';
                -- As Java's UUID.nameUUIDFromBytes.
                create or replace function pg_temp.id_of(name text) returns text language sql immutable as $$
                    select overlay(overlay(hash placing '3' from 13) placing translate(substr(hash, 17, 1), '01234567cdef', '89ab89ab89ab') from 17)::uuid::text
                    from md5(name) hash $$;
                -- Under any other id, a sweep would take the device's mirror for stale and write it anew.
                insert into credential (id, user_id, type, created_date, user_label, secret_data, credential_data, priority)
                select pg_temp.id_of(type || ' ' || copy.id || ' ' || device), copy.id, type, created_date, user_label, secret_data, credential_data, priority
                from credential, copy, (select secret_data::json #>> '{devices,0,id}' device from fed_user_credential
                    where type = 'cloakroom-holder' and strpos(secret_data, '%2$s') > 0) holder
                where user_id = '%2$s' and type = 'cloakroom-device';
                insert into fed_user_credential (id, user_id, realm_id, storage_provider_id, type, user_label, secret_data, credential_data, priority)
                select pg_temp.id_of(user_id || n || ' ' || type),
                    user_id || n, realm_id, storage_provider_id, type, user_label, replace(secret_data, '%2$s', copy.id), credential_data, priority
                from fed_user_credential, copy
                where type in ('cloakroom-tag', 'cloakroom-holder', 'cloakroom-identifier')
                    and user_id in (select user_id from fed_user_credential where strpos(secret_data, '%2$s') > 0);
                insert into federated_user (id, realm_id, storage_provider_id)
                select distinct user_id, realm_id, storage_provider_id from fed_user_credential on conflict do nothing;
                analyze; checkpoint""".formatted(count, account.id());
        Unchecked.run(() -> {
            try (Connection connection = database.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        });
    }

    /** Disables the user whom a sweep meets at that position, behind Keycloak's back. Tells when a sweep has found out. */
    public BooleanSupplier disableHolderAt(LiveRealm realm, int position) {
        String row = select(
                        "select c.id from fed_user_credential c join realm on realm.id = realm_id where name = ? "
                                + "and type = 'cloakroom-holder' order by user_id offset ?::int limit 1",
                        realm.name(),
                        String.valueOf(position))
                .get(0);
        change(
                "update user_entity set enabled = false "
                        + "where id = (select secret_data::json ->> 'user' from fed_user_credential where id = ?)",
                row);
        return () -> !select(
                        "select id from fed_user_credential where id = ? and secret_data like '%\"revoked\":true%'",
                        row)
                .isEmpty();
    }

    /** The types of the records that have the text in their type or content. */
    public List<String> mentioning(String text) {
        return select("select type from fed_user_credential where strpos(type || secret_data, ?) > 0", text);
    }

    private static String listOf(HttpDevice device) {
        return "cloakroom-list " + device.credential().key().id().bytes().toBase64Url() + " "
                + device.credential().certified().expiry().getEpochSecond();
    }

    private void change(String sql, String... parameters) {
        assertThat(select(sql + " returning id", parameters)).as(sql).hasSize(1);
    }

    private List<String> select(String sql, String... parameters) {
        return Unchecked.get(() -> {
            try (Connection connection = database.getConnection();
                    PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < parameters.length; i++) {
                    statement.setString(i + 1, parameters[i]);
                }
                List<String> column = new ArrayList<>();
                try (ResultSet rows = statement.executeQuery()) {
                    while (rows.next()) {
                        column.add(rows.getString(1));
                    }
                }
                return column;
            }
        });
    }
}
