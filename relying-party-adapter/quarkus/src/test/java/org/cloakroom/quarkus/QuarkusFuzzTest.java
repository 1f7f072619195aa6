package org.cloakroom.quarkus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.core.testing.fuzz.Target.stable;

import io.vertx.core.http.Cookie;
import io.vertx.ext.web.RoutingContext;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloakroom.adapter.SignOnRefusedException;
import org.cloakroom.core.signon.Origin;
import org.cloakroom.core.testing.fuzz.FuzzSuite;
import org.cloakroom.core.testing.fuzz.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuarkusFuzzTest extends FuzzSuite {
    private static final Duration DAY = Duration.ofDays(1);

    private final SessionCookie cookie =
            new SessionCookie(new Origin("https://shop.example"), "a key for the tests", DAY, DAY);
    private final String began = String.valueOf(Instant.now().getEpochSecond());

    QuarkusFuzzTest() {
        super(Session.class);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"user\"|\"other\"",
                "\"roles\"|\"other\"",
                "[\"member\"]|[null]",
                "\"began\":|\"began\":9223372036854775807,\"other\":"
            })
    void aSessionThatCannotBeReadSignsItsUserOut(String part, String damage) {
        assertThat(Session.read(session("e"))).isPresent();
        assertThat(Session.read(session("e").replace(part, damage))).isEmpty();
    }

    @Test
    void aSessionFromTheEndOfTimeIsNoServerError() throws SignOnRefusedException {
        String last = String.valueOf(Instant.MAX.getEpochSecond());

        assertThat(throughTheCookie(session("e").replace(began, last))).contains(last);
    }

    @Override
    protected List<?> samples() {
        return List.of();
    }

    @Override
    protected List<Target> written() throws SignOnRefusedException {
        return List.of(
                Target.text("Session", stable(this::throughTheCookie), session("e"))
                        .refusingWith(SignOnRefusedException.class),
                Target.text("SessionCookie", this::restore, cookiesFor("e"), cookiesFor("e".repeat(3000)))
                        .refusingWith());
    }

    /** As if another version had written it under the site's key. Roles are a set, so only the user is compared. */
    private String throughTheCookie(String text) throws SignOnRefusedException {
        Optional<Session> read = Session.read(text);
        if (read.isEmpty()) {
            return "";
        }
        Map<String, Cookie> jar = new HashMap<>();
        cookie.save(read.get(), browser(RoutingContext.class, jar));
        return cookie.restore(browser(RoutingContext.class, jar))
                .map(restored -> new Session(restored.user(), Set.of(), restored.began()).write())
                .orElse("");
    }

    /** Takes the two cookies' values, with a space between them. */
    private void restore(String values) {
        String[] parts = values.split(" ", 2);
        Map<String, Cookie> jar = new HashMap<>();
        for (int i = 0; i < parts.length; i++) {
            String name = cookie.name() + (i == 0 ? "" : "-2");
            jar.put(name, Cookie.cookie(name, parts[i]));
        }
        cookie.restore(browser(RoutingContext.class, jar)).ifPresent(session -> {
            assertThat(session.user().subject()).contains("ada");
            assertThat(session.user().evidence().orElseThrow()).isIn("e", "e".repeat(3000));
        });
    }

    private String cookiesFor(String evidence) throws SignOnRefusedException {
        Map<String, Cookie> jar = new HashMap<>();
        cookie.save(Session.read(session(evidence)).orElseThrow(), browser(RoutingContext.class, jar));
        assertThat(cookie.restore(browser(RoutingContext.class, jar))).isPresent();
        return jar.get(cookie.name()).getValue()
                + (jar.size() == 1 ? "" : " " + jar.get(cookie.name() + "-2").getValue());
    }

    private String session(String evidence) {
        return """
                {"version":1,"began":%s,"roles":["member"],"user":{"issuer":"https://id.example","issuerName":"Staff",
                "mode":"PRIVATE","policy":"bar","subject":"ada","pseudonym":"p","claims":{"groups":["a"],"age":18},
                "vouchedFor":["groups"],"evidence":"%s"}}""".formatted(began, evidence);
    }

    /** A request, its response and their context, as far as they carry cookies. */
    private static <T> T browser(Class<T> type, Map<String, Cookie> jar) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> switch (method.getName()) {
                    case "request", "response" -> browser(method.getReturnType(), jar);
                    case "getCookie" -> jar.get(arguments[0]);
                    case "addCookie" -> {
                        jar.put(((Cookie) arguments[0]).getName(), (Cookie) arguments[0]);
                        yield self;
                    }
                    default -> throw new UnsupportedOperationException(method.getName());
                }));
    }
}
