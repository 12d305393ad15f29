package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.agent.internal.cover.CoverageStore;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.project.internal.ChangedLines;
import dev.gainsay.report.internal.coverage.Coverage;
import dev.gainsay.report.internal.coverage.CoverageSummary;
import dev.gainsay.report.internal.coverage.Lcov;
import dev.gainsay.report.internal.coverage.ProjectFiles;
import dev.gainsay.report.internal.coverage.Rank;
import dev.gainsay.report.internal.coverage.Totals;
import dev.gainsay.report.internal.page.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code gainsay report}. */
@Command(name = "report", description = "Shows the graded coverage that tests, diff and check have recorded.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ReportCommand implements Callable<Integer> {
    private static final Pattern MINIMUM =
            Pattern.compile("(incomplete|complete|proved)=(100|[0-9]{1,2}(?:\\.[0-9]+)?)%?");

    private enum Form {
        TEXT,
        HTML,
        LCOV,
        TYCHE
    }

    private static final Map<String, Form> BY_EXTENSION =
            Map.of("html", Form.HTML, "htm", Form.HTML, "info", Form.LCOV, "lcov", Form.LCOV, "jsonl", Form.TYCHE);

    @ParentCommand
    private Main main;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, html, lcov or tyche. Default: by the output's name (.html, .info, .jsonl), else text.")
    private @Nullable Form format;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the report here, and not to standard output.")
    private @Nullable Path output;

    @Option(
            names = "--min",
            paramLabel = "GRADE=PERCENT",
            split = ",",
            description = "Exit 1 unless so many blocks have the grade or a better one: incomplete=90,complete=50.")
    private List<String> minimums = new ArrayList<>();

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description = "For finding dead code and invariants (default: 10s).")
    private Duration budget = Duration.ofSeconds(10);

    @Option(names = "--source-path", paramLabel = "FOLDER", description = "Sources outside the project. Repeatable.")
    private List<Path> sources = new ArrayList<>();

    @Option(
            names = "--since",
            paramLabel = "BASE",
            description = "Give the page a view of the lines changed since this revision.")
    private @Nullable String since;

    @Mixin
    private final StoreOptions store = new StoreOptions();

    @Override
    public Integer call() {
        Terminal terminal = main.terminal();
        Map<Rank, Double> least = minimums();
        String extension = String.valueOf(output).replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT);
        Form form = format != null ? format : BY_EXTENSION.getOrDefault(extension, Form.TEXT);
        ReportOptions.check(output, terminal);
        if (since != null && form != Form.HTML) {
            throw new BadInput("--since is for the page: give --format html, or leave it out.");
        }
        ChangedLines changed = since == null ? null : new ChangedLines(terminal.workingDirectory(), since);
        try {
            ProjectFiles tree = StoreOptions.tree(terminal, sources);
            Coverage coverage = form == Form.TYCHE && least.isEmpty() ? Coverage.NONE : store.coverage(terminal, tree);
            Insights.gather(coverage.files(), form == Form.HTML, budget, StoreOptions.warnings(terminal));
            String text = switch (form) {
                case TEXT -> StoreOptions.printable(CoverageSummary.of(coverage));
                case HTML -> Page.write(changed == null ? coverage : coverage.withChanges(changed::in), null);
                case LCOV -> Lcov.write(coverage);
                case TYCHE -> observations(store.stores(terminal, tree));
            };
            if (output == null) {
                terminal.out().print(text);
            } else {
                Files.write(terminal.workingDirectory().resolve(output), text.getBytes(UTF_8));
            }
            return judge(coverage.totals(), least, terminal);
        } catch (IOException | InvalidPathException e) {
            throw BadInput.ofFile(e);
        }
    }

    private Map<Rank, Double> minimums() {
        Map<Rank, Double> least = new EnumMap<>(Rank.class);
        for (String minimum : minimums) {
            Matcher parts = MINIMUM.matcher(minimum.strip().toLowerCase(Locale.ROOT));
            if (!parts.matches()) {
                throw new BadInput(
                        "--min is " + minimum + ": give incomplete, complete or proved, then = and 0 to 100.");
            }
            least.merge(
                    Rank.valueOf(parts.group(1).toUpperCase(Locale.ROOT)), Double.valueOf(parts.group(2)), Math::max);
        }
        return least;
    }

    private static int judge(Totals totals, Map<Rank, Double> least, Terminal terminal) {
        List<String> missed = least.entrySet().stream()
                .filter(minimum -> totals.share(minimum.getKey()) < minimum.getValue())
                .map(minimum -> "gainsay: " + CoverageSummary.percent(totals.share(minimum.getKey()))
                        + " of the blocks are " + minimum.getKey().word() + " or better, and the minimum is "
                        + minimum.getValue() + "%.")
                .toList();
        missed.forEach(terminal.err()::println);
        return missed.isEmpty() ? Exit.OK : Exit.FINDING;
    }

    private String observations(List<DataFolder> stores) {
        StringBuilder lines = new StringBuilder();
        for (DataFolder data : stores) {
            new CoverageStore(data, StoreOptions.warnings(main.terminal()))
                    .observations()
                    .forEach(line -> lines.append(line).append('\n'));
        }
        if (lines.isEmpty()) {
            throw new BadInput("No tries have been recorded: run the properties with gainsay.observations=true.");
        }
        return lines.toString();
    }
}
