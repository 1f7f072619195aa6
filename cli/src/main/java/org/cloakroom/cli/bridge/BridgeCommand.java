package org.cloakroom.cli.bridge;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.cloakroom.cli.io.IssuerOption;
import org.cloakroom.cli.keycloak.Connection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Every step first looks at what is there, so a run that failed half-way can simply be repeated. */
@Command(
        name = "bridge",
        sortOptions = false,
        description = {
            "Make a site's own realm turn private sign-ons into ordinary OIDC or SAML.",
            "Creates the realm if it is absent. Each run replaces the attributes, conditions and roles."
        })
public final class BridgeCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Mixin
    Connection connection = new Connection();

    @Option(
            names = "--issuer",
            converter = IssuerOption.Tidy.class,
            required = true,
            paramLabel = "URL",
            description = "The realm that has the users, as in https://id.example/realms/staff.")
    String issuer = "";

    @Option(names = "--require", split = ",", paramLabel = "ATTRIBUTE", description = "Users must share these.")
    List<String> required = new ArrayList<>();

    @Option(names = "--optional", split = ",", paramLabel = "ATTRIBUTE", description = "Users may share these.")
    List<String> optional = new ArrayList<>();

    @Option(
            names = "--condition",
            paramLabel = "[CLAIM=]CONDITION",
            description = "Users must prove this. With 'adult=age(birthdate) >= 18', apps get the claim adult: true.")
    List<String> conditions = new ArrayList<>();

    @Option(
            names = "--role",
            paramLabel = "ROLE=CLAIM[:VALUE]",
            description =
                    "Grant this realm role while a claim has this value (default: true), as in vip=membership:gold.")
    List<String> roles = new ArrayList<>();

    @Option(
            names = "--escrow",
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "COMMITTEE",
            description =
                    "Let a committee unmask users whom you report: the one with this name or key, or else the issuer's first. It stays on until you give false.")
    @Nullable
    String escrow;

    @Option(
            names = "--frontend-url",
            paramLabel = "URL",
            description = "Where browsers reach a new realm, if not at the server's own host name.")
    @Nullable
    String frontendUrl;

    @Option(
            names = "--app",
            paramLabel = "ID",
            description = "In a realm that has other logins: send this client straight to the wallet, and give it the"
                    + " claims.")
    List<String> apps = new ArrayList<>();

    @Option(
            names = "--former-issuer",
            paramLabel = "URL",
            description = "If the issuer has moved: its URL when the accounts were made.")
    @Nullable
    String formerIssuer;

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter out = spec.commandLine().getOut();
        Issuer source = Issuer.fetch(issuer);
        Wishes wishes = Wishes.of(source, required, optional, conditions, roles);
        BridgeRealm realm = BridgeRealm.open(connection, frontendUrl, out);
        if (!realm.dedicated()) {
            wishes.requireNamedConditions();
        }
        List<BridgeRealm.App> chosen = apps.stream().map(realm::app).toList();
        Profile profile = Profile.check(realm, wishes.claims());
        Provider provider = Provider.check(realm, source, formerIssuer);

        provider.demandEscrow(escrow, source);
        Flows flows = new Flows(realm);
        provider.save(wishes, flows.firstLogin());
        profile.save();
        new Mappers(realm).save(wishes);
        new Scopes(realm).release(wishes.claims(), chosen);
        flows.redirect(chosen);

        wishes.describe(out);
        provider.describeEscrow(out);
        if (!realm.dedicated()) {
            out.println(
                    "The realm's other logins also reach its apps and prove nothing, so apps must check claims or roles.");
        }
        new Surroundings(realm).warn(source);
        out.println("Point your apps at " + realm.issuerUrl());
        out.flush();
        return 0;
    }
}
