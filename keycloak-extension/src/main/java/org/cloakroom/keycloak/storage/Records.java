package org.cloakroom.keycloak.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.cloakroom.core.encoding.Bytes;
import org.keycloak.common.util.Time;
import org.keycloak.connections.jpa.JpaConnectionProvider;
import org.keycloak.models.KeycloakSessionFactory;
import org.keycloak.models.ModelException;
import org.keycloak.models.utils.KeycloakModelUtils;
import org.keycloak.storage.StorageId;
import org.keycloak.storage.jpa.entity.FederatedUser;
import org.keycloak.storage.jpa.entity.FederatedUserCredentialEntity;

/**
 * One owner's records, at most one of each type. Every write commits at once, so that nothing is signed for one that
 * could still be rolled back.
 *
 * <p>They are credential rows in Keycloak's federated storage, under an id that belongs to no user. There a realm export
 * carries them, an LDAP re-import does not delete them, and no console or account route reaches them. Each has a fixed
 * primary key, so the database picks one winner among concurrent writers on all nodes.
 */
public record Records(Transactions transactions, String ownerId) {
    /** Keycloak logs a warning, with the whole id, unless this part is a UUID or has 22 characters. */
    private static final String PROVIDER = "cloakroom-user-records";

    private static final int PAGE = 200;
    private static final int ATTEMPTS = 5;
    /** The rest wait for the next time, so that one realm does not hold up the others. */
    private static final int MAX_DELETIONS = 10_000;

    public static Records of(Transactions transactions, Bytes owner) {
        return new Records(transactions, new StorageId(PROVIDER, owner.sha256().toBase64Url()).getId());
    }

    /**
     * The next few of the realm's owners who have a record of that type, or none if there are no more.
     *
     * @param after the last owner of the page before
     */
    public static List<Records> page(
            Transactions transactions, RecordType<?> type, boolean onlyWithSummary, Optional<Records> after) {
        String query = "select r.userId from FederatedUserCredentialEntity r"
                + " where r.realmId = :realm and r.type = :type and r.userId > :after"
                + (onlyWithSummary ? " and r.userLabel is not null" : "")
                + " order by r.userId";
        return inDatabase(
                        transactions,
                        database -> database.createQuery(query, String.class)
                                .setParameter("realm", transactions.realmId())
                                .setParameter("type", type.name())
                                .setParameter(
                                        "after", after.map(Records::ownerId).orElse("f"))
                                .setMaxResults(PAGE)
                                .getResultList())
                .stream()
                .map(ownerId -> new Records(transactions, ownerId))
                .toList();
    }

    /** Reads all the realm's records of that type, a page at a time, and returns those that are wanted. */
    public static <T> List<T> search(Transactions transactions, RecordType<T> type, Predicate<T> wanted) {
        List<T> found = new ArrayList<>();
        List<FederatedUserCredentialEntity> rows = rowsAfter(transactions, type, "0");
        while (!rows.isEmpty()) {
            rows.stream().map(type::read).filter(wanted).forEach(found::add);
            rows = rowsAfter(transactions, type, rows.get(rows.size() - 1).getId());
        }
        return found;
    }

    private static List<FederatedUserCredentialEntity> rowsAfter(
            Transactions transactions, RecordType<?> type, String id) {
        String query = "select r from FederatedUserCredentialEntity r"
                + " where r.realmId = :realm and r.type = :type and r.id > :after order by r.id";
        return inDatabase(
                transactions,
                database -> database.createQuery(query, FederatedUserCredentialEntity.class)
                        .setParameter("realm", transactions.realmId())
                        .setParameter("type", type.name())
                        .setParameter("after", id)
                        .setMaxResults(PAGE)
                        .getResultList());
    }

    /** Every realm that has a record of that type, whatever its settings are now. */
    public static List<Transactions> realmsWith(KeycloakSessionFactory factory, RecordType<?> type) {
        return KeycloakModelUtils.runJobInTransactionWithResult(
                        factory,
                        session -> session.getProvider(JpaConnectionProvider.class)
                                .getEntityManager()
                                .createQuery(
                                        "select distinct r.realmId from FederatedUserCredentialEntity r where r.type = :type",
                                        String.class)
                                .setParameter("type", type.name())
                                .getResultList())
                .stream()
                .map(realmId -> new Transactions(factory, realmId))
                .toList();
    }

    /** A time as a summary, for {@link #deleteOwnersBefore}. */
    public static String sortable(Instant time) {
        return String.format(Locale.ROOT, "%012d", time.getEpochSecond());
    }

    /** For a type whose summary is a time, and whose owners have no other record. */
    public static void deleteOwnersBefore(Transactions transactions, RecordType<?> type, Instant cutOff) {
        String query =
                "select r.userId from FederatedUserCredentialEntity r where r.realmId = :realm and r.type = :type and r.userLabel < :cutOff";
        List<String> owners = inDatabase(
                transactions,
                database -> database.createQuery(query, String.class)
                        .setParameter("realm", transactions.realmId())
                        .setParameter("type", type.name())
                        .setParameter("cutOff", sortable(cutOff))
                        .setMaxResults(MAX_DELETIONS)
                        .getResultList());
        owners.forEach(owner -> new Records(transactions, owner).deleteOwnerIfBefore(type, cutOff));
    }

