package org.cloakroom.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.cloakroom.adapter.Attempts.Start;
import org.cloakroom.adapter.SignOnRefusedException.Reason;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.holderofkey.Names;
import org.cloakroom.core.signon.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Signs users in by OIDC or SAML, and takes an assertion only from the browser that holds its key. Free of any web
 * framework, and thread-safe. A Servlet app hands it to {@code HolderOfKeyFilter}.
 */
public final class HolderOfKey {
    /** Link here to sign in. Takes the optional parameter {@code return_to}. */
    public static final String SIGN_IN_PATH = "/cloakroom/holder-of-key/sign-in";

    /** The client's redirect URI, or its assertion consumer service. */
    public static final String CALLBACK_PATH = "/cloakroom/holder-of-key/callback";

    static final String FINISH_PATH = "/cloakroom/holder-of-key/finish";

    private static final String ASSERTED = "asserted";
    private static final String POSSESSED = "possessed";

    private record Stage(Start start, HolderOfKeyAssertion assertion) {}

    private final String issuer;
    private final Origin origin;
    private final String clientId;
    private final Attempts attempts;
    private final HolderOfKeyProtocol protocol;
    private final HolderOfKeyBodies bodies = new HolderOfKeyBodies();

    private HolderOfKey(Builder builder) {
        issuer = builder.issuer;
        origin = builder.origin;
        clientId = builder.clientId;
        NonceStore store = Objects.requireNonNullElseGet(
                builder.nonceStore, () -> new InMemoryNonceStore(builder.clock, InMemoryNonceStore.DEFAULT_CAPACITY));
        // No URL has a space, so neither another client nor private sign-on can reach these records in a shared store.
        attempts = new Attempts(store, builder.clock, builder.requestLifetime, issuer + " " + clientId, origin);
        HolderOfKeyRealm realm = new HolderOfKeyRealm(issuer);
        protocol = builder.isSaml
                ? new HolderOfKeySaml(realm, clientId, attempts, builder.clock)
                : new HolderOfKeyOidc(realm, clientId, builder.clientSecret, attempts);
    }

    /**
     * @param issuer the realm's issuer URL, such as {@code https://id.example/realms/staff}
     * @param origin this site's public origin, such as {@code https://payroll.example}
     * @param clientSecret null for a public client
     * @throws IllegalArgumentException unless both URLs use HTTPS or are on localhost
     */
    public static Builder oidc(String issuer, String origin, String clientId, @Nullable String clientSecret) {
        return new Builder(false, issuer, origin, clientId, clientSecret);
    }

    /** Like {@link #oidc}. The client's id is the site's entity id. */
    public static Builder saml(String issuer, String origin, String clientId) {
        return new Builder(true, issuer, origin, clientId, null);
    }

    /**
     * Empty if the request is the app's own. It may block on the nonce store and on the issuer. The routes that it answers
     * must be exempt from the app's CSRF checks, and their bodies unread.
     *
     * @param signIn called, before this returns, when a login is complete: keep the user in the session, under a new session id
     */
    public Optional<Reply> handle(WebRequest request, Consumer<KeyHolder> signIn) throws IOException {
        try {
            return switch (request.method() + " " + request.path()) {
                case "GET " + SIGN_IN_PATH -> Optional.of(begin(request));
                case "GET " + CALLBACK_PATH, "POST " + CALLBACK_PATH -> Optional.of(callback(request));
                case "GET " + FINISH_PATH -> Optional.of(finish(request, signIn));
                default -> Optional.empty();
            };
        } catch (SignOnRefusedException refusal) {
            return Optional.of(Reply.refused(refusal, new Pages(request).refusal(refusal)));
        }
    }

    private Reply begin(WebRequest request) throws SignOnRefusedException {
        BrowserCookie cookie =
                new BrowserCookie(origin, attempts.longestLifetime().plus(Attempts.CODE_LIFETIME), cookie(request));
        String returnTo = WebInput.localPath(request.parameter("return_to").orElse(request.basePath() + "/"));
        Start start = new Start(cookie.hash(), "", returnTo, Bytes.EMPTY);
        return Reply.found(cookie.redirectTo(protocol.begin(start, callbackUrl(request))));
    }

