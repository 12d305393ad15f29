package dev.gainsay.cli.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.build.ProjectDataFolder;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code gainsay diff}. */
@Command(
        name = "diff",
        description = {
            "Shows what behaves differently in two versions, as the smallest examples.",
            "A side is a jar, a folder of classes or sources, group:artifact:version, or a git revision."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class DiffCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Parameters(
            index = "0",
            paramLabel = "OLD",
            description = "The old side, or both as A..B. A branch means its merge base.")
    private String old;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NEW",
            description = "The new side. Default: the working tree.")
    private @Nullable String next;

    @Mixin
    private final ReportOptions reporting = new ReportOptions();

    @Mixin
    private final Comparing comparing = new Comparing();

    @Override
    public Integer call() throws InterruptedException {
        Terminal terminal = main.terminal();
        reporting.check(terminal);
        reporting.follow(comparing.search.keep);
        Path project = ProjectDataFolder.projectOf(terminal.workingDirectory());
        try {
            return comparing.run(old, next, terminal, project, (report, locate) -> {
                int exit = reporting.deliver(report, locate, terminal);
                try {
                    new Acceptances(project).rememberFindings(report);
                } catch (IOException e) {
                    terminal.err()
                            .println("gainsay: the findings could not be kept for `gainsay accept` ("
                                    + Terminal.oneLine(e.toString()) + ").");
                }
                return exit;
            });
        } catch (IOException | InvalidPathException e) {
            throw BadInput.ofFile(e);
        }
    }
}
