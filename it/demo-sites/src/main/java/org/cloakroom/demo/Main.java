package org.cloakroom.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.cloakroom.adapter.AccountStore;
import org.cloakroom.adapter.RelyingParty;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;

/** Runs one port's sites until the process is stopped: the shop and the radio, or the forum and the audited realm's two. */
public final class Main {
    private final int port;
    private final Path metadataFile;

    private Main(int port, Path metadataFile) {
        this.port = port;
        this.metadataFile = metadataFile;
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length < 4
                || arguments.length > 5
                || !List.of("shop", "forum").contains(arguments[0])) {
            System.err.println("Arguments: shop|forum PORT ISSUER_URL METADATA_FILE [AUDITED_ISSUER_URL]");
            System.exit(2);
        }
        Main main = new Main(Integer.parseInt(arguments[1]), Path.of(arguments[3]));
        List<ServletContextHandler> apps =
                new ArrayList<>(arguments[0].equals("shop") ? main.shop(arguments[2]) : main.forum(arguments[2]));
        if (arguments.length == 5) {
            Stream.of(Site.WIKI, Site.PAYROLL).forEach(site -> apps.add(main.furtherHost(site, arguments[4])));
        }
        SiteServer.serve(main.port, apps.toArray(ServletContextHandler[]::new)).join();
    }

    private List<ServletContextHandler> shop(String issuer) {
        ServletContextHandler radio =
                Radio.app(RelyingParty.builder(issuer, Site.SHOP.origin(port).replace("shop", "radio"))
                        .metadataFile(metadataFile.resolveSibling("radio-metadata.json"))
                        .build());
        radio.setVirtualHosts(List.of("radio.localhost"));
        return List.of(app(Site.SHOP, issuer, metadataFile), radio);
    }

    private List<ServletContextHandler> forum(String issuer) throws IOException {
        Site forum = Site.forum(firstDay(metadataFile.resolveSibling("forum-first-day")))
                .withBoard(metadataFile.resolveSibling("cases"));
        return List.of(app(forum, issuer, metadataFile));
    }

    private ServletContextHandler furtherHost(Site site, String issuer) {
        ServletContextHandler app = app(site, issuer, metadataFile.resolveSibling(site.name() + "-metadata.json"));
        app.setVirtualHosts(List.of(site.name() + ".localhost"));
        return app;
    }

    private ServletContextHandler app(Site site, String issuer, Path file) {
        // Only the fallback needs a client at Keycloak. With the file, the site can also start while Keycloak is down.
        RelyingParty relyingParty = RelyingParty.builder(issuer, site.origin(port))
                .metadataFile(file)
                .oidcClient(site.name(), null)
                .trustOidcClaims("birthdate", "membership")
                .build();
        return SiteServer.app(site, List.of(relyingParty.withAccounts(AccountStore.inMemory())));
    }

    private static LocalDate firstDay(Path file) throws IOException {
        if (!Files.exists(file)) {
            Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            Files.writeString(file, LocalDate.now(ZoneOffset.UTC).toString());
        }
        return LocalDate.parse(Files.readString(file));
    }
}
