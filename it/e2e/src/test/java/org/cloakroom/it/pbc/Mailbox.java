package org.cloakroom.it.pbc;

import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.GreenMailUtil;
import com.icegreen.greenmail.util.ServerSetup;
import java.util.Map;
import java.util.regex.Pattern;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.it.harness.FreePort;

/** Takes a realm's e-mail, and turns on "Forgot password?" there. */
public final class Mailbox implements AutoCloseable {
    private final GreenMail mail =
            new GreenMail(new ServerSetup(FreePort.next(), Loopback.ADDRESS, ServerSetup.PROTOCOL_SMTP));

    public Mailbox(PasswordRealm realm) {
        mail.start();
        String port = String.valueOf(mail.getSmtp().getPort());
        realm.set(Map.of(
                "resetPasswordAllowed",
                true,
                "smtpServer",
                Map.of("host", Loopback.ADDRESS, "port", port, "from", "id@example.org")));
    }

    public String linkInMessage(int index) {
        await().until(() -> mail.getReceivedMessages().length > index);
        String body = GreenMailUtil.getBody(mail.getReceivedMessages()[index])
                .replace("=\r\n", "")
                .replace("=3D", "=");
        return Pattern.compile("http://\\S+action-token\\S+")
                .matcher(body)
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    @Override
    public void close() {
        mail.stop();
    }
}
