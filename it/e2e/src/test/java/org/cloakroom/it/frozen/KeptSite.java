package org.cloakroom.it.frozen;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.cloakroom.adapter.AccountStore;
import org.cloakroom.adapter.CloakroomPrincipal;
import org.cloakroom.adapter.RelyingParty;
import org.cloakroom.demo.Site;
import org.cloakroom.demo.SiteServer;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.Unchecked;
import org.cloakroom.it.pages.Me;
import org.cloakroom.it.pages.Screen;
import org.cloakroom.it.pages.Visitor;
import org.cloakroom.it.pages.WalletPage;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.h2.jdbcx.JdbcDataSource;
import org.h2.tools.RunScript;

/** A demo site whose saved metadata, case key and accounts lie in the scene's folder of its name, from one start to the next. */
final class KeptSite implements AutoCloseable {
    private final String origin;
    private final Path accountsFile;
    private final Connection database;
    private final RelyingParty party;
    private final Server server;

    KeptSite(Scene scene, Site site, String origin) throws Exception {
        this(scene, site, origin, Clock.systemUTC());
    }

    /** It asks Keycloak for the metadata and the lists once, now. */
    KeptSite(Scene scene, Site site, String origin, Clock clock) throws Exception {
        Path folder = Files.createDirectories(scene.folder.resolve(site.name()));
        this.origin = origin;
        accountsFile = folder.resolve("accounts.sql");
        JdbcDataSource source = new JdbcDataSource();
        source.setURL("jdbc:h2:mem:" + UUID.randomUUID());
        database = source.getConnection();
        if (Files.exists(accountsFile)) {
            RunScript.execute(database, new StringReader(Files.readString(accountsFile)));
        }
        party = RelyingParty.builder(scene.realm.issuer(), origin)
                .metadataFile(folder.resolve("metadata.json"))
                .caseKeyFile(folder.resolve("case-key"))
                .refreshInterval(Duration.ofDays(36_500))
                .clock(clock)
                .build()
                .withAccounts(AccountStore.jdbc(source));
        int port = FreePort.next();
        server = SiteServer.start(site, List.of(party), port);
        server.getDescendant(ServletContextHandler.class).addServlet(new EvidenceServlet(), "/evidence");
        scene.switchboard.connect(origin, port);
    }

    /** The forum, which demands escrow. */
    static KeptSite forum(Scene scene) throws Exception {
        return new KeptSite(scene, Site.FORUM.withBoard(scene.folder.resolve("reports")), Scene.FORUM);
    }

    WalletPage begin(Visitor visitor) {
        visitor.site().open(origin).signOutIfSignedIn();
        visitor.site().signInPrivately();
        return visitor.wallet();
    }

    Me signOn(Visitor visitor) {
        begin(visitor);
        return visitor.consent();
    }

    /** Signs on to the account that a former secret opened. */
    Me move(Visitor visitor) {
        begin(visitor).on(Screen.CONSENT).toggle("move account");
        return visitor.consent();
    }

    /** Of a visitor who has just signed on. */
    String evidenceOf(Visitor visitor) {
        return (String) visitor.browser().run("return fetch('/evidence').then(answer => answer.text())");
    }

    String fileCase(String evidence, String reason) throws IOException {
        return party.fileCase(evidence, reason);
    }

    @Override
    public void close() throws SQLException {
        Unchecked.run(server::stop);
        try (database;
                Statement statement = database.createStatement()) {
            statement.execute("SCRIPT SIMPLE NOPASSWORDS NOSETTINGS TO '" + accountsFile + "'");
        }
    }

    private static final class EvidenceServlet extends HttpServlet {
        private static final long serialVersionUID = 1L;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.getWriter()
                    .print(((CloakroomPrincipal) request.getUserPrincipal())
                            .evidence()
                            .orElseThrow());
        }
    }
}
