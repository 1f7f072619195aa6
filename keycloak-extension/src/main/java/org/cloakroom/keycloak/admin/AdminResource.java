package org.cloakroom.keycloak.admin;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.ForbiddenException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.credential.Attribute;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.keycloak.attributes.Entry;
import org.cloakroom.keycloak.attributes.Reading;
import org.cloakroom.keycloak.attributes.UserValues;
import org.cloakroom.keycloak.audit.AuditAdminResource;
import org.cloakroom.keycloak.bridge.BridgeCasesResource;
import org.cloakroom.keycloak.cards.CardsAdminResource;
import org.cloakroom.keycloak.committee.Committees;
import org.cloakroom.keycloak.escrow.EscrowAdminResource;
import org.cloakroom.keycloak.holders.HolderStore;
import org.cloakroom.keycloak.provider.AdminCalls;
import org.cloakroom.keycloak.realm.AuditSettings;
import org.cloakroom.keycloak.realm.RealmIssuer;
import org.cloakroom.keycloak.realm.Timing;
import org.cloakroom.keycloak.realm.WalletClient;
import org.cloakroom.keycloak.storage.Transactions;
import org.cloakroom.keycloak.subscription.Services;
import org.keycloak.events.admin.OperationType;
import org.keycloak.events.admin.ResourceType;
import org.keycloak.models.KeycloakSession;
import org.keycloak.models.UserModel;
import org.keycloak.services.ErrorResponse;
import org.keycloak.services.resources.admin.AdminEventBuilder;
import org.keycloak.services.resources.admin.fgap.AdminPermissionEvaluator;

/** The admin routes of docs/realm.md. Keycloak lets any user's token in, so each begins with its permission. */
@Produces(MediaType.APPLICATION_JSON)
public final class AdminResource {
    private final KeycloakSession session;
    private final AdminPermissionEvaluator auth;
    private final AdminEventBuilder adminEvent;

    AdminResource(KeycloakSession session, AdminPermissionEvaluator auth, AdminEventBuilder adminEvent) {
        this.session = session;
        this.auth = auth;
        this.adminEvent = adminEvent;
    }

    @GET
    public Map<String, Object> status() {
        auth.realm().requireViewRealm();
        Optional<RealmIssuer> enabled = RealmIssuer.of(session);
        Map<String, Object> status = new LinkedHashMap<>();
        status.put("version", Encoder.VERSION);
        status.put("enabled", enabled.isPresent());
        status.put("issuer", RealmIssuer.url(session));
        enabled.ifPresent(issuer -> {
            status.put("wallet", WalletClient.walletUrl(session).toString());
            status.put("key", issuer.key().publicKey().id().bytes().toBase64Url());
            issuer.nextKeySignsAt().ifPresent(time -> status.put("nextKeySignsAt", time.toString()));
            issuer.oldKeyExpiresAt().ifPresent(time -> status.put("oldKeyExpiresAt", time.toString()));
            status.put(
                    "attributes",
                    issuer.schema().attributes().stream()
                            .map(AdminResource::summary)
                            .toList());
            issuer.audit().ifPresent(audit -> status.put("audit", summary(audit, issuer)));
        });
        status.put("findings", new RealmChecks(session).findings(enabled));
        return status;
    }

    /** Which attributes would be absent for a user. It shows no value, because the profile may hide some from admins. */
    @GET
    @Path("users/{id}")
    public Map<String, Object> absences(@PathParam("id") String id) {
        auth.realm().requireViewRealm();
        UserValues values = new UserValues(session, viewableUser(id));
        List<Map<String, String>> absent = new ArrayList<>();
        for (Entry entry : AdminCalls.issuer(session).configuredEntries()) {
            if (values.read(entry) instanceof Reading.Absent why) {
                absent.add(Map.of(
                        "attribute",
                        entry.name(),
                        "code",
                        why.code(),
                        "problem",
                        why.explanation(),
                        "cure",
                        why.cure()));
            }
        }
        return Map.of("version", Encoder.VERSION, "absent", absent);
    }

    @POST
    @Path("rotate")
    public void rotate(
            @QueryParam("when") @DefaultValue("next-period") String when,
            @QueryParam("keys") @DefaultValue("signing") String keys) {
        auth.realm().requireManageRealm();
        try {
            RealmIssuer issuer = AdminCalls.issuer(session);
            Timing timing = Timing.parse(when, "when");
            if (!keys.equals("signing")) {
                MalformedException.unless(keys.equals("all"), "keys must be signing or all");
                MalformedException.unless(timing == Timing.IMMEDIATE, "keys=all needs when=immediate");
                // These commit first, so a node that sees the new signing key also finds them.
                Transactions realm = Transactions.beside(session);
                new Services(realm, issuer).replacePassSecret();
                new Committees(realm, issuer.realmId()).replaceOpeningSecret();
            }
            issuer.rotate(timing);
        } catch (MalformedException e) {
            throw ErrorResponse.error(e.getMessage(), Response.Status.BAD_REQUEST);
        }
        adminEvent
                .operation(OperationType.ACTION)
                .resource(ResourceType.COMPONENT)
                .resourcePath(session.getContext().getUri())
                .representation(Map.of("when", when, "keys", keys))
                .success();
    }

    /** For a user whose secret a thief has just replaced. */
    @POST
    @Path("users/{id}/waive-replacement-limit")
    public void waiveReplacementLimit(@PathParam("id") String id) {
        UserModel user = viewableUser(id);
        auth.users().requireManage(user);
        HolderStore.of(
                        Transactions.beside(session),
                        AdminCalls.issuer(session).schema().realm(),
                        user)
                .update(holder -> holder.pinned()
                        .map(secret -> holder.withSecret(secret.withWaitWaived()))
                        .orElse(holder));
        adminEvent
                .operation(OperationType.ACTION)
                .resource(ResourceType.USER)
                .resourcePath(session.getContext().getUri())
                .success();
    }

    @Path("escrow")
    public EscrowAdminResource escrow() {
        return new EscrowAdminResource(session, auth, adminEvent);
    }

    @Path("audit")
    public AuditAdminResource audit() {
        return new AuditAdminResource(session, auth.adminAuth(), adminEvent);
    }

    @Path("cards")
    public CardsAdminResource cards() {
        return new CardsAdminResource(session, auth, adminEvent);
    }

    @Path("bridge/cases")
    public BridgeCasesResource bridgeCases() {
        return new BridgeCasesResource(session, auth, adminEvent);
    }

    private UserModel viewableUser(String id) {
        UserModel user = session.users().getUserById(session.getContext().getRealm(), id);
        if (user == null) {
            // As in Keycloak's own routes, only those who may list users learn which ids exist.
            throw auth.users().canQuery() ? new NotFoundException("User not found") : new ForbiddenException();
        }
        auth.users().requireView(user);
        return user;
    }

    private Map<String, Object> summary(AuditSettings audit, RealmIssuer issuer) {
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("log", audit.log().value());
        summary.put("logKey", audit.logKey().encode().toBase64Url());
        audit.auditors()
                .flatMap(new Committees(Transactions.beside(session), issuer.realmId())::auditors)
                .ifPresent(
                        committee -> summary.put("auditors", committee.listing().toJson()));
        issuer.tagRetention().ifPresent(retention -> summary.put("retention", retention.toSeconds()));
        return summary;
    }

    private static Map<String, Object> summary(Attribute attribute) {
        return Map.of(
                "name",
                attribute.name(),
                "type",
                attribute.type().wireName(),
                "selfAsserted",
                attribute.selfAsserted());
    }
}
