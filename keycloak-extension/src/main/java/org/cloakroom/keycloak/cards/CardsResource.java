package org.cloakroom.keycloak.cards;

import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HEAD;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.InputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.cloakroom.core.card.RevocationCode;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.keycloak.provider.AdminCalls;
import org.cloakroom.keycloak.realm.RealmIssuer;
import org.cloakroom.keycloak.storage.Transactions;
import org.keycloak.common.util.Time;
import org.keycloak.models.KeycloakSession;
import org.keycloak.services.resource.RealmResourceProvider;

/** The public routes of docs/protocol/cards.md. */
public final class CardsResource implements RealmResourceProvider {
    private static final String LOST = "lost";
    private static final int MAX_BODY_BYTES = 4096;
    private static final BulletinDownloads DOWNLOADS = new BulletinDownloads();

    private final KeycloakSession session;

    CardsResource(KeycloakSession session) {
        this.session = session;
    }

    @Override
    public Object getResource() {
        return this;
    }

    @Override
    public void close() {}

    @GET
    public Response bulletin() {
        Scheme scheme = Scheme.require(session);
        String authority = scheme.authority().verificationKey().encoded().toBase64Url();
        String bulletin = scheme.publisher().bulletin(new RevokedCards(scheme, Transactions.beside(session)), now());
        Map<String, Object> answer = versioned(Map.of("authority", authority, "bulletin", bulletin));
        StreamingOutput download = DOWNLOADS
                .admit(answer, bulletin.length(), now())
                .orElseThrow(() -> Refusal.BUSY.answer("too many bulletins are on their way; try again shortly"));
        return uncached(download);
    }

    /** Without this, a HEAD would take one of the downloads' places and never write. */
    @HEAD
    public Response head() {
        Scheme.require(session);
        return uncached(new byte[0]);
    }

    @GET
    @Path("terminals/{key}")
    public Response terminal(@PathParam("key") String key) {
        Publisher.Listing listing = Scheme.require(session)
                .publisher()
                .listing(key, now())
                .orElseThrow(() -> Refusal.UNKNOWN_TERMINAL.answer("the realm lists no terminal with that key"));
        return json(Map.of("name", listing.name(), "certificates", listing.certificates()));
    }

    @POST
    @Path("revocations")
    public Response revoke(InputStream body) {
        Revocation revocation = new Revocation(session, Scheme.require(session));
        RevocationCode code =
                AdminCalls.withJson(body, MAX_BODY_BYTES, request -> RevocationCode.parse(request.text("code")));
        return switch (revocation.revoke(code, now())) {
            case REVOKED -> json(Map.of());
            case UNKNOWN -> throw Refusal.UNKNOWN_CARD.answer("no card of this realm has that code");
            case LIST_FULL ->
                throw Refusal.LIST_FULL.answer(
                        "the list of revoked cards is full, so this one works until it runs out");
        };
    }

    @GET
    @Path(LOST)
    public Response lostCardForm() {
        return new LostCardPage(session).form();
    }

    @POST
    @Path(LOST)
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    public Response lostCardAnswer() {
        return new LostCardPage(session).answer();
    }

    static String lostCardPage(KeycloakSession session) {
        return RealmIssuer.url(session) + "/" + CardKeyFactory.ID + "/" + LOST;
    }

    static Instant now() {
        return Instant.ofEpochMilli(Time.currentTimeMillis());
    }

    static Response json(Map<String, ?> members) {
        return uncached(versioned(members));
    }

    private static Map<String, Object> versioned(Map<String, ?> members) {
        Map<String, Object> body = new LinkedHashMap<>(Map.of("version", Encoder.VERSION));
        body.putAll(members);
        return body;
    }

    private static Response uncached(Object body) {
        return Response.ok(body, MediaType.APPLICATION_JSON_TYPE)
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .build();
    }
}
