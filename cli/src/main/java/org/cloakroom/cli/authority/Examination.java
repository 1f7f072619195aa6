package org.cloakroom.cli.authority;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Descriptions;
import org.cloakroom.cli.io.Download;
import org.cloakroom.cli.io.IssuerOption;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.cases.Archived;
import org.cloakroom.core.cases.Case;
import org.cloakroom.core.cases.VerifiedCase;
import org.cloakroom.core.committee.Committee;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Fingerprint;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.opening.TrailRequest;
import org.cloakroom.core.opening.VerifiedRequest;
import org.cloakroom.core.revocation.ListId;
import org.cloakroom.core.signon.Origin;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A picocli mixin: all that an authority checks before giving a share. It takes nothing on the sender's word. */
final class Examination {
    /** @param openingKey the realm's, to which the share is sealed */
    record Findings(VerifiedCase verified, G1 openingKey) {}

    private static final int MAX_KEYS_BYTES = 16 * 1024;

    @Option(
            names = "--issuer",
            converter = IssuerOption.Tidy.class,
            paramLabel = "URL",
            description =
                    "The realm's new address, if it has moved since the last ceremony. Never take it from the sender.")
    @Nullable
    String movedIssuer;

    @Option(
            names = "--site-key",
            paramLabel = "KEY",
            description = "For a site that you cannot reach: its case key, which you have confirmed with its operator.")
    @Nullable
    String siteKey;

    Findings examine(Case filed, Vault vault, PrintWriter out) throws IOException, InterruptedException {
        Committee committee = vault.seat().committee();
        String issuer = issuerOf(committee);
        JsonObject realm = Published.summary(issuer);
        MalformedException.unless(
                realm.bytes("realm").equals(filed.evidence().request().realm().bytes()),
                "the sign-on was with another realm than " + issuer);
        requireApproved(vault, realm);
        filed.requireWithin(Duration.ofSeconds(realm.number("retention", 1, Integer.MAX_VALUE)), Instant.now());
        VerifiedCase verified =
                filed.verify(committee, archived(issuer, filed.evidence().listId()), FolderCommand.RANDOMNESS);
        requireFromSite(filed, Origin.of(URI.create(issuer)));
        Descriptions.print(filed, out);
        out.println();
        out.println(
                "Checked: the case is from this site, and a user of the realm signed on there with escrow, within a day of that time.");
        out.println(
                "On the site's word alone: that this user did what it says, and that their device had not been revoked by then.");
        return new Findings(verified, G1.decode(realm.bytes("openingKey")));
    }

    VerifiedRequest examine(TrailRequest request, Vault vault, PrintWriter out)
            throws IOException, InterruptedException {
        Committee committee = vault.seat().committee();
        String issuer = issuerOf(committee);
        requireApproved(vault, Published.summary(issuer));
        RealmKeys keys = RealmKeys.of(issuer);
        VerifiedRequest verified = request.verify(
                committee, keys.metadata(), jwt -> keys.claimsOf(jwt, Warrant.JWT_TYPE, "warrant"), Instant.now());
        Descriptions.print(request, verified.warrant(), out);
        out.println();
        out.println(
                "Checked: the realm gave this auditor the warrant, the log has shown it to the user, and every record"
                        + " is from that user's trail and that range.");
        out.println("On the realm's word alone: that the trail is this user's. On the auditor's alone: the reason.");
        return verified;
    }

    private String issuerOf(Committee committee) {
        String issuer = movedIssuer == null ? committee.issuer() : movedIssuer;
        Committee.requireIssuer(issuer);
        return issuer;
    }

    private static void requireApproved(Vault vault, JsonObject realm) throws IOException {
        Committee committee = vault.seat().committee();
        JsonObject approved = Published.entryOf(committee.listing(), realm);
        if (!approved.bytes("id").equals(committee.id())) {
            throw new CommandFailure(
                    "Your share is of edition %d, and the realm has approved edition %d, %s. Have the latest one finished and approved."
                            .formatted(
                                    committee.edition(),
                                    approved.number("edition", 1, Long.MAX_VALUE),
                                    Fingerprint.of(approved.bytes("id"))));
        }
        if (vault.authority().eraseRivalShares()) {
            vault.save();
        }
    }

    private static Archived archived(String issuer, ListId id) throws InterruptedException {
        return Download.of(
                        issuer + "/cloakroom/escrow/archive/" + id.keyId().toBase64Url() + "/"
                                + id.expiry().getEpochSecond(),
                        Archived.MAX_BYTES)
                .map(Archived::decode)
                .orElseThrow(() -> new CommandFailure("The realm has no record of the key of this sign-on."));
    }

    /** Evidence can leak, so holding it does not make anybody the site. */
    void requireFromSite(Case filed, Origin realm) throws InterruptedException {
        Origin site = filed.site();
        String signer = filed.siteKey().encode().toBase64Url();
        if (siteKey != null) {
            MalformedException.unless(
                    siteKey.strip().equals(signer), "the case is not signed with the key given as --site-key");
            return;
        }
        // Any user can sign on to their own localhost, and this machine's would then be asked.
        MalformedException.unless(
                !site.isLoopback() || realm.isLoopback(), "the site " + site.value() + " is on somebody's own machine");
        String url = site.value() + Case.SITE_KEYS_PATH + "?origin=" + URLEncoder.encode(site.value(), UTF_8);
        String published =
                new String(Download.of(url, MAX_KEYS_BYTES).orElse(Bytes.EMPTY).toArray(), US_ASCII);
        if (published.lines().map(String::strip).noneMatch(signer::equals)) {
            throw new CommandFailure(
                    ("The sign-on was at %s, but that site does not list the key that signed this case. Either"
                                    + " somebody else filed it, or the site has lost its key or has several, and must file again.")
                            .formatted(site.value()));
        }
    }
}
