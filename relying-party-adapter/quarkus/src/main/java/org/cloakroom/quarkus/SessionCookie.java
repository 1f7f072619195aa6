package org.cloakroom.quarkus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.vertx.http.runtime.security.PersistentLoginManager;
import io.quarkus.vertx.http.runtime.security.PersistentLoginManager.RestoreResult;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.cloakroom.adapter.SignOnRefusedException;
import org.cloakroom.adapter.binding.BadSettingException;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.signon.Origin;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a session in the browser, encrypted and authenticated by what Quarkus uses for its own form login. A long one, as with
 * evidence for escrow, runs over into a second cookie. There is no third, because many proxies refuse 8 KiB of cookies.
 */
final class SessionCookie {
    static final String KEY_PROPERTY = "quarkus.http.auth.session.encryption-key";

    private static final Logger LOG = Logger.getLogger(SessionCookie.class);
    /** Static, so that sessions survive dev mode's reloads. */
    private static final String TEMPORARY_KEY = Randomness.secure().bytes(32).toBase64Url();

    private static final int MIN_KEY_LENGTH = 16;
    /** Encrypted and in Base64, this stays under the 4,096 bytes past which browsers silently drop a cookie. */
    private static final int MAX_PART_BYTES = 2900;

    /** Both cookies are under one key, and a user chooses much of the second, so it must never pass for the first. */
    private static final String FIRST = "1";

    private static final String OVERFLOW = "2";
    private static final int HEADER_LENGTH = headerOf("").length();

    private static final int RENEWALS_PER_IDLE_TIMEOUT = 30;
    private static final long UNTIL_THE_BROWSER_CLOSES = -1;

    private final String name;
    private final boolean secure;
    private final Duration lifetime;
    private final PersistentLoginManager logins;

    SessionCookie(Origin origin, @Nullable String key, Duration idleTimeout, Duration lifetime) {
        this.secure = origin.isSecure();
        this.name = secure ? "__Host-cloakroom-session" : "cloakroom-session";
        this.lifetime = positive("cloakroom.session.lifetime", lifetime);
        long idleMillis =
                positive("cloakroom.session.idle-timeout", idleTimeout).toMillis();
        // Under the bare key, a form login with a crafted user name, or another site's cookie, would pass for a
        // session.
        String ownKey = "cloakroom session " + origin.value() + " " + checked(key);
        // Lax, because the user returns from the wallet by a cross-site navigation.
        logins = new PersistentLoginManager(
                ownKey,
                name,
                idleMillis,
                idleMillis / RENEWALS_PER_IDLE_TIMEOUT,
                true,
                CookieSameSite.LAX.name(),
                "/",
                UNTIL_THE_BROWSER_CLOSES,
                null);
    }

    String name() {
        return name;
    }

    void save(Session session, RoutingContext context) throws SignOnRefusedException {
        String text = session.write();
        // The hash ties the second cookie to the first, or a user could bring somebody else's evidence.
        byte[] all = (headerOf(text) + text).getBytes(UTF_8);
        int split = Math.min(all.length, MAX_PART_BYTES);
        while (split < all.length && isInsideCharacter(all[split])) {
            split--;
        }
        if (all.length - split > MAX_PART_BYTES) {
            LOG.warn("A user's claims and roles do not fit the session cookie. Ask for fewer claims.");
            throw new SignOnRefusedException(
                    SignOnRefusedException.Reason.TOO_LARGE, "what was shared does not fit the site's session cookie");
        }
        logins.save(new String(all, 0, split, UTF_8), context, name, null, secure);
        if (split < all.length) {
            logins.save(
                    OVERFLOW + new String(all, split, all.length - split, UTF_8),
                    context,
                    overflowName(),
                    null,
                    secure);
        } else {
            clearOverflow(context);
        }
    }

    /** Empty if a cookie is missing, altered or too old. Otherwise it puts off the idle timeout. */
    Optional<Session> restore(RoutingContext context) {
        RestoreResult first = logins.restore(context);
        if (first == null || !first.getPrincipal().startsWith(FIRST)) {
            return Optional.empty();
        }
        RestoreResult overflow = logins.restore(context, overflowName());
        String all = first.getPrincipal()
                + (overflow == null ? "" : overflow.getPrincipal().substring(OVERFLOW.length()));
        Optional<Session> session = Optional.of(all.substring(HEADER_LENGTH))
                .filter(text -> all.startsWith(headerOf(text)))
                .flatMap(Session::read)
                .filter(found -> found.began().isAfter(Instant.now().minus(lifetime)));
        if (session.isPresent()) {
            logins.save(first.getPrincipal(), context, name, first, secure);
            if (overflow != null) {
                logins.save(overflow.getPrincipal(), context, overflowName(), overflow, secure);
            }
        }
        return session;
    }

    void clear(RoutingContext context) {
        remove(name, context);
        clearOverflow(context);
    }

    private void clearOverflow(RoutingContext context) {
        if (context.request().getCookie(overflowName()) != null) {
            remove(overflowName(), context);
        }
    }

    /** Browsers ignore the removal of a {@code __Host-} cookie unless it is secure, and Quarkus's own is not. */
    private void remove(String cookie, RoutingContext context) {
        context.response()
                .addCookie(
                        Cookie.cookie(cookie, "").setPath("/").setSecure(secure).setMaxAge(0));
    }

    private String overflowName() {
        return name + "-2";
    }

    private static boolean isInsideCharacter(byte utf8) {
        return (utf8 & 0xc0) == 0x80;
    }

    static String headerOf(String text) {
        return FIRST + Bytes.utf8(text).sha256().toBase64Url();
    }

    private static String checked(@Nullable String key) {
        if (key == null) {
            LOG.warnf("%s is not set, so a restart signs everybody out", KEY_PROPERTY);
            return TEMPORARY_KEY;
        }
        if (key.length() < MIN_KEY_LENGTH) {
            throw new BadSettingException(KEY_PROPERTY, "it needs at least 16 random characters");
        }
        return key;
    }

    private static Duration positive(String key, Duration duration) {
        if (duration.toMillis() <= 0) {
            throw new BadSettingException(key, "the duration must be positive");
        }
        return duration;
    }
}
