package org.cloakroom.core.subscription;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.cloakroom.core.credential.AttributeType;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.revocation.ListId;
import org.cloakroom.core.revocation.ListState;
import org.cloakroom.core.signon.Disclosure;
import org.cloakroom.core.signon.Nonce;
import org.cloakroom.core.signon.SignOnRequest;
import org.cloakroom.core.signon.SignOnVerifier;
import org.cloakroom.core.signon.Verdict;
import org.cloakroom.core.subscription.Admission.Pass;
import org.cloakroom.core.subscription.Admission.Reason;
import org.cloakroom.core.subscription.Admission.Refused;

/** The authentication server of one service, wherever it runs. Thread-safe; keep an instance, because it holds a table. */
public final class SeatServer {
    public static final int MAX_MESSAGE_BYTES = 16 * 1024;

    private final Service service;
    private final Bytes serviceId;
    private final Tokens tokens;

    public SeatServer(RealmId realm, Service service) {
        this.service = service;
        this.serviceId = service.id();
        this.tokens = new Tokens(realm, service);
    }

    public Service service() {
        return service;
    }

    /** @param verifier for the service's origin, holding the present lists unless this is a gate */
    public Admission login(Bytes message, SignOnVerifier verifier, TokenStore store, Instant now) {
        try {
            Decoder in = Decoder.versioned(message);
            return in.fixed(Login.ID_LENGTH).equals(serviceId)
                    ? login(Login.read(in, service), verifier, store, now)
                    : new Refused(Reason.UNKNOWN_SERVICE);
        } catch (MalformedException e) {
            return new Refused(Reason.MALFORMED);
        }
    }

    public Admission reUp(Bytes message, TokenStore store, Instant now) {
        try {
            return reUp(ReUp.decode(message), store, now);
        } catch (MalformedException e) {
            return new Refused(Reason.MALFORMED);
        }
    }

    private Admission login(Login login, SignOnVerifier verifier, TokenStore store, Instant now) {
        if (!service.isCurrent(login.t(), now)) {
            return new Refused(Reason.WRONG_EPOCH);
        }
        Nonce nonce = Nonce.ofResponse(login.showing());
        ListId list = Disclosure.listOf(login.showing());
        SignOnRequest request = verifier.requestFor(nonce, list, Login.terms(service, login.t()));
        if (login.listLength()
                != request.lists().stream().mapToInt(ListState::length).sum()) {
            return new Refused(Reason.OUTDATED);
        }
        Verdict verdict = verifier.verify(
                request,
                login.showing(),
                now,
                Login.recordedAs(nonce, login.tokens().get(0)),
                statement -> tokens.addLogin(statement, login.t(), login.tokens(), login.seatCommitment()));
        if (!(verdict instanceof Verdict.Accepted accepted && hasPlan(accepted))) {
            return new Refused(
                    verdict instanceof Verdict.Refused refused && refused.reason() == Verdict.Reason.UNAVAILABLE
                            ? Reason.UNAVAILABLE
                            : Reason.NOT_ENTITLED);
        }
        // A re-up shows no credential, so nothing else would end the session of a user who is no longer entitled.
        Instant chainEnd =
                Collections.min(List.of(service.startOf(login.t()).plusSeconds(service.chain()), list.expiry()));
        return admit(
                login,
                new TokenStore.Holder(Login.sessionOf(nonce), login.showing().sha256(), chainEnd),
                store,
                now);
    }

    private boolean hasPlan(Verdict.Accepted accepted) {
        return accepted.attributes().entrySet().stream()
                .allMatch(plan -> plan.getKey().type() == AttributeType.BOOLEAN
                        && !plan.getKey().selfAsserted()
                        && plan.getValue().equals("true"));
    }

    private Admission admit(Login login, TokenStore.Holder holder, TokenStore store, Instant now) {
        List<G1> run = login.tokens();
        Pass pass = pass(holder, login.t(), run.size());
        if (!now.isBefore(pass.until())) {
            return new Refused(Reason.WRONG_EPOCH);
        }
        for (int k = 0; k < run.size(); k++) {
            if (!claim(login.t() + k, run.get(k).encode(), holder, store)) {
                int lastTaken = IntStream.range(k, run.size())
                        .filter(later -> store.holderOf(
                                        login.t() + later, run.get(later).encode())
                                .isPresent())
                        .max()
                        .orElse(k);
                return new Refused(Reason.SEAT_IN_USE, Optional.of(service.startOf(login.t() + lastTaken + 1)));
            }
        }
        return pass;
    }

    private Admission reUp(ReUp reUp, TokenStore store, Instant now) {
        if (!service.isCurrent(reUp.t(), now)) {
            return new Refused(Reason.WRONG_EPOCH);
        }
        TokenStore.Holder holder = store.holderOf(reUp.t(), reUp.present()).orElse(null);
        if (holder == null || !holder.session().equals(reUp.session())) {
            return new Refused(Reason.NO_SESSION);
        }
        long next = reUp.t() + 1;
        if (!service.startOf(next).isBefore(holder.chainEnd())) {
            return new Refused(Reason.CHAIN_ENDED);
        }
        if (!reUp.holds(tokens)) {
            return new Refused(Reason.NOT_ENTITLED);
        }
        // A wallet whose answer was lost asks again.
        Optional<TokenStore.Holder> nextHolder =
                claim(next, reUp.next(), holder, store) ? Optional.of(holder) : store.holderOf(next, reUp.next());
        if (nextHolder.isEmpty()) {
            // Another node has claimed the token, and has yet to say for whom.
            return new Refused(Reason.UNAVAILABLE);
        }
        return nextHolder.get().equals(holder)
                ? pass(holder, reUp.t(), 2)
                : new Refused(Reason.SEAT_IN_USE, Optional.of(service.startOf(next + 1)));
    }

    /** Twice the skew, so that a token outlasts its epoch also for a node whose clock is slow. */
    private boolean claim(long epoch, Bytes token, TokenStore.Holder holder, TokenStore store) {
        return store.claim(
                epoch,
                token,
                holder,
                service.startOf(epoch + 1).plus(service.skew().multipliedBy(2)));
    }

    private Pass pass(TokenStore.Holder holder, long first, int epochs) {
        return new Pass(
                holder.session(),
                holder.login(),
                service.startOf(first),
                Collections.min(List.of(service.startOf(first + epochs), holder.chainEnd())),
                holder.chainEnd());
    }
}
