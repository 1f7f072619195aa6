package org.cloakroom.it.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.it.harness.Axe;
import org.cloakroom.it.harness.Browser;
import org.openqa.selenium.By;

/** The log's page for hardware keys, opened as a vault opens it, in a browser with a virtual authenticator. */
public record HardwareKeyPage(Browser browser, LogProcess log, Bytes account) {
    private static final Pattern RESULT = Pattern.compile("\\?state=visit&result=([\\w-]+)$");

    /** Stands in for a vault's own port. */
    public String returnUrl() {
        return "http://127.0.0.1:" + log.port() + "/q/health/live";
    }

    public Map<String, Object> run(String mode, Bytes challenge, String keys) throws IOException {
        open(mode, challenge, keys, returnUrl());
        browser.until("the way back", () -> browser.url().startsWith(returnUrl()));
        Matcher result = RESULT.matcher(browser.url());
        assertThat(result.find()).as(browser.url()).isTrue();
        return new ObjectMapper().readValue(Bytes.fromBase64Url(result.group(1)).toArray(), new TypeReference<>() {});
    }

    /** What the page says when the ceremony fails, or does not begin. */
    public String failure(String mode, String keys, String returnUrl) {
        open(mode, Bytes.utf8("a challenge"), keys, returnUrl);
        String said =
                browser.find(By.cssSelector("#status.warning, #status.danger")).getText();
        browser.saveScreenshot("hardware-key-" + mode);
        assertThat(Axe.violations(browser)).isEmpty();
        return said;
    }

    private void open(String mode, Bytes challenge, String keys, String returnUrl) {
        browser.open(returnUrl());
        browser.open("%s/hardware-key#mode=%s&challenge=%s&account=%s&keys=%s&state=visit&return=%s"
                .formatted(log.url(), mode, challenge.toBase64Url(), account.toBase64Url(), keys, returnUrl));
    }
}
