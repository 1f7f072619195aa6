package org.cloakroom.log.optin;

import java.util.List;
import java.util.Optional;
import org.cloakroom.core.audit.AuditorPass;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.audit.TrailRecord;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;

/** What passes between a realm's auditors and the vaults that have ever opted in there. To them, no other vault exists. */
public final class AuditedVaults {
    public record VaultOwner(String subject) {}

    public record VaultLabels(List<Bytes> labels) {}

    private final Accounts accounts;
    private final Labels labels;
    private final Randomness randomness;

    public AuditedVaults(Accounts accounts, Labels labels, Randomness randomness) {
        this.accounts = accounts;
        this.labels = labels;
        this.randomness = randomness;
    }

    public VaultOwner ownerOf(AuditorPass pass, Owner owner) {
        return new VaultOwner(get(pass, owner).auditing().pins().orElseThrow().subject());
    }

    public VaultLabels labelsOf(AuditorPass pass, Owner owner) {
        return new VaultLabels(labels.of(get(pass, owner)));
    }

    /** Copies an auditor's request or opening into the vault's own history, once. */
    public void tell(RealmId realm, Owner owner, TrailRecord.Opening opening) {
        Kind kind = opening.approvedBy().isPresent() ? Kind.AUDITOR_OPENED : Kind.AUDITOR_ASKED;
        Bytes detail = new Encoder()
                .fixed(opening.warrant())
                .u64(opening.from().getEpochSecond())
                .u64(opening.to().getEpochSecond())
                .text(opening.auditor())
                .text(opening.approvedBy().orElse(""))
                .finish();
        find(realm, owner)
                .ifPresent(found -> accounts.update(found.id(), account -> {
                    if (account.auditing().note(detail.sha256())) {
                        Content content =
                                Content.unsigned(kind, "", account.epoch().number(), detail, randomness);
                        account.history().append(content, accounts.now());
                    }
                }));
    }

    private Account get(AuditorPass pass, Owner owner) {
        return find(pass.realm(), owner)
                .orElseThrow(() -> Code.NOT_FOUND.because("No such vault has opted in to this realm's auditors."));
    }

    private Optional<Account> find(RealmId realm, Owner owner) {
        return owner.vaultAccount()
                .flatMap(accounts::find)
                .filter(account -> account.auditing()
                        .pins()
                        .filter(pins -> pins.realm().equals(realm))
                        .isPresent());
    }
}
