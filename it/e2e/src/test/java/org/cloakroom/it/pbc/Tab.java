package org.cloakroom.it.pbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.TestPbcDevice;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.HttpBrowser;
import org.cloakroom.it.harness.Unchecked;

/** One login over HTTP, by a client that runs none of the page's script, and so may send whatever it likes. */
public final class Tab {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern SETTINGS = Pattern.compile("data-settings=\"([^\"]+)\"");
    private static final Pattern ERROR = Pattern.compile("id=\"cloakroom-error\"[^>]*>([^<]*)<");

    private final PasswordRealm realm;
    private final HttpBrowser browser;
    private HttpResponse<String> last;
    private JsonNode settings = JSON.nullNode();
    private JsonNode next = JSON.nullNode();

    public Tab(PasswordRealm realm, String clientAndParameters) {
        this.realm = realm;
        browser = new HttpBrowser(realm.live());
        open(clientAndParameters);
    }

    private Tab(Tab original) {
        realm = original.realm;
        browser = new HttpBrowser(realm.live());
        browser.cookies().putAll(original.browser.cookies());
        next = original.next;
    }

    /** Logs in with the account's ordinary password, and sets up a device. */
    public static TestPbcDevice enrol(PasswordRealm realm, Account account, String password) {
        return new Tab(realm, "app").fallBack(account).enrol(password, "");
    }

    /** With the same cookies and challenge. */
    public Tab copy() {
        return new Tab(this);
    }

    public Tab open(String clientAndParameters) {
        return at(browser.open(realm.loginUrl(clientAndParameters)));
    }

    /** Follows a link. */
    public Tab visit(String url) {
        return at(browser.open(url));
    }

    /** The address of one of Keycloak's {@code login-actions} for this login. */
    public String addressOf(String action) {
        return next.required("action")
                .asText()
                .replaceFirst("login-actions/[^?]+", "login-actions/" + action)
                .replaceAll("(session_code|execution)=[^&]*&?", "");
    }

    public Tab post(String form) {
        return postTo(next.required("action").asText(), form);
    }

    public Tab postTo(String url, String form) {
        return at(browser.post(url, form));
    }

    /** On one of Keycloak's own pages. */
    public Tab submit(String form) {
        return at(browser.submit(last, form));
    }

    public Tab typePassword(Account account) {
        return submit("username=" + account.username() + "&password=" + account.password());
    }

    public Tab fallBack(Account account) {
        return post("step=absent").typePassword(account);
    }

    public Bytes request(String purpose, String subject) {
        return request(purpose, next.required("realm").asText(), subject);
    }

    public Bytes request(String purpose, String realmId, String subject) {
        return Bytes.frame(Stream.of(
                        "cloakroom/v1/pbc/request",
                        purpose,
                        realmId,
                        next.required("challenge").asText(),
                        subject)
                .map(Bytes::utf8)
                .toList());
    }

    public Bytes token(TestPbcDevice device, String password, String purpose, String subject) {
        return device.logIn(password, Randomness.secure()).token(request(purpose, subject), Randomness.secure());
    }

    public Tab send(String step, String name, Bytes... tokens) {
        return post("step=" + step + "&username=" + URLEncoder.encode(name, UTF_8)
                + Stream.of(tokens)
                        .map(token -> "&token=" + token.toBase64Url())
                        .collect(Collectors.joining()));
    }

    public Tab attempt(String step, String name, TestPbcDevice device, String password) {
        return send(
                step,
                name,
                token(device, password, step, settings.path("subject").asText(name)));
    }

    public Tab logIn(String name, TestPbcDevice device, String password) {
        return attempt("login", name, device, password);
    }

    /** Wraps the credential in the last answer. */
    public TestPbcDevice wrap(String password) {
        assertThat(last.headers().allValues("Cache-Control")).contains("no-store");
        return TestPbcDevice.enrol(
                Bytes.fromBase64Url(answer().required("issued").asText()), password);
    }

    public TestPbcDevice issue(String password, String replaces) {
        return post("step=issue&replaces=" + replaces).wrap(password);
    }

    public Tab confirm(TestPbcDevice device, String password, String moreFields) {
        Bytes token = token(
                device,
                password,
                "confirm",
                settings.requiredAt("/owner/account").asText());
        return post("step=confirm&token=" + token.toBase64Url() + moreFields + "&label=Laptop");
    }

    public TestPbcDevice enrol(String password, String moreFields) {
        TestPbcDevice device = issue(password, "");
        assertThat(confirm(device, password, moreFields).post("step=finish").outcome())
                .isEqualTo("in");
        return device;
    }

    public JsonNode answer() {
        return Unchecked.get(() -> JSON.readTree(last.body()));
    }

    public String body() {
        return last.body();
    }

    /** Whether the last of our pages would prove possession to a holder-of-key site. */
    public boolean isAskedForPossession() {
        return settings.hasNonNull("wanted");
    }

    /** Whether the login has ended with a code, for any client. */
    public boolean hasCode() {
        return last.headers().firstValue("Location").orElse(last.body()).matches("(?s).*([?&]code=|name=\"code\").*");
    }

    /** "in", an error of ours, "answered" to a script, or the kind of page. */
    public String outcome() {
        if (last.headers()
                .firstValue("Location")
                .orElse("")
                .matches(Pattern.quote(realm.landing()) + ".*[?&]code=.*")) {
            return "in";
        }
        if (isJson()) {
            return answer().path("error").asText("answered");
        }
        Matcher error = ERROR.matcher(last.body());
        if (!error.find()) {
            return last.body().contains("name=\"password\"") ? "Keycloak's form" : "status " + last.statusCode();
        }
        return error.group(1).isBlank()
                ? (settings.has("owner") ? "enrolment" : "login")
                : error.group(1).strip();
    }

    private Tab at(HttpResponse<String> response) {
        last = response;
        Matcher found = SETTINGS.matcher(response.body());
        if (isJson()) {
            next = answer().required("next");
        } else if (found.find()) {
            settings = Unchecked.get(
                    () -> JSON.readTree(found.group(1).replace("&quot;", "\"").replace("&amp;", "&")));
            next = settings.required("next");
        }
        return this;
    }

    /** Keycloak's own errors can be JSON too. */
    private boolean isJson() {
        return last.statusCode() == 200
                && last.headers().firstValue("Content-Type").orElse("").startsWith("application/json");
    }
}
