package org.cloakroom.it.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.cloakroom.cli.demo.Checkout;

/** A Maven project that gets Cloakroom as the developers' page says. All share a local repository that starts empty. */
record FreshProject(Machine machine, String name) {
    static final Path ROOT = Checkout.current().root();

    /** The code blocks of the developers' page. */
    static List<String> examples(String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve("docs/developers.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    String template(String file) throws IOException {
        return Files.readString(ROOT.resolve("it/e2e/src/test/resources/release/" + name + "/" + file));
    }

    void write(String file, String content) throws IOException {
        machine.write(name + "/" + file, content);
    }

    void build(String pom, String goals) throws IOException, InterruptedException {
        write("pom.xml", pom.replace("@REPOSITORIES@", examples("xml").get(0)));
        machine.sh("""
                cd %s
                tar -xzf ../release/cloakroom-maven-*.tar.gz
                MAVEN_OPTS=-XX:TieredStopAtLevel=1 "%s/bin/mvn" -B -ntp --strict-checksums -Dmaven.repo.local="$PWD/../local" %s
                """.formatted(name, System.getProperty("maven.home"), goals));
    }
}
