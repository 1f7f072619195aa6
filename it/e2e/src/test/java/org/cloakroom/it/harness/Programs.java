package org.cloakroom.it.harness;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.process.Children;

/** Finds the machine's own programs. */
public final class Programs {
    private Programs() {}

    /** The start of a command that runs this JDK with the tests' options. */
    public static List<String> java() {
        return List.of(
                Children.javaExecutable(), "@" + Checkout.current().root().resolve("scripts/test-jvm.options"));
    }

    /** The program in the environment variable {@code setting}, or else the first of {@code names} on the PATH. */
    public static File find(String setting, String... names) {
        String chosen = System.getenv(setting);
        return (chosen == null ? Stream.of(names) : Stream.of(chosen))
                .flatMap(Programs::places)
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "Cannot find %s. Run ./cloakroom test, or name it in %s.".formatted(names[0], setting)));
    }

    private static Stream<File> places(String program) {
        if (program.contains(File.separator)) {
            return Stream.of(new File(program));
        }
        return Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(folder -> new File(folder, program));
    }
}
