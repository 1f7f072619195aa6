package org.cloakroom.keycloak.subscription;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.receipt.AuditDemand;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.core.subscription.Admission;
import org.cloakroom.core.subscription.SeatServer;
import org.cloakroom.core.subscription.TokenStore;
import org.cloakroom.keycloak.audit.Terms;
import org.cloakroom.keycloak.realm.RealmIssuer;
import org.cloakroom.keycloak.storage.Transactions;
import org.keycloak.common.util.Time;
import org.keycloak.models.KeycloakSession;

/** The authentication server's routes of docs/protocol/subscriptions.md. They read no cookie and no token, and raise no event. */
public final class SeatsResource {
    private interface Step {
        Admission take(ServiceDesk desk, Bytes message, TokenStore store);
    }

    private final KeycloakSession session;
    private final RealmIssuer issuer;
    private final ServiceDesks desks;
    private final Supplier<Optional<Bytes>> lists;
    private final Instant now = Instant.ofEpochMilli(Time.currentTimeMillis());

    public SeatsResource(
            KeycloakSession session, RealmIssuer issuer, ServiceDesks desks, Supplier<Optional<Bytes>> lists) {
        this.session = session;
        this.issuer = issuer;
        this.desks = desks;
        this.lists = lists;
    }

    @POST
    @Path("{service}/login")
    public Response login(@PathParam("service") String name, InputStream body) throws IOException {
        return answer(
                name,
                body,
                (desk, message, store) -> desk.server()
                        .login(message, desk.verifier(issuer.publishedKeys(), lists.get(), auditDemand()), store, now));
    }

    @POST
    @Path("{service}/re-up")
    public Response reUp(@PathParam("service") String name, InputStream body) throws IOException {
        return answer(name, body, (desk, message, store) -> desk.server().reUp(message, store, now));
    }

    private Optional<AuditDemand> auditDemand() {
        return Terms.of(Transactions.beside(session), issuer).map(AuditTerms::demand);
    }

    private Response answer(String name, InputStream body, Step step) throws IOException {
        session.getContext().getHttpResponse().setHeader("Access-Control-Allow-Origin", "*");
        Bytes message = Bytes.of(body.readNBytes(SeatServer.MAX_MESSAGE_BYTES + 1));
        if (message.length() > SeatServer.MAX_MESSAGE_BYTES) {
            return refuse(new Admission.Refused(Admission.Reason.MALFORMED));
        }
        Transactions realm = Transactions.beside(session);
        ServiceDesk desk = desks.of(name, new Services(realm, issuer)).orElse(null);
        if (desk == null) {
            return refuse(new Admission.Refused(Admission.Reason.UNKNOWN_SERVICE));
        }
        // Tokens differ between services, so they can share a store.
        Admission admission =
                step.take(desk, message, new ClusterTokens(session.singleUseObjects(), realm.realmId(), now));
        return admission instanceof Admission.Pass pass
                ? Response.ok(desk.sign(pass).toArray(), MediaType.APPLICATION_OCTET_STREAM_TYPE)
                        .header(HttpHeaders.CACHE_CONTROL, "no-store")
                        .build()
                : refuse((Admission.Refused) admission);
    }

    private Response refuse(Admission.Refused refused) {
        return Response.status(refused.reason().httpStatus())
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(refused.json(now))
                .build();
    }
}
