package org.cloakroom.cli.card;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Causes;
import org.cloakroom.cli.io.Terminal;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command of the terminal's, which turns the library's clauses into sentences. */
abstract class TerminalStep implements Callable<Integer> {
    static final String FOLDER = "The terminal's folder, which holds its key and what it has synced.";

    @Spec
    CommandSpec spec = CommandSpec.create();

    private final String onFailure;

    TerminalStep(String onFailure) {
        this.onFailure = onFailure;
    }

    abstract int run(PrintWriter out) throws IOException, InterruptedException;

    @Override
    public Integer call() throws InterruptedException {
        try {
            return run(spec.commandLine().getOut());
        } catch (IOException e) {
            throw new CommandFailure(onFailure + ": " + Causes.of(e) + ".");
        } catch (IllegalArgumentException e) {
            throw badOptions(Terminal.printable(onFailure + ": " + e.getMessage() + "."));
        }
    }

    ParameterException badOptions(String sentence) {
        return new ParameterException(spec.commandLine(), sentence);
    }
}
