package org.cloakroom.cli.realm;

import java.io.PrintWriter;
import java.util.Map;
import org.cloakroom.cli.keycloak.Connection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "rotate",
        description = "Replace the signing key at the next period boundary. Pseudonyms stay the same.")
final class RotateCommand implements Runnable {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    Connection connection = new Connection();

    @Option(names = "--now", description = "Replace it at once, as after a leak. Every wallet must then renew.")
    boolean now;

    @Option(
            names = "--all",
            description = "With --now, after a leak of the database: also replace the keys that sign subscription"
                    + " passes and open cases. This voids every approval of a case, and can end running sessions.")
    boolean all;

    @Override
    public void run() {
        if (all && !now) {
            throw new ParameterException(spec.commandLine(), "--all goes with --now.");
        }
        RealmSetup setup = new RealmSetup(connection);
        setup.requireEnabled();
        String query = "?when=" + (now ? "immediate" : "next-period") + (all ? "&keys=all" : "");
        connection.admin().post(connection.path("/cloakroom/rotate" + query), Map.of());

        PrintWriter out = spec.commandLine().getOut();
        out.println(
                now
                        ? "The key is replaced. Sites refuse the old one from their next refresh."
                        : "A new key is scheduled.");
        if (all) {
            out.println("So is the key for passes. Once a service with server=realm has refreshed, restart its gateway,"
                    + " which ends the sessions that the old key let in.");
            out.println("So is the key for opening cases. Authorities must approve pending cases again.");
        }
        setup.status().print(out);
    }
}
