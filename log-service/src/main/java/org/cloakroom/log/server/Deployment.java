package org.cloakroom.log.server;

import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.runtime.configuration.DurationConverter;
import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.common.net.Inet;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.log.backup.Backup;
import org.cloakroom.log.backup.BackupFailure;
import org.cloakroom.log.http.AddressRanges;
import org.cloakroom.log.http.ClientAddress;
import org.cloakroom.log.state.Limit;
import org.cloakroom.log.state.Rules;
import org.eclipse.microprofile.config.Config;

/** The settings, checked. The log does not start with any that would expose its users. */
record Deployment(URI publicUrl, URI issuerKeys, Rules rules, ClientAddress addresses, AddressRanges metricsClients) {
    private static final String PREFIX = "cloakroom.log.";
    private static final Pattern LIMIT = Pattern.compile("([0-9]{1,9})/([0-9]{1,8}[smhd])");
    /** The share of the heap for preparations of one-time codes that are under way. */
    private static final int PREPARATION_SHARE = 4;

    static Deployment of(Settings settings, Config config, Optional<String> backupPassphrase) {
        String host = config.getValue("quarkus.http.host", String.class);
        boolean tlsOnly = config.getOptionalValue("quarkus.http.insecure-requests", String.class)
                .filter("disabled"::equalsIgnoreCase)
                .isPresent();
        List<String> proxies = settings.trustedProxies().orElse(List.of());
        if (!isLoopback(host) && !tlsOnly && proxies.isEmpty()) {
            throw new ConfigurationException("The log would serve plain HTTP to other machines. Give it --certificate"
                    + " and --key, or name the proxy that ends TLS in " + PREFIX + "trusted-proxies.");
        }
        if (!isLoopback(host) && settings.publicUrl().isEmpty()) {
            throw new ConfigurationException("Give --public-url: the address at which vaults reach the log.");
        }
        String local = tlsOnly
                ? "https://localhost:" + config.getValue("quarkus.http.ssl-port", String.class)
                : "http://localhost:" + config.getValue("quarkus.http.port", String.class);
        URI publicUrl =
                checked("public-url", () -> secureUrl(settings.publicUrl().orElse(local)));
        settings.vaultIssuer().ifPresent(issuer -> checked("issuer", () -> issuer(issuer, publicUrl)));
        checkAudit(settings, publicUrl);
        if (!settings.extensions().stream().allMatch(id -> id.matches("[a-p]{32}"))) {
            throw new ConfigurationException(
                    PREFIX + "extensions takes ids of 32 letters from a to p, with only commas between.");
        }
        String keys = settings.issuerKeys()
                .orElse(settings.vaultIssuer().orElse(Settings.DEMO_ISSUER) + "/protocol/openid-connect/certs");
        checkBackups(settings.backup(), backupPassphrase);
        return new Deployment(
                publicUrl,
                checked("issuer-keys", () -> secureUrl(keys)),
                rules(settings),
                new ClientAddress(checked("trusted-proxies", () -> AddressRanges.of(proxies))),
                checked("metrics-clients", () -> AddressRanges.of(settings.metricsClients())));
    }

    private static Rules rules(Settings settings) {
        Settings.Quota quota = settings.quota();
        List<Limit> policy = checked(
                "default-policy",
                () -> settings.defaultPolicy().orElse(List.of()).stream()
                        .map(Deployment::limit)
                        .toList());
        try {
            return new Rules(
                    settings.objectionPeriod(),
                    settings.retentionDays(),
                    policy,
                    new Rules.Quotas(
                            quota.devices(),
                            quota.batchesPerDevice(),
                            quota.journal().asLongValue(),
                            quota.journalPerDevice().asLongValue(),
                            quota.recordsPerDay(),
                            quota.idsPerDay(),
                            quota.workPerMinute(),
                            quota.openRequestsPerMinute(),
                            quota.concurrentProofs().orElse(Runtime.getRuntime().availableProcessors()),
                            quota.signOnsPerCredential(),
                            quota.preparationsPerMinute(),
                            quota.preparationMemory()
                                    .map(MemorySize::asLongValue)
                                    .orElse(Runtime.getRuntime().maxMemory() / PREPARATION_SHARE)));
        } catch (MalformedException unfit) {
            throw new ConfigurationException("The log's settings are refused: " + unfit.getMessage() + ".");
        }
    }

    private static void checkBackups(Settings.Backups backups, Optional<String> passphrase) {
        if (backups.folder().isPresent()) {
            if (backups.kept() < 1 || backups.every().toSeconds() < 1) {
                throw new ConfigurationException(PREFIX + "backup.kept and backup.every must be positive.");
            }
            try {
                Backup.checkPassphrase(passphrase.orElseThrow(
                        () -> new BackupFailure("Backups need " + LogCommand.PASSPHRASE_VARIABLE + ".")));
            } catch (BackupFailure unfit) {
                throw new ConfigurationException(unfit.getMessage());
            }
        }
    }

    private static void checkAudit(Settings settings, URI publicUrl) {
        settings.auditedIssuers().forEach(issuer -> checked("audit.issuers", () -> issuer(issuer, publicUrl)));
        if (settings.audit().refreshEvery().toSeconds() < 1) {
            throw new ConfigurationException(PREFIX + "audit.refresh-every must be at least a second.");
        }
    }

    private static Limit limit(String text) {
        Matcher parts = LIMIT.matcher(text.strip());
        MalformedException.unless(parts.matches(), "a limit must read like 100/1h, with s, m, h or d");
        long seconds = DurationConverter.parseDuration(parts.group(2)).toSeconds();
        return new Limit(Integer.parseInt(parts.group(1)), (int) Math.min(seconds, Integer.MAX_VALUE));
    }

    private static URI issuer(String text, URI publicUrl) {
        URI issuer = secureUrl(text);
        MalformedException.unless(!text.endsWith("/"), "Keycloak's issuer has no slash at its end");
        MalformedException.unless(
                !isLoopback(issuer.getHost()) || isLoopback(publicUrl.getHost()),
                "users of a public log cannot log in at an issuer on its own machine. Give --issuer");
        return issuer;
    }

    private static URI secureUrl(String text) {
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException malformed) {
            throw new MalformedException("it is no URL");
        }
        MalformedException.unless(
                text.matches("https?://[^?#@]+") && url.getHost() != null, "it must read like https://host/path");
        MalformedException.unless(
                url.getScheme().equals("https") || isLoopback(url.getHost()), "it must be HTTPS, or on this machine");
        return url;
    }

    private static boolean isLoopback(String host) {
        InetAddress literal = Inet.parseInetAddress(host);
        return literal == null ? host.equals("localhost") || host.endsWith(".localhost") : literal.isLoopbackAddress();
    }

    private static <T> T checked(String setting, Supplier<T> value) {
        try {
            return value.get();
        } catch (MalformedException unfit) {
            throw new ConfigurationException(PREFIX + setting + " is refused: " + unfit.getMessage() + ".");
        }
    }
}
