package org.cloakroom.it.extension;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Http;
import org.cloakroom.it.harness.Unchecked;

/** Clicks an extension's icon. Unlike opening its popup from a script, that grants it {@code activeTab}. */
final class Toolbar {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Toolbar() {}

    static void clickIcon(Browser browser, String extensionId) {
        String url = browser.url();
        Object tabs = browser.devTools("Target.getTargets", Map.of("filter", List.of(Map.of("type", "tab"))))
                .get("targetInfos");
        Object tab = ((List<?>) tabs)
                .stream()
                        .map(target -> (Map<?, ?>) target)
                        .filter(target -> url.equals(target.get("url")))
                        .findFirst()
                        .orElseThrow()
                        .get("targetId");
        Map<String, Object> command = Map.of(
                "id", 1, "method", "Extensions.triggerAction", "params", Map.of("id", extensionId, "targetId", tab));
        assertThat(Unchecked.get(() -> sendToBrowser(browser, JSON.writeValueAsString(command))))
                .contains("\"result\"");
    }

    /** The command is for the browser as a whole, and the driver talks only to pages. */
    private static String sendToBrowser(Browser browser, String command) throws Exception {
        String version = Http.get("http://" + browser.debuggerAddress() + "/json/version")
                .body();
        URI address = URI.create(
                JSON.readTree(version).required("webSocketDebuggerUrl").asText());
        CompletableFuture<String> answer = new CompletableFuture<>();
        WebSocket.Listener listener = new WebSocket.Listener() {
            @Override
            public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
                answer.complete(text.toString());
                return answer;
            }
        };
        WebSocket socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(address, listener)
                .get(1, TimeUnit.MINUTES);
        try {
            socket.sendText(command, true).join();
            return answer.get(1, TimeUnit.MINUTES);
        } finally {
            socket.abort();
        }
    }
}
