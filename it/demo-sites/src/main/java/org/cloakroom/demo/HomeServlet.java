package org.cloakroom.demo;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloakroom.adapter.CloakroomPrincipal;

/** {@code GET /}: the sign-in links, or everything that the site has learned about the user. */
final class HomeServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    // Certified does not mean harmless: users choose their own names. Mustache escapes every value.
    private static final Mustache PAGE = new DefaultMustacheFactory("org/cloakroom/demo").compile("home.mustache");
    private static final Map<String, String> LABELS =
            Map.of("firstName", "First name", "email", "E-mail address", "membership", "Membership");

    private final transient Site site;
    private final transient LinkedAccounts links;
    private final transient PollServlet poll;
    private final transient Optional<Board> board;

    HomeServlet(Site site, LinkedAccounts links, PollServlet poll, Optional<Board> board) {
        this.board = board;
        this.poll = poll;
        this.links = links;
        this.site = site;
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Map<String, Object> model = new HashMap<>();
        model.put("site", Map.of("name", site.name(), "title", site.title(), "welcome", site.welcome()));
        model.put("admitsGuests", site.guests().isPresent());
        model.put("forStaff", site.isForStaff());
        model.put("hasDesk", site.has(Site.DESK));
        model.put("hasPoll", site.has(Site.POLL));
        board.ifPresent(present -> model.put("board", Map.of("posts", present.posts(), "maxLength", Board.MAX_LENGTH)));
        model.put("tally", poll.tally());
        if (request.getUserPrincipal() instanceof CloakroomPrincipal user) {
            model.put("signedIn", true);
            model.put("mayVote", PollServlet.mayVote(user));
            model.put("atDesk", user.policy().equals(Site.DESK));
            model.put("oidc", user.mode() == CloakroomPrincipal.Mode.OIDC);
            model.put("linkedAccount", links.accountOf(user).orElse(""));
            model.put("subject", user.subject().orElse(""));
            model.put("firstName", user.claims().getOrDefault("firstName", ""));
            model.put("hasEvidence", user.evidence().isPresent());
            model.put("claims", labelled(user.claims()));
        }
        response.setContentType("text/html;charset=utf-8");
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
        PAGE.execute(response.getWriter(), model);
    }

    private static List<Map<String, Object>> labelled(Map<String, Object> claims) {
        return claims.entrySet().stream()
                .map(claim ->
                        Map.of("label", LABELS.getOrDefault(claim.getKey(), claim.getKey()), "value", claim.getValue()))
                .toList();
    }
}
