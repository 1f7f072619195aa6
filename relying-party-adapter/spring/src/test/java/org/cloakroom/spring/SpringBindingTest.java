package org.cloakroom.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.adapter.binding.HttpBrowser.location;
import static org.cloakroom.spring.CloakroomConfigurer.cloakroom;

import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.cloakroom.adapter.PresentDayIssuer;
import org.cloakroom.adapter.StubIssuer;
import org.cloakroom.adapter.binding.BindingContract;
import org.cloakroom.adapter.binding.HttpBrowser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.cors.CorsConfiguration;

class SpringBindingTest extends BindingContract {
    private static StubIssuer issuer;
    private static ConfigurableApplicationContext app;

    static class Security {
        @Bean
        SecurityFilterChain chain(HttpSecurity http) throws Exception {
            CorsConfiguration cors = new CorsConfiguration().applyPermitDefaultValues();
            cors.setAllowedOrigins(List.of("https://partner.example"));
            return http.authorizeHttpRequests(requests -> requests.requestMatchers("/csrf", "/cart", "/error")
                            .permitAll()
                            .requestMatchers("/adults")
                            .hasRole("adult")
                            .anyRequest()
                            .authenticated())
                    .cors(configurer -> configurer.configurationSource(request -> cors))
                    .with(
                            cloakroom(),
                            cloakroom -> cloakroom.onRefusal((request, response, refusal) ->
                                    response.getWriter().write("Sorry: " + refusal.reason())))
                    .logout(logout -> logout.logoutSuccessUrl("/"))
                    .build();
        }
    }

    @BeforeAll
    static void start() {
        issuer = PresentDayIssuer.startAudited();
        app = TestApp.start(keys(issuer), Security.class);
    }

    @AfterAll
    static void stop() {
        app.close();
        issuer.close();
    }

    @Override
    protected HttpBrowser newBrowser() {
        return TestApp.browserAt(app);
    }

    @Override
    protected String sessionCookie() {
        return "JSESSIONID";
    }

    @Override
    protected HttpResponse<String> submit(HttpBrowser browser, String path) {
        return TestApp.submit(browser, path, "");
    }

    @Override
    protected String logoutPath() {
        return "logout";
    }

    @Override
    protected DataSource database() {
        return app.getBean(DataSource.class);
    }

    @Test
    void signingInKeepsTheCartUnderANewSessionIdAndCsrfToken() {
        HttpBrowser browser = newBrowser();
        browser.get("cart?put=hat");
        String oldToken = browser.get("csrf").body();
        HttpBrowser planter = newBrowser();
        planter.cookies.putAll(browser.cookies);

        browser.signIn("", USER);

        assertThat(browser.get("cart").body()).isEqualTo("hat");
        assertSignedOut(planter);
        assertThat(browser.post("logout", "_csrf=" + oldToken).statusCode()).isEqualTo(403);
    }

    @Test
    void aSessionPassesToTheSameUserAndNoOther() {
        HttpBrowser browser = signedIn();
        browser.get("cart?put=hat");

        browser.signIn("?policy=bar", USER);
        assertThat(browser.get("cart").body()).isEqualTo("hat");

        browser.signIn("", PresentDayIssuer.newUser(Map.of()));
        assertThat(browser.get("cart").body()).isEqualTo("null");
        assertThat(me(browser)).contains("PRIVATE");
    }

    @Test
    void linkingNeedsTheCsrfToken() {
        assertThat(signedIn().post("cloakroom/link", "").statusCode()).isEqualTo(403);
    }

    @Test
    void aLinksOwnReturnAddressBeatsTheSavedRequest() {
        HttpBrowser browser = newBrowser();
        browser.get("me");

        assertThat(location(browser.signIn("?return_to=/app/cart", USER))).isEqualTo("/app/cart");
    }

    @Test
    void auditListenersHearOfASignOn() {
        HttpBrowser browser = newBrowser();

        browser.signIn("", PresentDayIssuer.newUser(Map.of()));

        assertThat(app.getBean(TestApp.class).successes)
                .containsOnlyOnce(me(browser).get(0));
    }
}
