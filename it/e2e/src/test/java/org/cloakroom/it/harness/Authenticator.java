package org.cloakroom.it.harness;

import java.util.List;
import java.util.Map;

/** Chromium's virtual authenticator. Like a real one, it keeps its secrets outside the browser's profile. */
public record Authenticator(Browser browser, String id) {
    public static Authenticator plugInto(Browser browser, boolean hasPrf) {
        browser.devTools("WebAuthn.enable", Map.of());
        Map<String, Object> options = Map.of(
                "protocol",
                "ctap2",
                "ctap2Version",
                "ctap2_1",
                "transport",
                "internal",
                "hasResidentKey",
                true,
                "hasUserVerification",
                true,
                "isUserVerified",
                true,
                "hasPrf",
                hasPrf);
        Map<String, Object> added = browser.devTools("WebAuthn.addVirtualAuthenticator", Map.of("options", options));
        return new Authenticator(browser, (String) added.get("authenticatorId"));
    }

    /** Makes it answer without vouching for the user. */
    public void skipVerification(boolean skip) {
        browser.devTools("WebAuthn.setResponseOverrideBits", Map.of("authenticatorId", id, "isBadUV", skip));
    }

    public List<String> passkeyNames() {
        return ofEachPasskey("userName");
    }

    /** These change whenever a passkey is used. */
    public List<String> signatureCounts() {
        return ofEachPasskey("signCount");
    }

    /** With their private keys. A virtual authenticator serves one tab, so this is how it is taken to the next. */
    public List<?> credentials() {
        return (List<?>) browser.devTools("WebAuthn.getCredentials", Map.of("authenticatorId", id))
                .get("credentials");
    }

    public void add(Object credential) {
        browser.devTools("WebAuthn.addCredential", Map.of("authenticatorId", id, "credential", credential));
    }

    public void unplug() {
        browser.devTools("WebAuthn.removeVirtualAuthenticator", Map.of("authenticatorId", id));
    }

    private List<String> ofEachPasskey(String property) {
        return credentials().stream()
                .map(passkey -> String.valueOf(((Map<?, ?>) passkey).get(property)))
                .toList();
    }
}
