package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import java.time.Duration;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code gainsay} command. A subcommand reaches the terminal through {@code @ParentCommand Main}. */
@Command(
        name = "gainsay",
        description = "Finds the smallest input that shows Java code wrong.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100,
        subcommands = {
            DiffCommand.class,
            CheckCommand.class,
            MutateCommand.class,
            ExplainCommand.class,
            AcceptCommand.class,
            ReportCommand.class,
            CoversCommand.class,
            CacheCommand.class,
            MergeCommand.class,
            ReduceCommand.class
        })
public final class Main implements Callable<Integer> {
    private static final int MOST_CAUSES = 20;

    private final Terminal terminal;

    /** For picocli, when it writes the shell completion. */
    private Main() {
        this(Terminal.system());
    }

    private Main(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] arguments) {
        // Other threads may leave no memory even to report its lack, and Java would then exit as a finding does.
        byte[] advice = ("gainsay: " + memoryAdvice() + System.lineSeparator()).getBytes(UTF_8);
        int exit = Exit.BAD_INPUT;
        try {
            exit = run(Terminal.system(), arguments);
        } catch (OutOfMemoryError unreported) {
            Terminal.writeErrorWithoutAllocating(advice);
        }
        System.exit(exit);
    }

    /** Runs one command line, and returns its {@link Exit} code. */
    static int run(Terminal terminal, String... arguments) {
        return run(new CommandLine(new Main(terminal)), terminal, arguments);
    }

    static int run(CommandLine line, Terminal terminal, String... arguments) {
        try {
            checkDecoded(terminal.workingDirectory().toString());
            checkDecoded(arguments);
            int exit = line.setOut(terminal.out())
                    .setErr(terminal.err())
                    .setColorScheme(Help.defaultColorScheme(terminal.colour() ? Help.Ansi.ON : Help.Ansi.OFF))
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .registerConverter(Duration.class, new DurationConverter())
                    .setParameterExceptionHandler((e, unused) -> refuse(terminal, usageError(e)))
                    .setExecutionExceptionHandler((e, command, parsed) -> failed(terminal, e))
                    .execute(arguments);
            return terminal.out().checkError()
                    ? refuse(
                            terminal,
                            "Standard output could not be written: check the free space, or what reads the pipe.")
                    : exit;
        } catch (RuntimeException | Error e) {
            return failed(terminal, e);
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }

    /** Under {@code LC_ALL=C} the JVM has replaced what is not ASCII, and a mangled name or pattern would mislead. */
    private static void checkDecoded(String... arguments) {
        for (String argument : arguments) {
            if (argument.indexOf('\uFFFD') >= 0) {
                throw new BadInput("The name " + argument
                        + " is not text in this locale: set LC_ALL to one with its encoding, such as C.UTF-8.");
            }
        }
    }

    Terminal terminal() {
        return terminal;
    }

    @Override
    public Integer call() {
        throw new BadInput("No command was given: `gainsay --help` lists them.");
    }

    private static String usageError(ParameterException e) {
        String command = e.getCommandLine().getCommandSpec().qualifiedName();
        String cause = String.valueOf(e.getMessage()).replaceFirst("\\.$", "");
        return cause + ". See `" + command + " --help`.";
    }

    private static int failed(Terminal terminal, Throwable e) {
        if (e instanceof CancellationException) {
            return Exit.INTERRUPTED;
        }
        if (e instanceof BadInput) {
            return refuse(terminal, String.valueOf(e.getMessage()));
        }
        if (Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .anyMatch(Main::isOutOfMemory)) {
            return refuse(terminal, memoryAdvice());
        }
        terminal.err()
                .println("gainsay: this is a fault in Gainsay, not in your input. Please report it with this trace.");
        e.printStackTrace(terminal.err());
        return Exit.FAULT;
    }

    private static String memoryAdvice() {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        return "Gainsay ran out of memory, of which it has " + megabytes
                + " MB: give it more, as with GAINSAY_OPTS=-Xmx" + Math.max(1, megabytes / 256) + "g.";
    }

    /** A thread that needs a class whose initialiser ran out of memory in another gets that error only by name. */
    private static boolean isOutOfMemory(Throwable e) {
        return e instanceof OutOfMemoryError
                || (e instanceof ExceptionInInitializerError
                        && String.valueOf(e.getMessage()).contains(OutOfMemoryError.class.getName()));
    }

    private static int refuse(Terminal terminal, String message) {
        terminal.err().println("gainsay: " + Terminal.oneLine(message));
        return Exit.BAD_INPUT;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            ResourceBundle build = ResourceBundle.getBundle(Main.class.getPackageName() + ".build");
            return new String[] {"gainsay " + build.getString("version")};
        }
    }
}
