package org.cloakroom.core.passkeys;

import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestPasskeys;
import org.cloakroom.core.testing.TestPasskeys.Login;
import org.cloakroom.core.testing.TestPasskeys.SiteKey;

/** A device with a passkey at a bank, and a log that never spends a presignature. */
final class TestAccount {
    static final Bytes CONTEXT = Bytes.utf8("account 1, device 1");

    final Randomness randomness = new SeededRandomness("passkeys");
    final PasskeyShare.Generated log = PasskeyShare.generate(randomness);
    final TestPasskeys device = TestPasskeys.generate(randomness);
    final Bytes batch = device.dealBatch(2, randomness);
    final SiteKey bankKey = SiteKey.generate(log.publicKey(), randomness);
    final Bytes bankMessage = TestPasskeys.message("bank.example", randomness);

    static PasskeyLogin read(Bytes request) {
        Decoder in = new Decoder(request);
        PasskeyLogin login = PasskeyLogin.read(in);
        in.end();
        return login;
    }

    Login login(Bytes message) {
        return device.login(bankKey, message, 0, randomness);
    }

    Bytes dealt(int index) {
        return batch.slice(index * Presignature.LENGTH, (index + 1) * Presignature.LENGTH);
    }

    Optional<PasskeyLogin.Proven> verify(Bytes request) {
        return read(request).verify(device.archiveCommitment(), Presignature.decode(dealt(0)), CONTEXT);
    }

    Optional<PasskeyLogin.Proven> verify(Login login) {
        return verify(login.request(CONTEXT));
    }

    Bytes answer(Login login) {
        return log.share().answer(verify(login).orElseThrow());
    }
}
