package org.cloakroom.cli;

import java.io.IOException;
import java.io.PrintWriter;
import org.cloakroom.cli.audit.AuditCommand;
import org.cloakroom.cli.authority.AuthorityCommand;
import org.cloakroom.cli.card.CardCommand;
import org.cloakroom.cli.cases.CaseCommand;
import org.cloakroom.cli.demo.Checkout;
import org.cloakroom.cli.demo.DemoCommand;
import org.cloakroom.cli.io.Causes;
import org.cloakroom.cli.io.Terminal;
import org.cloakroom.cli.realm.RealmCommand;
import org.cloakroom.cli.subscription.GateCommand;
import org.cloakroom.cli.subscription.GatewayCommand;
import org.cloakroom.cli.wallet.WalletCommand;
import org.cloakroom.core.committee.CheatingException;
import org.cloakroom.core.encoding.MalformedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root of the command tree. */
@Command(
        name = "cloakroom",
        description = "Private sign-on for Keycloak.",
        subcommands = {
            RealmCommand.class,
            AuthorityCommand.class,
            CaseCommand.class,
            AuditCommand.class,
            GatewayCommand.class,
            GateCommand.class,
            CardCommand.class,
            WalletCommand.class
        })
public final class Cloakroom {
    private static final int CHEATING = 3;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    public static CommandLine commandLine() {
        CommandLine root = new CommandLine(new Cloakroom());
        root.getCommandSpec()
                .version(String.valueOf(Cloakroom.class.getPackage().getImplementationVersion()));
        if (Checkout.isNamed()) {
            root.addSubcommand(new DemoCommand());
        } else {
            AbsentCommand.addAllTo(root);
        }
        return root.setParameterExceptionHandler((problem, arguments) -> reportMisuse(problem))
                .setExecutionExceptionHandler(Cloakroom::report);
    }

    /** A list of commands is worth printing, but a page of options would scroll the mistake out of sight. */
    private static int reportMisuse(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        PrintWriter err = command.getErr();
        err.println(problem.getMessage());
        UnmatchedArgumentException.printSuggestions(problem, err);
        if (command.getSubcommands().isEmpty()) {
            err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        } else {
            command.usage(err);
        }
        return CommandLine.ExitCode.USAGE;
    }

    /** Trouble with the machine gets a sentence; only a bug gets a stack trace. */
    private static int report(Exception problem, CommandLine command, ParseResult parsed) throws Exception {
        if (problem instanceof CommandFailure) {
            String.valueOf(problem.getMessage())
                    .lines()
                    .map(Terminal::printable)
                    .forEach(command.getErr()::println);
        } else if (problem instanceof MalformedException) {
            command.getErr().println(Terminal.printable("Refused: " + problem.getMessage() + "."));
        } else if (problem instanceof CheatingException cheating) {
            command.getErr().println("Cheating: " + cheating.getMessage() + ".");
            command.getErr()
                    .println("Keep this ceremony's files as proof, and propose a new charter without "
                            + cheating.cheater() + ".");
            return CHEATING;
        } else if (problem instanceof IOException) {
            command.getErr().println("A file or connection failed: " + Causes.of(problem) + ".");
        } else {
            throw problem;
        }
        return CommandLine.ExitCode.SOFTWARE;
    }
}
