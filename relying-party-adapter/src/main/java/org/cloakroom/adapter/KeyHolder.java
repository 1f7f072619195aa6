package org.cloakroom.adapter;

import com.nimbusds.jose.util.JSONObjectUtils;
import java.io.Serializable;
import java.security.Principal;
import java.text.ParseException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A user whom the realm has asserted, and who has proved that they hold the assertion's key. Only {@link HolderOfKey} makes one. */
public final class KeyHolder implements Principal, Serializable {
    private static final long serialVersionUID = 1;

    private final String issuer;
    private final String subject;
    private final @Nullable String device;
    private final String claimsJson;

    KeyHolder(String issuer, String subject, @Nullable String device, String claimsJson) {
        this.issuer = issuer;
        this.subject = subject;
        this.device = device;
        this.claimsJson = claimsJson;
    }

    public String issuer() {
        return issuer;
    }

    /** The ID token's {@code sub}, or the assertion's NameID. */
    public String subject() {
        return subject;
    }

    /** Names one device of the user until its password changes, the same at every site. Empty with the private option. */
    public Optional<String> device() {
        return Optional.ofNullable(device);
    }

    /** A copy of the ID token's claims as JSON values, or of the assertion's attributes, each a list of strings. */
    public Map<String, Object> claims() {
        try {
            return JSONObjectUtils.parse(claimsJson);
        } catch (ParseException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The {@link #subject}. */
    @Override
    public String getName() {
        return subject;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyHolder that && issuer.equals(that.issuer) && subject.equals(that.subject);
    }

    @Override
    public int hashCode() {
        return subject.hashCode();
    }

    @Override
    public String toString() {
        return "KeyHolder[redacted]";
    }
}
