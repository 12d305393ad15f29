package dev.gainsay.cli.internal;

import static dev.gainsay.project.internal.build.ProjectDataFolder.projectOf;

import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.project.internal.ChangedLines;
import dev.gainsay.report.internal.coverage.Coverage;
import dev.gainsay.report.internal.coverage.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the commands that read the records of tests look for them. */
final class StoreOptions {
    @Option(
            names = "--store",
            paramLabel = "FOLDER",
            description = "What gainsay.store was set to. Default: every .gainsay in the project. Repeatable.")
    private List<Path> stores = new ArrayList<>();

    static Consumer<String> warnings(Terminal terminal) {
        return warning -> terminal.err().println("gainsay: warning: " + Terminal.oneLine(warning));
    }

    /** The project's files, with {@code sources} as further folders of sources. */
    static ProjectFiles tree(Terminal terminal, List<Path> sources) throws IOException {
        return new ProjectFiles(projectOf(terminal.workingDirectory()), folders("--source-path", sources, terminal));
    }

    static List<Path> folders(String option, List<Path> given, Terminal terminal) {
        for (Path folder : given) {
            if (!Files.isDirectory(terminal.workingDirectory().resolve(folder))) {
                throw new BadInput("There is no folder " + folder + ", which " + option + " names: check the path.");
            }
        }
        return given.stream().map(terminal.workingDirectory()::resolve).toList();
    }

    List<DataFolder> stores(Terminal terminal, ProjectFiles tree) {
        return stores.isEmpty()
                ? tree.stores()
                : folders("--store", stores, terminal).stream()
                        .map(DataFolder::new)
                        .toList();
    }

    Coverage coverage(Terminal terminal, ProjectFiles tree) throws IOException {
        Coverage coverage = Coverage.read(stores(terminal, tree), any -> true, tree, warnings(terminal));
        if (coverage.tests().isEmpty()) {
            throw new BadInput((coverage.stale() > 0
                            ? "The classes have changed since coverage was recorded"
                            : "No coverage has been recorded")
                    + ": run the tests with gainsay.coverage=true, or diff or check with --coverage.");
        } else if (coverage.stale() > 0) {
            warnings(terminal)
                    .accept("Records whose classes have changed are left out (" + coverage.stale()
                            + "): run those tests again, or `gainsay cache clear` if they are gone.");
        }
        return coverage;
    }

    /** The mutants of a run on their lines, beside whatever coverage has been recorded. */
    static Coverage marked(MutationReport report, @Nullable ChangedLines changed, Terminal terminal)
            throws IOException {
        ProjectFiles tree = tree(terminal, List.of());
        Coverage coverage = Coverage.read(tree.stores(), any -> true, tree, warnings(terminal))
                .withMutants(report.mutants(), tree);
        return changed == null ? coverage : coverage.withChanges(changed::in);
    }

    /** Prints text of the user's, which must not steer the terminal. */
    static String printable(List<String> lines) {
        return lines.stream()
                .map(line -> line.replaceAll("\\p{Cc}", " ") + "\n")
                .collect(Collectors.joining());
    }
}
