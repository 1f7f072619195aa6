package org.cloakroom.adapter.servlet;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpSession;
import java.security.Principal;
import java.util.function.Predicate;
import org.cloakroom.adapter.CloakroomPrincipal;
import org.jspecify.annotations.Nullable;

/** Shows the session's principal through the standard Servlet methods. */
final class SignedInRequest extends HttpServletRequestWrapper {
    private static final String PRINCIPAL = CloakroomPrincipal.class.getName();

    private SignedInRequest(HttpServletRequest request) {
        super(request);
    }

    /** Leaves a request alone if nobody signed in through the adapter, so that the app's other logins work as before. */
    static HttpServletRequest wrap(HttpServletRequest request) {
        return principal(request) == null ? request : new SignedInRequest(request);
    }

    static void signOutUnless(Predicate<CloakroomPrincipal> mayStay, HttpServletRequest request) {
        if (principal(request) instanceof CloakroomPrincipal principal && !mayStay.test(principal)) {
            request.getSession().invalidate();
        }
    }

    static void signIn(HttpServletRequest request, Principal principal) {
        // What a visitor put in the session stays, but one user's session never passes to the next.
        if (principal(request) != null) {
            request.getSession().invalidate();
        }
        HttpSession session = request.getSession();
        // Whoever knew the old id must not be signed in too.
        request.changeSessionId();
        session.setAttribute(PRINCIPAL, principal);
    }

    @Override
    public @Nullable Principal getUserPrincipal() {
        return principal(this);
    }

    /** Null for a guest, so that an app never takes all guests for one user. */
    @Override
    public @Nullable String getRemoteUser() {
        Principal principal = principal(this);
        boolean isGuest =
                principal instanceof CloakroomPrincipal user && user.subject().isEmpty();
        return principal == null || isGuest ? null : principal.getName();
    }

    @Override
    public @Nullable String getAuthType() {
        return principal(this) == null ? null : "CLOAKROOM";
    }

    @Override
    public void logout() {
        HttpSession session = getSession(false);
        if (session != null) {
            session.invalidate();
        }
    }

    private static @Nullable Principal principal(HttpServletRequest request) {
        HttpSession session = request.getSession(false);
        return session == null ? null : (Principal) session.getAttribute(PRINCIPAL);
    }
}
