package org.cloakroom.it.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.cloakroom.it.harness.Authenticator;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;

/**
 * The passkey of a locked wallet. Chromium's virtual authenticator gives its key away but not its PRF's secret, so a sample
 * holds the one output that the wallet asked for, and gives it again for the same input alone.
 */
final class LockKey {
    private static final String RECORD = """
            const get = navigator.credentials.get.bind(navigator.credentials);
            navigator.credentials.get = async (options) => {
              const credential = await get(options);
              window.prf = {
                input: new Uint8Array(options.publicKey.extensions.prf.eval.first).toBase64(),
                output: new Uint8Array(credential.getClientExtensionResults().prf.results.first).toBase64(),
              };
              return credential;
            };""";
    private static final String REPLAY = """
            (({ input, output }) => {
              const get = navigator.credentials.get.bind(navigator.credentials);
              navigator.credentials.get = async (options) => {
                const credential = await get(options);
                if (new Uint8Array(options.publicKey.extensions.prf.eval.first).toBase64() === input) {
                  credential.getClientExtensionResults = () => ({ prf: { results: { first: Uint8Array.fromBase64(output).buffer } } });
                }
                return credential;
              };
            })(%s);""";

    private LockKey() {}

    /** From the wallet's home page. */
    static void lock(Visitor visitor, Sample sample) {
        Authenticator authenticator = Authenticator.plugInto(visitor.browser(), true);
        visitor.browser().run(RECORD);
        visitor.wallet().unfold("Passkey lock: off");
        visitor.wallet().choose("Lock with a passkey").on(Screen.LOCK_SETUP).proceed();
        assertThat(visitor.wallet().notice()).contains("The lock is on");
        sample.expect("lockPasskey", authenticator.credentials().get(0));
        sample.expect("lockPrf", visitor.browser().run("return window.prf"));
    }

    static void plugInto(Browser browser, Sample sample) {
        Authenticator.plugInto(browser, true).add(Sample.JSON.convertValue(sample.expected("lockPasskey"), Map.class));
        browser.runInEveryPage(REPLAY.formatted(sample.expected("lockPrf")));
    }
}
