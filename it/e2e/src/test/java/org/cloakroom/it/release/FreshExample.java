package org.cloakroom.it.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.it.harness.ExampleApp.Framework;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.LiveRealm;

/** The Spring or the Quarkus example as a project of its own, without the checkout's parent POM. */
final class FreshExample {
    private final Framework framework;
    private final FreshProject project;

    FreshExample(Machine machine, Framework framework, String version) throws IOException, InterruptedException {
        this.framework = framework;
        project = new FreshProject(machine, framework.id());
        Path source = FreshProject.ROOT.resolve("it/" + framework.id() + "-example");
        // The annotation in these comes from the parent.
        FileUtils.copyDirectory(
                source.resolve("src").toFile(),
                machine.home().resolve(project.name() + "/src").toFile(),
                file -> !file.getName().equals("package-info.java"));
        String quarkus = Files.readString(FreshProject.ROOT.resolve("pom.xml"))
                .replaceFirst("(?s).*?<quarkus.version>(.*?)<.*", "$1");
        project.build(
                Files.readString(source.resolve("pom.xml"))
                        .replaceFirst(
                                "(?s)<parent>.*</parent>",
                                "<groupId>example</groupId><version>1</version>@REPOSITORIES@")
                        .replace("${project.version}", version)
                        .replace("${quarkus.version}", quarkus),
                "-Dmaven.compiler.release=17 -Dproject.build.sourceEncoding=UTF-8 package");
    }

    /** Returns its origin. */
    String start(LiveRealm realm) throws IOException, InterruptedException {
        int port = FreePort.next();
        String origin = "http://" + framework.id() + ".localhost:" + port;
        String command =
                "java -Duser.home=\"$PWD\" -D%s=%d -Dcloakroom.issuer=%s -Dcloakroom.client-id=%s -jar %s/target/%s"
                        .formatted(
                                framework.portKey(),
                                port,
                                realm.issuer(),
                                realm.registerSite(origin),
                                project.name(),
                                framework.jar());
        project.machine().start(project.name(), command, Map.of()).awaitReady(() -> Loopback.isListening(port));
        return origin;
    }
}
