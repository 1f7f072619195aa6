package org.cloakroom.it.holderofkey;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.cloakroom.adapter.HolderOfKey;
import org.cloakroom.adapter.KeyHolder;
import org.cloakroom.adapter.servlet.HolderOfKeyFilter;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.demo.SiteServer;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.TestKeycloak;
import org.cloakroom.it.harness.Unchecked;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

/** A Servlet app with holder-of-key login, and its client in the realm. A tap in front of it can hold back what browsers bring. */
public final class Payroll implements AutoCloseable {
    private static final String BASE_PATH = "/app";
    private static final AtomicInteger SERIAL = new AtomicInteger();

    public enum Protocol {
        OIDC,
        SAML
    }

    private final Protocol protocol;
    private final int port = FreePort.next();
    private final String origin = "http://payroll-" + SERIAL.incrementAndGet() + ".localhost:" + port;
    private final String clientId;
    private final String clientPath;
    private final Server server;
    private volatile boolean holdsBack;
    private volatile String held;
    private volatile KeyHolder user;

    /** The client is as the console makes it, but for the signature on SAML requests. It has no holder-of-key mapper yet. */
    public Payroll(LiveRealm realm, Protocol protocol) {
        this.protocol = protocol;
        boolean isSaml = protocol == Protocol.SAML;
        clientId = isSaml ? origin + "/saml" : "payroll-" + port;
        Map<String, Object> client = new HashMap<>(Map.of(
                "clientId",
                clientId,
                "protocol",
                protocolName(),
                "baseUrl",
                home(),
                "redirectUris",
                List.of(callback(), callback() + "/other")));
        client.putAll(
                isSaml
                        ? Map.of("attributes", Map.of("saml.client.signature", "false"))
                        : Map.of("publicClient", false, "secret", "secret"));
        String clients = "/" + realm.name() + "/clients";
        clientPath = clients + "/" + TestKeycloak.running().admin().post(clients, client);

        HolderOfKey.Builder login = isSaml
                ? HolderOfKey.saml(realm.issuer(), origin, clientId)
                : HolderOfKey.oidc(realm.issuer(), origin, clientId, "secret");
        ServletContextHandler app = new ServletContextHandler(BASE_PATH, ServletContextHandler.SESSIONS);
        app.addFilter((Filter) this::tap, HolderOfKey.CALLBACK_PATH + "/*", EnumSet.of(DispatcherType.REQUEST));
        app.addFilter(new HolderOfKeyFilter(login.build()), "/*", EnumSet.of(DispatcherType.REQUEST));
        app.addServlet(new Home(), "/");
        server = Unchecked.get(() -> SiteServer.serve(port, app));
    }

    public Payroll withMapper(boolean isPrivate) {
        String id = protocol == Protocol.SAML ? "cloakroom-holder-of-key-saml" : "cloakroom-holder-of-key-oidc";
        return withMapper(id, Map.of("private", String.valueOf(isPrivate)));
    }

    public Payroll withMapper(String id, Map<String, String> config) {
        TestKeycloak.running()
                .admin()
                .post(
                        clientPath + "/protocol-mappers/models",
                        Map.of("name", id, "protocol", protocolName(), "protocolMapper", id, "config", config));
        return this;
    }

    /** Changes part of the client's representation. */
    public Payroll with(String field, Object value) {
        TestKeycloak.running().admin().put(clientPath, Map.of("clientId", clientId, field, value));
        return this;
    }

    public Protocol protocol() {
        return protocol;
    }

    public String clientId() {
        return clientId;
    }

    public String clientPath() {
        return clientPath;
    }

    public String home() {
        return origin + BASE_PATH + "/";
    }

    public String signIn() {
        return origin + BASE_PATH + HolderOfKey.SIGN_IN_PATH;
    }

    public String callback() {
        return origin + BASE_PATH + HolderOfKey.CALLBACK_PATH;
    }

    /** Waits for the home page, and returns its user. */
    public KeyHolder awaitUser(Browser browser) {
        browser.until("a signed-in user", () -> browser.text().startsWith("Signed in as "));
        return user;
    }

    /** Returns the query or the form that {@code action} has a browser bring to the callback. The adapter does not get it. */
    public String intercept(Browser browser, Runnable action) {
        held = null;
        holdsBack = true;
        try {
            action.run();
            return browser.until(
                    "a request to the callback", () -> browser.text().equals("Held") ? held : null);
        } finally {
            holdsBack = false;
        }
    }

    /** Java does not resolve names under {@code .localhost} everywhere. */
    String direct(String route) {
        return "http://" + Loopback.ADDRESS + ":" + port + BASE_PATH + route;
    }

    @Override
    public void close() {
        Unchecked.run(server::stop);
    }

    private String protocolName() {
        return protocol == Protocol.SAML ? "saml" : "openid-connect";
    }

    private void tap(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (holdsBack) {
            String query = ((HttpServletRequest) request).getQueryString();
            held = query != null ? query : new String(request.getInputStream().readAllBytes(), UTF_8);
            response.setContentType("text/plain");
            response.getWriter().print("Held");
        } else {
            chain.doFilter(request, response);
        }
    }

    @SuppressWarnings("serial")
    private final class Home extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.setContentType("text/plain;charset=utf-8");
            if (request.getUserPrincipal() instanceof KeyHolder holder) {
                user = holder;
                response.getWriter().print("Signed in as " + request.getRemoteUser());
            } else {
                response.getWriter().print("Signed out");
            }
        }
    }
}
