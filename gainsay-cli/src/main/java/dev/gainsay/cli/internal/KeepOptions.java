package dev.gainsay.cli.internal;

import static dev.gainsay.project.internal.build.ProjectDataFolder.projectOf;

import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.store.CoverageRun;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.project.internal.Side;
import dev.gainsay.report.internal.coverage.Coverage;
import dev.gainsay.report.internal.coverage.Rank;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code diff} and {@code check} keep in {@code .gainsay}. */
final class KeepOptions {
    private static final Duration FOR_INSIGHTS = Duration.ofSeconds(3);

    @Option(names = "--no-cache", description = "Use no build, verdict or input that earlier runs stored.")
    private boolean afresh;

    @Option(names = "--coverage", description = "Record graded coverage for report and covers. --format html does too.")
    boolean coverage;

    boolean recalls() {
        return !afresh;
    }

    static DataFolder store(Path here) {
        return new DataFolder(projectOf(here).resolve(DataFolder.NAME));
    }

    /** {@code given} is what the user called the new side. The sources of a revision are not those at hand. */
    StorageOptions keeping(Path here, Side side, @Nullable String given, boolean seeded) {
        boolean atHand = given == null || Files.isDirectory(here.resolve(given));
        List<Path> sources = side.sourceRoots().stream()
                .flatMap(root -> Stream.of(projectOf(here).resolve(root), here.resolve(root))
                        .filter(Files::isDirectory)
                        .limit(1))
                .map(root -> root.toAbsolutePath().normalize())
                .toList();
        return new StorageOptions(store(here), !afresh, seeded, coverage, atHand ? sources : List.of());
    }

    /** What a run has just recorded. */
    static Coverage recorded(Report report, Terminal terminal) throws IOException {
        Coverage coverage = Coverage.read(
                List.of(store(terminal.workingDirectory())),
                CoverageRun.isOf(report.isCheck() ? "check" : "diff"),
                StoreOptions.tree(terminal, List.of()),
                StoreOptions.warnings(terminal));
        Insights.gather(
                coverage.files().stream()
                        .filter(file -> file.totals().share(Rank.INCOMPLETE) > 0)
                        .toList(),
                true,
                report.interrupted() ? Duration.ZERO : FOR_INSIGHTS,
                StoreOptions.warnings(terminal));
        return coverage;
    }
}
