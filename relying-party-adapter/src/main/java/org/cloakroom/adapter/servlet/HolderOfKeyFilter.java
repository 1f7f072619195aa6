package org.cloakroom.adapter.servlet;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.cloakroom.adapter.HolderOfKey;
import org.cloakroom.adapter.Reply;
import org.jspecify.annotations.Nullable;

/**
 * Adds holder-of-key login to a Servlet app. Map it to {@code /*}, ahead of any filter that reads POST parameters.
 *
 * <p>Link to {@link HolderOfKey#SIGN_IN_PATH}. Afterwards {@code request.getUserPrincipal()} is a {@code KeyHolder},
 * until {@code request.logout()}. The filter blocks no page: the app decides what needs a user.
 */
public final class HolderOfKeyFilter implements Filter {
    private final HolderOfKey login;
    private volatile @Nullable RefusalHandler refusalHandler;

    public HolderOfKeyFilter(HolderOfKey login) {
        this.login = login;
    }

    /** Replaces the built-in page for refusals. */
    public HolderOfKeyFilter onRefusal(RefusalHandler handler) {
        this.refusalHandler = handler;
        return this;
    }

    @Override
    public void doFilter(ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = SignedInRequest.wrap((HttpServletRequest) servletRequest);
        HttpServletResponse response = (HttpServletResponse) servletResponse;
        Optional<Reply> reply = login.handle(
                new ServletWebRequest(request, () -> Optional.ofNullable(request.getUserPrincipal())),
                user -> SignedInRequest.signIn(request, user));
        if (reply.isPresent()) {
            ServletReplies.send(reply.get(), request, response, refusalHandler);
        } else {
            chain.doFilter(request, response);
        }
    }
}
