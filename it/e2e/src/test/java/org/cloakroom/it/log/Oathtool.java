package org.cloakroom.it.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.cloakroom.it.harness.Programs;
import org.cloakroom.it.harness.Unchecked;

/** The OATH Toolkit's codes for a base32 key. */
public record Oathtool(String key, String algorithm, int digits, int period) {
    public Oathtool(String key) {
        this(key, "SHA1", 6, 30);
    }

    public String uri() {
        return "otpauth://totp/Site:ann?secret=%s&algorithm=%s&digits=%d&period=%d"
                .formatted(key, algorithm, digits, period);
    }

    /** Fails the test unless {@code totp code} prints nothing but a code that was current while it ran. */
    public void check(VaultCli device, String name) {
        Instant start = Instant.now();
        String printed = device.out("totp", "code", name);
        assertThat(printed).isIn(since(start).stream().map(code -> code + "\n").toList());
    }

    /** All codes from then to now. */
    public List<String> since(Instant start) {
        long later = Instant.now().getEpochSecond() / period - start.getEpochSecond() / period;
        ProcessBuilder command = new ProcessBuilder(
                Programs.find("OATHTOOL", "oathtool").getPath(),
                "--totp=" + algorithm,
                "--digits=" + digits,
                "--time-step-size=" + period + "s",
                "--now=@" + start.getEpochSecond(),
                "--window=" + later,
                "--base32",
                key);
        return Unchecked.get(() -> {
            Process oathtool = command.redirectErrorStream(true).start();
            String output = new String(oathtool.getInputStream().readAllBytes(), UTF_8);
            assertThat(oathtool.waitFor()).as(output).isZero();
            return output.lines().toList();
        });
    }
}
