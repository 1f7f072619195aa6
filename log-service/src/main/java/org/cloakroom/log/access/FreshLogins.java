package org.cloakroom.log.access;

import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;
import org.cloakroom.log.state.LogKey;

/** Turns what a client shows into a {@link FreshLogin}. */
public final class FreshLogins {
    private final IdTokens tokens;
    private final LogKey logKey;
    private final WebAuthn webAuthn;
    private final Throttle openRoutes;

    public FreshLogins(IdTokens tokens, LogKey logKey, WebAuthn webAuthn, Throttle openRoutes) {
        this.tokens = tokens;
        this.logKey = logKey;
        this.webAuthn = webAuthn;
        this.openRoutes = openRoutes;
    }

    /** A login that the account's owner made for this very device. */
    public FreshLogin of(Signer signer, Login login) {
        IdTokens.Token token = verified(login);
        Code.LOGIN_NEEDED.unless(token.account().equals(signer.account()), "The ID token is another user's.");
        Code.LOGIN_NEEDED.unless(
                token.nonce().startsWith(signer.device().toBase64Url() + "."), "The ID token is for another device.");
        return new FreshLogin(token, login, webAuthn);
    }

    /** The same for enrolling and joining, where anybody can make the device's key. */
    public FreshLogin ofNewDevice(Signer signer, Login login) {
        FreshLogin fresh = of(signer, login);
        openRoutes.count("new device " + signer.account().toBase64Url());
        return fresh;
    }

    /**
     * For the open routes. Bad tokens count against the address and good ones against their account, so a thief on the
     * same network cannot keep the owner out.
     */
    public FreshLogin open(Login login, String address) {
        IdTokens.Token token;
        try {
            token = verified(login);
        } catch (Refusal refusal) {
            openRoutes.count("address " + address);
            throw refusal;
        }
        openRoutes.count("account " + token.account().toBase64Url());
        return new FreshLogin(token, login, webAuthn);
    }

    /** Logs can share an issuer and a client, and none may spend at another the token that it was shown. */
    private IdTokens.Token verified(Login login) {
        IdTokens.Token token = tokens.verify(login.idToken());
        String[] parts = token.nonce().split("\\.", 3);
        Code.LOGIN_NEEDED.unless(
                parts.length < 3 || parts[1].equals(logKey.publicKey().encode().toBase64Url()),
                "The ID token is for another log.");
        return token;
    }
}