    /** The proof of possession comes to the same address as the assertion, since the realm has validated no other. */
    private Reply callback(WebRequest request) throws IOException, SignOnRefusedException {
        try {
            return bodies.withForm(
                    request,
                    form -> form.field("possession").isPresent()
                            ? takePossession(request, form)
                            : takeAssertion(request, form));
        } catch (MalformedException e) {
            throw new SignOnRefusedException(Reason.MALFORMED, String.valueOf(e.getMessage()));
        }
    }

    private Reply takeAssertion(WebRequest request, HolderOfKeyForm form) throws SignOnRefusedException {
        Attempts.Redirected attempt =
                attempts.takeRedirected(protocol.state(request, form)).orElseThrow(Attempts::unknown);
        // A cross-site POST brings no cookie, and is held to it only at the last step.
        if (request.method().equals("GET")) {
            attempt.start().requireBrowser(cookie(request));
        }
        HolderOfKeyAssertion assertion = protocol.verify(attempt, request, form, callbackUrl(request));
        attempts.putBriefly(ASSERTED, attempt.nonce(), attempt.start(), assertion::writeTo);
        String page = issuer + "/" + Names.RESOURCE + "/" + Names.PRESENT;
        return Reply.seeOther(page + "?client_id=" + URLEncoder.encode(clientId, UTF_8) + "#" + attempt.nonce(), null);
    }

    private Reply takePossession(WebRequest request, HolderOfKeyForm form) throws SignOnRefusedException {
        String challenge = form.field("challenge").orElse("");
        Bytes proof = Bytes.fromBase64Url(form.field("possession").orElseThrow());
        Stage asserted = take(ASSERTED, challenge);
        if (!asserted.assertion().confirmation().isPossessed(clientId, challenge, proof)) {
            throw new SignOnRefusedException(
                    Reason.NOT_HOLDER, "the proof of possession is not for this assertion, site and login");
        }
        String code = Attempts.newToken();
        attempts.putBriefly(POSSESSED, code, asserted.start(), asserted.assertion()::writeTo);
        return Reply.seeOther(request.basePath() + FINISH_PATH + "?code=" + code, null);
    }

    private Reply finish(WebRequest request, Consumer<KeyHolder> signIn) throws SignOnRefusedException {
        Stage possessed = take(POSSESSED, request.parameter("code").orElse(""));
        possessed.start().requireBrowser(cookie(request));
        signIn.accept(possessed.assertion().holder(issuer));
        return Reply.seeOther(possessed.start().returnTo(), null);
    }

    private Stage take(String stage, String secret) throws SignOnRefusedException {
        return attempts.take(stage, secret, (start, in) -> new Stage(start, HolderOfKeyAssertion.read(in)))
                .orElseThrow(Attempts::unknown);
    }

    private @Nullable String cookie(WebRequest request) {
        return request.cookie(BrowserCookie.name(origin)).orElse(null);
    }

    private URI callbackUrl(WebRequest request) {
        return URI.create(origin.value() + request.basePath() + CALLBACK_PATH);
    }

    public static final class Builder {
        private final boolean isSaml;
        private final String issuer;
        private final Origin origin;
        private final String clientId;
        private final @Nullable String clientSecret;
        private Duration requestLifetime = Duration.ofMinutes(15);
        private Clock clock = Clock.systemUTC();
        private @Nullable NonceStore nonceStore;

        private Builder(boolean isSaml, String issuer, String origin, String clientId, @Nullable String clientSecret) {
            if (clientId.isBlank()) {
                throw new IllegalArgumentException("the client id is blank");
            }
            this.isSaml = isSaml;
            this.issuer = Arguments.checkedIssuer(issuer);
            this.origin = Arguments.checkedOrigin(origin);
            this.clientId = clientId;
            this.clientSecret = clientSecret;
        }

        /** How long a user has to log in at the realm. The default is 15 minutes. */
        public Builder requestLifetime(Duration lifetime) {
            this.requestLifetime = Arguments.positive(lifetime);
            return this;
        }

        /** The default keeps up to 100,000 logins in progress, and 64 MiB, in memory, which suits one node. */
        public Builder nonceStore(NonceStore store) {
            this.nonceStore = store;
            return this;
        }

        Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /** Makes no request: the realm's keys are fetched when a login first needs them. */
        public HolderOfKey build() {
            return new HolderOfKey(this);
        }
    }
}
