package dev.gainsay.cli.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.delete.Algorithm;
import dev.gainsay.internal.delete.Minimality;
import dev.gainsay.reduce.internal.ChangeReduction;
import dev.gainsay.reduce.internal.FileReduction;
import dev.gainsay.reduce.internal.ReduceSettings;
import dev.gainsay.reduce.internal.ReductionSummary;
import dev.gainsay.reduce.internal.command.Expectation;
import dev.gainsay.reduce.internal.syntax.Language;
import dev.gainsay.reduce.internal.text.Unit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code gainsay reduce}. */
@Command(
        name = "reduce",
        customSynopsis = {
            "gainsay reduce FILE [OPTIONS] -- COMMAND...",
            "       gainsay reduce --changes REVISION [OPTIONS] -- COMMAND..."
        },
        description = {
            "Finds the smallest file, or the fewest hunks, on which a command still fails the same way.",
            "{} in COMMAND stands for the candidate. Without it, the candidate is its standard input."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ReduceCommand implements Callable<Integer> {
    private static final int MOST_JOBS = 1024;

    @ParentCommand
    private Main main;

    @Spec
    private CommandSpec spec;

    @Parameters(hidden = true)
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--changes",
            paramLabel = "REVISION",
            description = "Reduce the hunks between this revision and the working tree, and print them as a patch.")
    private @Nullable String revision;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Where to keep the best result. Default: NAME.reduced.EXT beside the file.")
    private @Nullable Path output;

    @Option(names = "--exit", paramLabel = "CODE", description = "The failure is this exit code.")
    private @Nullable Integer exit;

    @Option(
            names = "--match",
            paramLabel = "REGEX",
            description = "The failure is output or error output that has this pattern.")
    private @Nullable String match;

    @Option(names = "--hangs", description = "The failure is to run into the time-out (default: 10s).")
    private boolean hangs;

    @Option(
            names = "--script",
            description =
                    "COMMAND is a C-Reduce style script: it runs beside the candidate, and exit 0 means interesting.")
    private boolean script;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "For each run. Default: 5s more than ten times the original's time.")
    private @Nullable Duration timeout;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            description = "For a failure that comes only sometimes: any of N runs may show it.")
    private int repeat = 1;

    @Option(
            names = "--units",
            paramLabel = "UNIT",
            split = ",",
            description = "Some of syntax, lines, tokens, characters, bytes. Default: all that suit the file.")
    private List<Unit> units = new ArrayList<>();

    @Option(
            names = "--language",
            paramLabel = "NAME",
            description = "java, json, xml, html, c, javascript, python or other. Default: by the file's name.")
    private @Nullable Language language;

    @Option(
            names = "--algorithm",
            paramLabel = "NAME",
            description = "adaptive (the default), single, halving, balanced or ddmin.")
    private Algorithm algorithm = Algorithm.ADAPTIVE;

    @Option(
            names = "--minimal",
            paramLabel = "N|all",
            description =
                    "Go on until no removal of up to N units still fails (default: 1), or look for the global minimum.")
    private String minimal = "1";

    @Option(names = "--jobs", paramLabel = "N", description = "Runs at once (default: 1). The result is the same.")
    private int jobs = 1;

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description = "Stop after this long, with the best so far. Default: no limit.")
    private Duration budget = Duration.ofDays(365);

    @Option(
            names = "--allow-execution",
            description = "Let COMMAND execute candidates, in a scratch folder with a scratch HOME.")
    private boolean mayExecute;

    @Option(names = "--trace", description = "Print each step.")
    private boolean trace;

    @Override
    public Integer call() {
        List<String> arguments = spec.commandLine().getParseResult().originalArgs();
        int dashes = arguments.indexOf("--");
        if (dashes < 0 || dashes == arguments.size() - 1) {
            throw new BadInput(
                    "The command to run is missing: put it after --, as in `gainsay reduce crash.json -- ./parse {}`.");
        }
        List<String> command = List.copyOf(arguments.subList(dashes + 1, arguments.size()));
        List<String> files = words.subList(0, Math.max(0, words.size() - command.size()));
        try {
            if (revision == null) {
                reduceFile(files, settings(command));
            } else {
                reduceChanges(revision, files, settings(command));
            }
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            throw new BadInput(
                    "A file cannot be read or written (" + e.getMessage()
                            + "): check its name, its permissions and the free space.",
                    e);
        }
        return Exit.OK;
    }

    private void reduceFile(List<String> files, ReduceSettings settings) throws IOException {
        if (files.size() != 1) {
            throw new BadInput(files.size() + " files were given: name one before --, or use --changes.");
        }
        var options = new FileReduction.Options(Set.copyOf(units), Optional.ofNullable(language), mayExecute);
        try (var report = new ReduceReport(main.terminal(), "byte", trace)) {
            report.print(
                    FileReduction.run(Path.of(files.get(0)), options, settings, report),
                    settings.depth(),
                    main.terminal().out());
        }
    }

    private void reduceChanges(String since, List<String> files, ReduceSettings settings) throws IOException {
        if (!files.isEmpty() || !units.isEmpty() || language != null || mayExecute) {
            throw new BadInput(
                    "--changes reduces hunks: leave out the file, --units, --language and --allow-execution.");
        }
        try (var report = new ReduceReport(main.terminal(), "hunk", trace)) {
            ReductionSummary summary = ChangeReduction.run(since, settings, report);
            report.print(summary, settings.depth(), main.terminal().err());
            Files.copy(summary.output(), main.terminal().bytes());
        }
    }

    private ReduceSettings settings(List<String> command) {
        if (jobs < 1 || jobs > MOST_JOBS) {
            throw new BadInput("--jobs is " + jobs + ": give a number from 1 to " + MOST_JOBS + ".");
        }
        if (repeat < 1) {
            throw new BadInput("--repeat is " + repeat + ": give 1 or more.");
        }
        if (!minimal.matches("all|[1-9]\\d{0,5}")) {
            throw new BadInput("--minimal is " + minimal + ": give a number from 1, or all.");
        }
        return new ReduceSettings(
                command,
                main.terminal().workingDirectory().toAbsolutePath(),
                Optional.ofNullable(output),
                new Expectation(
                        exit == null ? OptionalInt.empty() : OptionalInt.of(exit),
                        Optional.ofNullable(match).map(ReduceCommand::pattern),
                        hangs,
                        script),
                Optional.ofNullable(timeout),
                repeat,
                algorithm,
                minimal.equals("all") ? Minimality.ALL : Integer.parseInt(minimal),
                jobs,
                budget);
    }

    private static Pattern pattern(String regex) {
        try {
            return Pattern.compile(regex, Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            throw new BadInput(
                    "--match " + regex + " is not a regular expression (" + e.getDescription()
                            + "): put \\ before special characters.",
                    e);
        }
    }
}
