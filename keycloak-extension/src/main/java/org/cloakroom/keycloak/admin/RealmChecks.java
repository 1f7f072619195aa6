package org.cloakroom.keycloak.admin;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.keycloak.realm.RealmIssuer;
import org.cloakroom.keycloak.realm.ServiceRow;
import org.cloakroom.keycloak.realm.WalletClient;
import org.keycloak.OAuth2Constants;
import org.keycloak.events.EventType;
import org.keycloak.models.ClientModel;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.RealmModel;
import org.keycloak.protocol.oidc.OIDCConfigAttributes;
import org.keycloak.protocol.oidc.utils.RedirectUtils;

/** Looks for what is misconfigured in the current realm. It changes nothing. */
final class RealmChecks {
    private static final Duration SHORT_PERIOD = Duration.ofHours(1);
    static final String ENABLE = "Run \"cloakroom realm enable\", or save the cloakroom key provider again.";

    private final KeycloakSession session;
    private final RealmModel realm;
    private final List<Finding> findings = new ArrayList<>();

    RealmChecks(KeycloakSession session) {
        this.session = session;
        this.realm = session.getContext().getRealm();
    }

    List<Finding> findings(Optional<RealmIssuer> enabled) {
        if (enabled.isEmpty()) {
            return List.of(whyNotEnabled());
        }
        checkAddress();
        checkWalletClient();
        checkPeriod(enabled.get());
        checkEvents();
        findings.addAll(new RevocationChecks(session).findings(enabled.get()));
        checkServices(enabled.get());
        findings.addAll(new EscrowChecks(session).findings(enabled.get()));
        findings.addAll(new AuditChecks(session).findings(enabled.get()));
        findings.addAll(new AttributeChecks(session).findings(enabled.get().configuredEntries()));
        return findings;
    }

    private Finding whyNotEnabled() {
        if (!realm.isEnabled()) {
            return Finding.error("realm_disabled", "The realm is disabled.", "Enable it in Realm settings.");
        }
        return Finding.error(
                "not_enabled",
                RealmIssuer.hasProvider(realm)
                        ? "The realm's cloakroom key provider is switched off."
                        : "The realm has no cloakroom key provider.",
                "Run \"cloakroom realm enable\".");
    }

    private void checkAddress() {
        String issuer = RealmIssuer.url(session);
        try {
            Origin.of(URI.create(issuer));
        } catch (MalformedException notSecure) {
            findings.add(Finding.error(
                    "not_https",
                    "The realm's address is " + issuer + ", and wallets and sites need HTTPS, or localhost.",
                    "Serve Keycloak over TLS, and set its --hostname or the realm's frontend URL to that address."));
        }
    }

    private void checkWalletClient() {
        ClientModel client = realm.getClientByClientId(WalletClient.CLIENT_ID);
        if (client == null) {
            clientProblem("is missing");
            return;
        }
        if (!client.isEnabled()) {
            clientProblem("is disabled");
        }
        if (!client.isPublicClient()
                || !client.isStandardFlowEnabled()
                || !OAuth2Constants.PKCE_METHOD_S256.equals(
                        client.getAttribute(OIDCConfigAttributes.PKCE_CODE_CHALLENGE_METHOD))) {
            clientProblem("is not a public client with the standard flow and PKCE");
        }
        String wallet = WalletClient.walletUrl(session).toString();
        if (!RedirectUtils.resolveValidRedirects(session, client.getRootUrl(), client.getRedirectUris())
                .equals(Set.of(wallet))) {
            clientProblem("must have " + wallet + " as its only redirect URI");
        }
        if (client.getProtocolMappersStream()
                .noneMatch(mapper -> WalletClient.TOKEN_MAPPER.equals(mapper.getProtocolMapper()))) {
            clientProblem("has lost its mapper " + WalletClient.TOKEN_MAPPER);
        }
    }

    private void clientProblem(String problem) {
        findings.add(
                Finding.error("wallet_client", "The client " + WalletClient.CLIENT_ID + " " + problem + ".", ENABLE));
    }

    private void checkPeriod(RealmIssuer issuer) {
        long seconds = issuer.schema().period().seconds();
        if (seconds < SHORT_PERIOD.toSeconds()) {
            findings.add(Finding.warning(
                    "short_period",
                    "The period is " + seconds + " seconds, so most sign-ons need a renewal, which Keycloak sees.",
                    "Set the period to a day or more."));
        }
    }

    private void checkServices(RealmIssuer issuer) {
        issuer.services().stream()
                .map(ServiceRow::draft)
                .filter(service -> !service.suits(issuer.schema()))
                .forEach(service -> findings.add(Finding.warning(
                        "service_not_listed",
                        "The service " + service.name()
                                + " is not listed: users can set what entitles to it, or its attributes wait for the next key.",
                        "Let only admins edit its plan and its end date in the user profile.")));
    }

    private void checkEvents() {
        List<String> types = realm.getEnabledEventTypesStream().toList();
        boolean stored =
                realm.isEventsEnabled() && (types.isEmpty() || types.contains(EventType.VERIFY_PROFILE_ERROR.name()));
        if (!stored && realm.getEventsListenersStream().findAny().isEmpty()) {
            findings.add(Finding.warning(
                    "no_events",
                    "The events that say why an attribute is absent are neither saved nor logged.",
                    "In Realm settings, under Events, add a listener or save user events of the type"
                            + " \"Verify profile error\"."));
        }
    }
}
