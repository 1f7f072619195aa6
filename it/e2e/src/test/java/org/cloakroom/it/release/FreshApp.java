package org.cloakroom.it.release;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.it.harness.FreePort;

/** A Servlet app in Tomcat, whose Cloakroom parts are the manual's examples. */
final class FreshApp {
    private final FreshProject project;
    private final int port = FreePort.next();

    FreshApp(Machine machine) throws IOException, InterruptedException {
        project = new FreshProject(machine, "shop");
        List<String> java = FreshProject.examples("java");
        String listener = java.get(0)
                .replace("\"https://id.example/realms/staff\"", "System.getenv(\"ISSUER\")")
                .replace("https://shop.example", origin());
        project.write(
                "src/main/java/example/SignOn.java",
                project.template("SignOn.java").replace("@LISTENER@", listener));
        String reader = java.get(1).replaceFirst("}\\s*$", "page = \"<p id=user>\" + membership + account; }");
        project.write(
                "src/main/java/example/Home.java", project.template("Home.java").replace("@READER@", reader));
        project.write("Serve.java", project.template("Serve.java"));
        project.build(
                project.template("pom.xml")
                        .replace("@DEPENDENCY@", FreshProject.examples("xml").get(1)),
                "compile war:exploded dependency:copy-dependencies -DincludeScope=provided");
    }

    String origin() {
        return "http://shop.localhost:" + port;
    }

    void start(String issuer) throws IOException, InterruptedException {
        String command =
                "java -Duser.home=\"$PWD\" -cp 'shop/target/dependency/*' shop/Serve.java %d \"$PWD/shop/target/shop-1\"";
        project.machine()
                .start("tomcat", command.formatted(port), Map.of("ISSUER", issuer))
                .awaitReady(() -> Loopback.isListening(port));
    }
}
