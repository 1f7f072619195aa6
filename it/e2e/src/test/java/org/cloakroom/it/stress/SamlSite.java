package org.cloakroom.it.stress;

import jakarta.servlet.DispatcherType;
import java.util.EnumSet;
import org.cloakroom.adapter.HolderOfKey;
import org.cloakroom.adapter.servlet.HolderOfKeyFilter;
import org.cloakroom.demo.SiteServer;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;

/** A site that is nothing but the filter for holder-of-key login by SAML. */
final class SamlSite {
    private SamlSite() {}

    /** Its argument is the port. It names itself as the issuer, whose keys no unsigned response gets as far as needing. */
    public static void main(String[] arguments) throws Exception {
        int port = Integer.parseInt(arguments[0]);
        String origin = "http://localhost:" + port;
        HolderOfKey login =
                HolderOfKey.saml(origin + "/realms/none", origin, "payroll").build();
        ServletContextHandler app = new ServletContextHandler(ServletContextHandler.SESSIONS);
        app.addFilter(new HolderOfKeyFilter(login), "/*", EnumSet.of(DispatcherType.REQUEST));
        SiteServer.serve(port, app).join();
    }
}
