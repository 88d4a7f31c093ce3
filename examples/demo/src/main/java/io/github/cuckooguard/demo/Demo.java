package io.github.cuckooguard.demo;

import io.github.cuckooguard.demo.flood.FloodCommand;
import io.github.cuckooguard.demo.scenarios.ScenariosCommand;
import java.io.PrintWriter;
import java.util.Map;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.UnmatchedArgumentException;

/** Starts the demo, and turns each failure into a short message with no password in it. */
public final class Demo {
    /** Exit status 1 is kept for a broken promise. */
    private static final int COULD_NOT_RUN = 2;

    private Demo() {}

    public static void main(String[] args) {
        // PostgreSQL's driver logs a URL that it cannot parse, password and all.
        LogManager.getLogManager().reset();
        CommandLine command = commandLine(System.getenv());
        try {
            System.exit(command.execute(args));
        } catch (OutOfMemoryError e) {
            System.exit(fail(
                    command.getErr(), "Out of memory. Use fewer rows or lookups, or set JDK_JAVA_OPTIONS=-Xmx4g."));
        }
    }

    static CommandLine commandLine(Map<String, String> environment) {
        FloodCommand flood = new FloodCommand(environment);
        return new CommandLine(flood)
                .addSubcommand(new ScenariosCommand())
                // A password may begin with "@".
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, args) -> fail(
                        failure.getCommandLine().getErr(),
                        flood.withoutPasswords(describe(failure)) + "\nSee ./demo --help."))
                .setExecutionExceptionHandler((failure, command, parsed) ->
                        fail(command.getErr(), flood.withoutPasswords(describe(failure))));
    }

    private static String describe(Exception failure) {
        if (failure instanceof UnmatchedArgumentException unmatched) {
            // A value may be a password that followed a mistyped option.
            String first = unmatched.getUnmatched().isEmpty()
                    ? ""
                    : unmatched.getUnmatched().get(0);
            return first.startsWith("--")
                    ? "Unknown option " + first.replaceFirst("=.*", "") + "."
                    : "An argument is neither an option nor the command 'scenarios'.";
        }
        if (failure instanceof MissingParameterException missing
                && missing.getMissing().get(0) instanceof OptionSpec option) {
            // The usual message quotes the next argument, which may be --password=...
            return option.longestName() + " needs a value.";
        }
        return failure.getMessage() == null ? failure.toString() : failure.getMessage();
    }

    private static int fail(PrintWriter err, String message) {
        err.println("demo: " + message);
        err.flush();
        return COULD_NOT_RUN;
    }
}
