package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.result.Merger;
import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.store.CorpusStore;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.report.internal.JsonReader;
import dev.gainsay.report.internal.MutationJson;
import dev.gainsay.report.internal.ReportedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code gainsay merge}. */
@Command(
        name = "merge",
        description = "Joins the JSON reports of all the shards of a run, and exits as the whole run would.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class MergeCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Parameters(arity = "1..*", paramLabel = "REPORT", description = "What each shard wrote with --format json.")
    private List<Path> reports;

    @Option(
            names = "--corpus",
            paramLabel = "FOLDER",
            description = "A shard's .gainsay, whose stored inputs join this project's. Repeatable.")
    private List<Path> corpora = new ArrayList<>();

    @Mixin
    private final ReportOptions reporting = new ReportOptions();

    @Override
    public Integer call() {
        Terminal terminal = main.terminal();
        try {
            Map<String, MutationReport> mutations = mutations(terminal);
            if (!mutations.isEmpty()) {
                reporting.checkForMutants(terminal);
                return reporting.deliver(MutationReport.merge(mutations), null, terminal);
            }
            reporting.check(terminal);
            Merger merger = new Merger();
            ReportedFiles files = new ReportedFiles();
            for (Path file : reports) {
                merger.add(
                        file.toString(),
                        JsonReader.read(terminal.workingDirectory().resolve(file)));
                files.add(terminal.workingDirectory().resolve(file));
            }
            CorpusStore local =
                    new CorpusStore(KeepOptions.store(terminal.workingDirectory()), StoreOptions.warnings(terminal));
            for (Path folder : StoreOptions.folders("--corpus", corpora, terminal)) {
                if (local.join(new DataFolder(folder)) == 0) {
                    StoreOptions.warnings(terminal).accept(folder + " holds no stored inputs.");
                }
            }
            return reporting.deliver(merger.whole(), files, terminal);
        } catch (IOException e) {
            throw BadInput.ofFile(e);
        }
    }

    /** By the names of their files, the reports, if they are those of {@code mutate}. */
    private Map<String, MutationReport> mutations(Terminal terminal) throws IOException {
        Map<String, MutationReport> read = new LinkedHashMap<>();
        for (Path file : reports) {
            MutationJson.read(terminal.workingDirectory().resolve(file))
                    .ifPresent(report -> read.put(file.toString(), report));
        }
        for (Path file : reports) {
            if (!read.isEmpty() && !read.containsKey(file.toString())) {
                throw new BadInput(file
                        + " is not a whole report of mutate, as the others are: leave it out, or run its shard again.");
            }
        }
        return read;
    }
}
