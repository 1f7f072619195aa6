package org.cloakroom.keycloak.bridge;

import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.adapter.SignOnRefusedException;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.encoding.Bytes;
import org.jspecify.annotations.Nullable;
import org.keycloak.common.util.Time;
import org.keycloak.connections.jpa.JpaConnectionProvider;
import org.keycloak.models.AbstractKeycloakTransaction;
import org.keycloak.models.IdentityProviderModel;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.KeycloakSessionFactory;
import org.keycloak.models.jpa.entities.IdentityProviderEntity;
import org.keycloak.models.utils.KeycloakModelUtils;

/**
 * Keeps a running {@link RelyingParty} for each enabled provider. A sign-on never starts one, because its first fetch
 * would tell the issuer that somebody is signing on here. Instead each node reviews the database on a timer, which also
 * notices imports and changes made on other nodes.
 */
final class Sites implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Sites.class.getName());
    private static final Duration REVIEW_INTERVAL = Duration.ofSeconds(10);

    private record Bridge(Site site, String realmId) {}

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Sites::thread);
    private final Map<Site, CompletableFuture<RelyingParty>> running = new ConcurrentHashMap<>();

    private volatile Set<Bridge> bridges = Set.of();
    private volatile @Nullable KeycloakSessionFactory keycloak;

    @SuppressWarnings("FutureReturnValueIgnored") // review() reports its own failures
    void start(KeycloakSessionFactory factory) {
        keycloak = factory;
        timer.scheduleWithFixedDelay(this::review, 0, REVIEW_INTERVAL.toSeconds(), TimeUnit.SECONDS);
        timer.scheduleWithFixedDelay(() -> forgetLapsedEvidence(factory), 1, 60, TimeUnit.MINUTES);
    }

    void reviewAfterCommit(KeycloakSession session) {
        session.getTransactionManager().enlistAfterCompletion(new AbstractKeycloakTransaction() {
            @Override
            protected void commitImpl() {
                timer.execute(Sites.this::review);
            }

            @Override
            protected void rollbackImpl() {}
        });
    }

    RelyingParty relyingParty(Site site) throws SignOnRefusedException {
        CompletableFuture<RelyingParty> party = running.get(site);
        if (party == null || !party.isDone() || party.isCompletedExceptionally()) {
            throw new SignOnRefusedException(Reason.UNAVAILABLE, "the issuer's metadata has not been fetched yet");
        }
        return party.join();
    }

    /** A proxy may not pass the host on, so one that matches is only preferred. */
    Optional<byte[]> revocationLists(String host, String realm) {
        return running.entrySet().stream()
                .filter(site -> site.getValue().isDone() && !site.getValue().isCompletedExceptionally())
                .sorted(Comparator.comparing(site -> !site.getKey().host().equalsIgnoreCase(host)))
                .flatMap(site -> site.getValue().join().revocationLists(realm).stream())
                .findFirst();
    }

    /** The realms that have a bridge on this host, in a steady order. One may just have been deleted. */
    List<String> realmIdsOn(String host) {
        return bridges.stream()
                .filter(bridge -> bridge.site().host().equalsIgnoreCase(host))
                .map(Bridge::realmId)
                .sorted()
                .toList();
    }

    List<String> realmIdsAt(String origin) {
        return bridges.stream()
                .filter(bridge -> bridge.site().origin().value().equals(origin))
                .map(Bridge::realmId)
                .distinct()
                .toList();
    }

    @Override
    public synchronized void close() {
        timer.shutdown();
        List.copyOf(running.keySet()).forEach(this::stop);
    }

    private synchronized void review() {
        KeycloakSessionFactory factory = keycloak;
        if (factory == null || timer.isShutdown()) {
            return;
        }
        try {
            bridges = KeycloakModelUtils.runJobInTransactionWithResult(factory, Sites::configured);
            Set<Site> wanted = bridges.stream().map(Bridge::site).collect(Collectors.toSet());
            running.keySet().stream()
                    .filter(site -> !wanted.contains(site))
                    .toList()
                    .forEach(this::stop);
            wanted.forEach(site -> running.computeIfAbsent(site, absent -> launch(site, factory)));
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "Could not list the bridge providers: {0}", e.toString());
        }
    }

    private static void forgetLapsedEvidence(KeycloakSessionFactory factory) {
        try {
            BridgeEvidence.forgetLapsed(factory, Instant.ofEpochMilli(Time.currentTimeMillis()));
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "Could not delete old evidence: {0}", e.toString());
        }
    }

    /** One query, whatever the number of realms: Keycloak's own API would load each of them. */
    private static Set<Bridge> configured(KeycloakSession session) {
        Set<Bridge> sites = new HashSet<>();
        List<IdentityProviderEntity> providers = session.getProvider(JpaConnectionProvider.class)
                .getEntityManager()
                .createQuery(
                        "select p from IdentityProviderEntity p where p.providerId = :id and p.enabled = true",
                        IdentityProviderEntity.class)
                .setParameter("id", BridgeProviderFactory.ID)
                .getResultList();
        for (IdentityProviderEntity provider : providers) {
            IdentityProviderModel model = new IdentityProviderModel();
            model.setConfig(new HashMap<>(provider.getConfig()));
            try {
                sites.add(new Bridge(new BridgeSettings(model).site(), provider.getRealmId()));
            } catch (IllegalArgumentException e) {
                // Its own sign-ons name the problem, and the other providers must keep working.
                LOG.log(Level.DEBUG, "Skipping the provider {0}: {1}", provider.getAlias(), e.getMessage());
            }
        }
        return sites;
    }

    /** On a thread of its own, so that an issuer that does not answer holds up no other. */
    private static CompletableFuture<RelyingParty> launch(Site site, KeycloakSessionFactory factory) {
        String fileName =
                Bytes.utf8(site.issuer() + " " + site.origin().value()).sha256().toBase64Url() + ".json";
        return CompletableFuture.supplyAsync(
                        () -> RelyingParty.builder(site.issuer(), site.origin().value())
                                .metadataFile(
                                        Path.of(System.getProperty("kc.home.dir", "."), "data", "cloakroom", fileName))
                                .nonceStore(new SingleUseNonceStore(factory))
                                .build(),
                        task -> thread(task).start())
                .whenComplete((party, failure) -> {
                    if (failure != null) {
                        LOG.log(Level.ERROR, "Could not start the bridge to " + site.issuer(), failure);
                    }
                });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // one that failed to start has nothing to close
    private void stop(Site site) {
        CompletableFuture<RelyingParty> party = running.remove(site);
        if (party != null) {
            party.thenAccept(RelyingParty::close);
        }
    }

    private static Thread thread(Runnable task) {
        Thread thread = new Thread(task, "cloakroom-bridge");
        thread.setDaemon(true);
        return thread;
    }
}
