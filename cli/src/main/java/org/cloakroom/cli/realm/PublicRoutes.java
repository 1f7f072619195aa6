package org.cloakroom.cli.realm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Causes;

/** Tries the addresses that sites and wallets use, with no credentials. Keycloak cannot see what a proxy does to them. */
final class PublicRoutes {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final Duration WORKER_CACHING = Duration.ofDays(1);
    private static final Pattern MAX_AGE = Pattern.compile("\\bmax-age=([0-9]{1,18})");
    private static final Pattern DESCRIPTION = Pattern.compile("[?&]error_description=([^&]*)");

    /** No code is ever issued for it, so it needs no verifier. */
    private static final String CHALLENGE = "A".repeat(43);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Status status;
    private final List<Finding> findings = new ArrayList<>();

    PublicRoutes(Status status) {
        this.status = status;
    }

    List<Finding> findings() {
        require(status.issuer() + "/.well-known/cloakroom", "Let the proxy pass /realms/, and look in Keycloak's log.")
                .ifPresent(metadata -> checkLogin());
        String cure = "Let the proxy pass /resources/ or, if the wallet has its own host, publish its files there.";
        require(status.wallet(), cure)
                .flatMap(page -> require(status.wallet() + "sw.js", cure))
                .ifPresent(this::checkCaching);
        return findings;
    }

    /** Without a session, a login that may show no page ends in login_required, unless something refuses it before. */
    private void checkLogin() {
        String login = status.issuer() + "/protocol/openid-connect/auth?client_id=cloakroom-wallet&response_type=code"
                + "&scope=openid&prompt=none&state=doctor&nonce=doctor&code_challenge_method=S256&code_challenge="
                + CHALLENGE + "&redirect_uri=" + URLEncoder.encode(status.wallet(), UTF_8);
        get(login).ifPresent(answer -> {
            String location = answer.headers().firstValue("Location").orElse("");
            Matcher description = DESCRIPTION.matcher(location);
            if (location.contains("error=login_required")
                    || (answer.statusCode() / 100 == 3 && !location.contains("error="))) {
                return;
            }
            findings.add(Finding.error(
                    "Keycloak refuses the wallet's login: %s."
                            .formatted(
                                    description.find()
                                            ? URLDecoder.decode(description.group(1), UTF_8)
                                            : "status " + answer.statusCode()),
                    "Exempt the client cloakroom-wallet from client policies that forbid a public client with PKCE."
                            + " The realm's login events name the cause."));
        });
    }

    private void checkCaching(HttpResponse<Void> worker) {
        String caching = String.join(", ", worker.headers().allValues("Cache-Control"));
        Matcher maxAge = MAX_AGE.matcher(caching);
        if (caching.contains("no-") || !maxAge.find() || Long.parseLong(maxAge.group(1)) < WORKER_CACHING.toSeconds()) {
            findings.add(Finding.warning(
                    "Browsers may not cache " + worker.uri() + " for a day, so its host sees when people sign on.",
                    "Let that file reach them with \"Cache-Control: private, max-age=31536000\"."));
        }
    }

    private Optional<HttpResponse<Void>> require(String url, String cure) {
        Optional<HttpResponse<Void>> answer = get(url);
        if (answer.isPresent() && answer.get().statusCode() != 200) {
            findings.add(
                    Finding.error(url + " answers with status " + answer.get().statusCode() + ".", cure));
            return Optional.empty();
        }
        return answer;
    }

    private Optional<HttpResponse<Void>> get(String url) {
        try {
            return Optional.of(http.send(
                    HttpRequest.newBuilder(URI.create(url)).timeout(TIMEOUT).build(), BodyHandlers.discarding()));
        } catch (IOException | IllegalArgumentException unreachable) {
            findings.add(Finding.error(
                    url + " does not answer: " + Causes.of(unreachable) + ".",
                    "Check its name and certificate, and run this where your users' browsers are."));
            return Optional.empty();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CommandFailure("Interrupted while waiting for " + url + ".");
        }
    }
}
