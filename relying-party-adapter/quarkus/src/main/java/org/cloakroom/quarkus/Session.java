package org.cloakroom.quarkus;

import com.nimbusds.jose.util.JSONObjectUtils;
import io.quarkus.security.identity.request.BaseAuthenticationRequest;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloakroom.adapter.CloakroomPrincipal;
import org.cloakroom.adapter.PrincipalFormat;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;

/** What the session cookie holds. As an authentication request, it lets the app's augmentors see the identity. */
final class Session extends BaseAuthenticationRequest {
    private static final long VERSION = 1;

    private final CloakroomPrincipal user;
    private final Set<String> roles;
    private final Instant began;

    Session(CloakroomPrincipal user, Set<String> roles, Instant began) {
        this.user = user;
        this.roles = roles;
        this.began = began;
    }

    /** Empty for a session that another version wrote, whose user signs in again. */
    static Optional<Session> read(String text) {
        try {
            Map<String, Object> json = JSONObjectUtils.parse(text);
            JsonObject fields = new JsonObject(json);
            fields.number("version", VERSION, VERSION);
            Map<String, Object> user = JSONObjectUtils.getJSONObject(json, "user");
            MalformedException.unless(user != null, "a session has no user");
            return Optional.of(new Session(
                    PrincipalFormat.read(user),
                    Set.copyOf(fields.texts("roles", Integer.MAX_VALUE)),
                    fields.time("began")));
        } catch (ParseException | MalformedException unreadable) {
            return Optional.empty();
        }
    }

    String write() {
        return JSONObjectUtils.toJSONString(Map.ofEntries(
                Map.entry("version", VERSION),
                Map.entry("user", PrincipalFormat.write(user)),
                Map.entry("roles", List.copyOf(roles)),
                Map.entry("began", began.getEpochSecond())));
    }

    CloakroomPrincipal user() {
        return user;
    }

    Set<String> roles() {
        return roles;
    }

    Instant began() {
        return began;
    }
}
