package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.build.ProjectDataFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code gainsay accept}. */
@Command(
        name = "accept",
        description = {
            "Records changes as intended, in " + Acceptances.FILE
                    + ", so that diff passes them until they are edited again.",
            "Without sides it accepts what the last diff found. With them it runs a diff first."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class AcceptCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Parameters(index = "0", arity = "0..1", paramLabel = "OLD", description = "As for diff.")
    private @Nullable String old;

    @Parameters(index = "1", arity = "0..1", paramLabel = "NEW", description = "As for diff.")
    private @Nullable String next;

    @Mixin
    private final Comparing comparing = new Comparing();

    @Override
    public Integer call() throws InterruptedException {
        Path project = ProjectDataFolder.projectOf(main.terminal().workingDirectory());
        Acceptances file = new Acceptances(project);
        try {
            return old == null
                    ? accept(file, lastFindings(file))
                    : comparing.run(
                            old,
                            next,
                            main.terminal(),
                            project,
                            (report, locate) -> report.interrupted()
                                    ? Exit.INTERRUPTED
                                    : accept(file, Acceptances.findings(report)));
        } catch (IOException | InvalidPathException e) {
            throw BadInput.ofFile(e);
        }
    }

    private List<String> lastFindings(Acceptances file) throws IOException {
        Filter filter = comparing.search.filter();
        List<String> findings = file.lastFindings().stream()
                .filter(line -> filter.admits(
                        line.substring(0, line.indexOf('#')), line.substring(line.indexOf('#') + 1, line.indexOf('('))))
                .toList();
        if (findings.isEmpty()) {
            throw new BadInput(
                    "The last diff here left no such findings to accept: run `gainsay diff` first, or name the sides.");
        }
        return findings;
    }

    private int accept(Acceptances file, List<String> findings) throws IOException {
        List<String> added = file.accept(findings);
        PrintWriter out = main.terminal().out();
        added.forEach(line -> out.println(Terminal.oneLine(line.substring(0, line.indexOf(' ')))));
        out.println(
                added.isEmpty()
                        ? "There is nothing new to accept."
                        : "Accepted " + added.size() + " in " + Acceptances.FILE + ": commit it with the change.");
        return Exit.OK;
    }
}
