package org.cloakroom.adapter;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.jspecify.annotations.Nullable;

/** What to send in answer to a request that {@link SignOnRoutes} or {@link HolderOfKey} handles. */
public final class Reply {
    private final int status;
    private final Map<String, String> headers;
    private final Bytes body;
    private final @Nullable CloakroomPrincipal signedIn;
    private final @Nullable SignOnRefusedException refusal;

    private Reply(
            int status,
            Map<String, String> headers,
            Bytes body,
            @Nullable CloakroomPrincipal signedIn,
            @Nullable SignOnRefusedException refusal) {
        this.status = status;
        this.headers = Map.copyOf(headers);
        this.body = body;
        this.signedIn = signedIn;
        this.refusal = refusal;
    }

    static Reply found(Map<String, String> headers) {
        return new Reply(302, headers, Bytes.EMPTY, null, null);
    }

    static Reply seeOther(String location, @Nullable CloakroomPrincipal signedIn) {
        return new Reply(303, Map.of("Location", location, "Cache-Control", "no-store"), Bytes.EMPTY, signedIn, null);
    }

    /** Without a referrer, which would name the site to the wallet's host. */
    static Reply toWallet(String location) {
        return found(Map.of("Location", location, "Referrer-Policy", "no-referrer", "Cache-Control", "no-store"));
    }

    static Reply content(String type, Bytes body) {
        return new Reply(200, Map.of("Content-Type", type, "Cache-Control", "no-store"), body, null, null);
    }

    static Reply revocationLists(Bytes lists) {
        return new Reply(200, RelyingParty.REVOCATIONS_HEADERS, lists, null, null);
    }

    /** For a wallet on any origin to read. */
    static Reply forWallet(int status, String type, Bytes body) {
        return new Reply(
                status,
                Map.of("Content-Type", type, "Cache-Control", "no-store", "Access-Control-Allow-Origin", "*"),
                body,
                null,
                null);
    }

    Reply with(String header, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(header, value);
        return new Reply(status, all, body, signedIn, refusal);
    }

    static Reply page(String html) {
        return new Reply(200, Pages.HEADERS, Bytes.utf8(html), null, null);
    }

    static Reply refused(SignOnRefusedException refusal, String html) {
        Map<String, String> headers = new HashMap<>(Pages.HEADERS);
        headers.put("Cloakroom-Refusal", refusal.reason().name());
        return new Reply(refusal.reason().httpStatus(), headers, Bytes.utf8(html), null, refusal);
    }

    public int status() {
        return status;
    }

    /** Add {@code Set-Cookie} to the app's own cookies; every other header replaces the app's. */
    public Map<String, String> headers() {
        return headers;
    }

    /** Empty for a redirect. */
    public byte[] body() {
        return body.toArray();
    }

    /** Present when {@link SignOnRoutes} has just completed a sign-on: keep it in the session, under a new session id. */
    public Optional<CloakroomPrincipal> signedIn() {
        return Optional.ofNullable(signedIn);
    }

    /** Present when the body is the built-in page for a refusal, which the app may replace. */
    public Optional<SignOnRefusedException> refusal() {
        return Optional.ofNullable(refusal);
    }
}
