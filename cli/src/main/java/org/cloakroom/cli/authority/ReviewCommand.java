package org.cloakroom.cli.authority;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "review",
        description = "Verify a case or a request, and show what it asks and why. It decides nothing.")
final class ReviewCommand extends FolderCommand {
    @Mixin
    Examination examination = new Examination();

    @Parameters(paramLabel = "FILE", description = Matter.FILE_HELP)
    Path file = Path.of("");

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException {
        Matter.read(file).examine(examination, unlock(), out);
        out.println("Decide with \"cloakroom authority approve\" or \"cloakroom authority decline\".");
    }
}