    public <T> Optional<T> read(RecordType<T> type) {
        return inDatabase(
                transactions,
                database -> row(database, type.name(), LockModeType.NONE).map(type::read));
    }

    /** The summaries of the records that have one, by the name of their type. */
    public Map<String, String> summaries() {
        String query = "select r.type, r.userLabel from FederatedUserCredentialEntity r"
                + " where r.realmId = :realm and r.userId = :owner and r.userLabel is not null";
        return inDatabase(
                        transactions,
                        database -> database.createQuery(query, Object[].class)
                                .setParameter("realm", transactions.realmId())
                                .setParameter("owner", ownerId)
                                .getResultList())
                .stream()
                .collect(Collectors.toMap(row -> (String) row[0], row -> (String) row[1]));
    }

    public <T> T readOrCreate(RecordType<T> type, Supplier<T> contentIfFirst) {
        return read(type).orElseGet(() -> create(type, contentIfFirst.get()));
    }

    /**
     * Changes a record under its row's lock.
     *
     * @param change must be quick and have no effects, because it may run again. If it throws, nothing changes.
     */
    public <T> Change<T> update(RecordType<T> type, T blank, UnaryOperator<T> change) {
        for (int attempt = 1; ; attempt++) {
            try {
                Optional<Change<T>> done = inDatabase(
                        transactions,
                        database -> row(database, type.name(), LockModeType.PESSIMISTIC_WRITE)
                                .map(row -> rewrite(row, type, change)));
                if (done.isPresent()) {
                    return done.get();
                }
                if (attempt == ATTEMPTS) {
                    throw new IllegalStateException("a record of the type " + type.name() + " keeps vanishing");
                }
                create(type, blank);
            } catch (ModelException | PersistenceException contention) {
                if (attempt == ATTEMPTS) {
                    throw contention;
                }
            }
        }
    }

    public void delete(String typeName) {
        inDatabase(transactions, database -> {
            row(database, typeName, LockModeType.PESSIMISTIC_WRITE).ifPresent(database::remove);
            return true;
        });
    }

    /** Looks again under the lock, because the record may have been renewed. */
    private void deleteOwnerIfBefore(RecordType<?> type, Instant cutOff) {
        inDatabase(transactions, database -> {
            row(database, type.name(), LockModeType.PESSIMISTIC_WRITE)
                    .filter(row -> row.getUserLabel().compareTo(sortable(cutOff)) < 0)
                    .ifPresent(row -> {
                        database.remove(row);
                        Optional.ofNullable(database.find(FederatedUser.class, ownerId))
                                .ifPresent(database::remove);
                    });
            return true;
        });
    }

    private static <T> Change<T> rewrite(
            FederatedUserCredentialEntity row, RecordType<T> type, UnaryOperator<T> change) {
        T before = type.read(row);
        T after = change.apply(before);
        if (!after.equals(before)) {
            type.write(after, row);
        }
        return new Change<>(before, after);
    }

    private <T> T create(RecordType<T> type, T content) {
        try {
            return inDatabase(transactions, database -> insert(database, type, content));
        } catch (RuntimeException failure) {
            // Databases report a lost race in different ways, so the winner's record is the only sure sign of one.
            return read(type).orElseThrow(() -> new ModelException("a record could not be created", failure));
        }
    }

    private <T> T insert(EntityManager database, RecordType<T> type, T content) {
        // An export finds the records through this row.
        if (database.find(FederatedUser.class, ownerId) == null) {
            FederatedUser owner = new FederatedUser();
            owner.setId(ownerId);
            owner.setRealmId(transactions.realmId());
            owner.setStorageProviderId(PROVIDER);
            database.persist(owner);
        }
        FederatedUserCredentialEntity row = new FederatedUserCredentialEntity();
        row.setId(rowId(type.name()));
        row.setUserId(ownerId);
        row.setRealmId(transactions.realmId());
        row.setStorageProviderId(PROVIDER);
        row.setType(type.name());
        row.setCreatedDate(Time.currentTimeMillis());
        type.write(content, row);
        database.persist(row);
        return content;
    }

    /** The admin of another realm can copy this realm's public id, and must not reach its records by that. */
    private Optional<FederatedUserCredentialEntity> row(EntityManager database, String typeName, LockModeType lock) {
        return Optional.ofNullable(database.find(FederatedUserCredentialEntity.class, rowId(typeName), lock))
                .filter(row -> row.getRealmId().equals(transactions.realmId()));
    }

    private String rowId(String typeName) {
        return UUID.nameUUIDFromBytes((ownerId + " " + typeName).getBytes(UTF_8))
                .toString();
    }

    private static <T> T inDatabase(Transactions transactions, Function<EntityManager, T> job) {
        return transactions.call(session ->
                job.apply(session.getProvider(JpaConnectionProvider.class).getEntityManager()));
    }
}
