package org.cloakroom.it.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.Programs;
import org.cloakroom.it.harness.Unchecked;
import org.openqa.selenium.By;

/** The demo's front page. */
public record TourPage(Browser browser, String url) {
    /** Stands in for the entry point, which would build, and answers the question that an authority is asked. */
    private static final String LAUNCHER = """
            java=("$@")
            function ./cloakroom { if [ "$2" = approve ]; then "${java[@]}" "$@" --yes; else "${java[@]}" "$@"; fi; }
            """;

    public TourPage open() {
        browser.open(url);
        return this;
    }

    /** Follows the first link to {@code origin}, in this tab. */
    public SitePage visit(String origin) {
        browser.open(open().browser
                .find(By.cssSelector("#tour a[href='" + origin + "']"))
                .getDomProperty("href"));
        return new SitePage(browser);
    }

    /** All that one column holds, with the records that are folded away. */
    public String learnedBy(String party) {
        return browser.find(By.id("learned-" + party)).getDomProperty("textContent");
    }

    /** Pastes a stop's commands into a shell, and returns what they print. */
    public String run(String stop, Path folder) {
        return paste(open().browser.find(By.cssSelector("#" + stop + " pre")).getDomProperty("textContent"), folder);
    }

    public static String paste(String commands, Path folder) {
        List<String> shell = new ArrayList<>(List.of("bash", "-c", LAUNCHER + commands, "bash"));
        shell.addAll(Programs.java());
        shell.addAll(List.of(
                "-jar",
                Checkout.current()
                        .root()
                        .resolve("cli/target/cloakroom-cli.jar")
                        .toString()));
        return Unchecked.get(() -> {
            ProcessBuilder builder = new ProcessBuilder(shell).redirectErrorStream(true);
            builder.environment()
                    .put("TMPDIR", Files.createTempDirectory(folder, "shell").toString());
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            return output;
        });
    }
}
