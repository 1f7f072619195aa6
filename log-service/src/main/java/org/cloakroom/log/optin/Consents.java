package org.cloakroom.log.optin;

import java.util.Optional;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.escrow.Listing;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.passwords.AuditedLogin;
import org.cloakroom.core.receipt.AuditTerms;
import org.cloakroom.log.access.Caller;
import org.cloakroom.log.access.IdTokens;
import org.cloakroom.log.access.Login;
import org.cloakroom.log.access.Steps;
import org.cloakroom.log.realms.Realm;
import org.cloakroom.log.realms.Realms;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Auditing;

/** Opts vaults in and out. A consent is to one committee of the realm that the log's users log in at. */
public final class Consents {
    public record OptIn(Login login, Bytes consent, G1 labelKey) {}

    public record OptOut(Login login) {}

    private record Offer(RealmId realm, Listing auditors) {}

    private final Steps steps;
    private final IdTokens tokens;
    private final Realms realms;

    public Consents(Steps steps, IdTokens tokens, Realms realms) {
        this.steps = steps;
        this.tokens = tokens;
        this.realms = realms;
    }

    public Account optIn(Caller caller, OptIn request) {
        String subject = tokens.verify(request.login().idToken()).subject();
        Offer offer = require(matching(realms.refreshedOfIssuer(tokens.issuer()), request.consent()));
        Auditing.Pins pins = new Auditing.Pins(
                offer.realm,
                subject,
                request.labelKey().encode(),
                offer.auditors.key().encode());
        return steps.fresh(caller.signer(), request.login(), Kind.OPTED_IN, (account, device, now) -> {
                    account.auditing().optIn(pins, request.consent());
                    return request.consent();
                })
                .commit();
    }

    /** Needs nothing of the realm, which may have no auditors any more. */
    public Account optOut(Caller caller, OptOut request) {
        return steps.fresh(caller.signer(), request.login(), Kind.OPTED_OUT, (account, device, now) -> {
                    account.auditing().optOut();
                    return Bytes.EMPTY;
                })
                .commit();
    }

    /** Goes by the last metadata, however old, because the vault may hold the password that repairs Keycloak. */
    void requireCurrent(Bytes consent) {
        require(matching(realms.ofIssuer(tokens.issuer()), consent)
                .or(() -> matching(realms.refreshedOfIssuer(tokens.issuer()), consent)));
    }

    private static Optional<Offer> matching(Optional<Realm> held, Bytes consent) {
        return held.flatMap(realm ->
                        realm.terms().flatMap(AuditTerms::auditors).map(auditors -> new Offer(realm.id(), auditors)))
                .filter(offer ->
                        AuditedLogin.consentTo(offer.realm, offer.auditors).equals(consent));
    }

    private static Offer require(Optional<Offer> offer) {
        return offer.orElseThrow(() -> Code.TERMS.because("The realm has other auditors at this log now, or none."));
    }
}
