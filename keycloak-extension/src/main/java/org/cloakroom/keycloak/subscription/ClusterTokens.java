package org.cloakroom.keycloak.subscription;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.subscription.TokenStore;
import org.keycloak.models.SingleUseObjectProvider;

/**
 * A service's tokens, where Keycloak keeps its authorisation codes: in Infinispan, with a copy on a second node.
 *
 * @param scope names the realm, since all realms share those objects
 */
record ClusterTokens(SingleUseObjectProvider objects, String scope, Instant now) implements TokenStore {
    private static final String SESSION = "session";
    private static final String LOGIN = "login";
    private static final String CHAIN_END = "chainEnd";

    /** Only the claim is atomic, and it cannot carry the holder. If that is lost, the seat stays taken and cannot be re-upped. */
    @Override
    public boolean claim(long epoch, Bytes token, Holder holder, Instant forgetAt) {
        long seconds = Duration.between(now, forgetAt).toSeconds() + 1;
        if (!objects.putIfAbsent(key(epoch, token) + ".claimed", seconds)) {
            return false;
        }
        objects.put(
                key(epoch, token),
                seconds,
                Map.of(
                        SESSION,
                        holder.session().toBase64Url(),
                        LOGIN,
                        holder.login().toBase64Url(),
                        CHAIN_END,
                        String.valueOf(holder.chainEnd().getEpochSecond())));
        return true;
    }

    @Override
    public Optional<Holder> holderOf(long epoch, Bytes token) {
        return Optional.ofNullable(objects.get(key(epoch, token)))
                .map(note -> new Holder(
                        Bytes.fromBase64Url(note.getOrDefault(SESSION, "")),
                        Bytes.fromBase64Url(note.getOrDefault(LOGIN, "")),
                        Instant.ofEpochSecond(Long.parseLong(note.getOrDefault(CHAIN_END, "0")))));
    }

    private String key(long epoch, Bytes token) {
        return "cloakroom.seat." + scope + "." + epoch + "." + token.toBase64Url();
    }
}
