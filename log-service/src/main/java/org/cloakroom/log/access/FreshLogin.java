package org.cloakroom.log.access;

import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Bindings;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.HardwareKey;
import org.cloakroom.log.state.Spent;

/** A login whose ID token holds. Whether it can still serve is for the account's document to say. */
public final class FreshLogin {
    private final IdTokens.Token token;
    private final Login login;
    private final WebAuthn webAuthn;

    FreshLogin(IdTokens.Token token, Login login, WebAuthn webAuthn) {
        this.token = token;
        this.login = login;
        this.webAuthn = webAuthn;
    }

    public Bytes account() {
        return token.account();
    }

    /** Part of the change that the login permits. */
    public void spend(Account account, long now) {
        Spent tokens = account.tokens();
        Code.LOGIN_NEEDED.unless(
                !tokens.holds(token.name()) && !tokens.mayHaveForgotten(token.loginTime()),
                "The ID token has served already.");
        if (!account.hardwareKeys().isEmpty()) {
            touch(account.hardwareKeys());
        }
        tokens.add(token.name(), token.loginTime(), now);
    }

    private void touch(List<HardwareKey> keys) {
        Login.Assertion assertion = login.assertion()
                .orElseThrow(() -> Code.HARDWARE_KEY_NEEDED.because("This step needs the account's hardware key."));
        HardwareKey key = keys.stream()
                .filter(known -> known.id().equals(assertion.id()))
                .findFirst()
                .orElseThrow(() -> Code.HARDWARE_KEY_NEEDED.because("That hardware key is not the account's."));
        keys.set(keys.indexOf(key), webAuthn.verify(key, assertion, Bindings.hardwareKeyChallenge(login.idToken())));
    }
}
