package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.Explain;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.SidePair;
import dev.gainsay.project.internal.Sides;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code gainsay explain}. */
@Command(
        name = "explain",
        description = "Prints a method's control-flow graph for Graphviz, with the invariant at each block.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ExplainCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Parameters(
            index = "0",
            paramLabel = "METHOD",
            description = "Such as com.acme.Search#find. Each overload gets a graph.")
    private String method;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TARGET",
            description = "As for check. Default: the working tree.")
    private @Nullable String target;

    @Option(names = "--budget", paramLabel = "TIME", description = "For all proving (default: 60s).")
    private Duration budget = Duration.ofSeconds(60);

    @Mixin
    private final SideOptions options = new SideOptions();

    @Override
    public Integer call() {
        if (!method.contains("#")) {
            throw new BadInput(method + " names no method: write it as com.acme.Search#find.");
        }
        Filter filter = new Filter(List.of(method), List.of());
        Terminal terminal = main.terminal();
        Path here = terminal.workingDirectory();
        try (ProgressLine progress = terminal.progress();
                Sides sides = Sides.resolveOne(target, here, options.building(here, false, true), progress::say)) {
            List<String> graphs = Explain.graphs(
                    options.running(sides.next(), new SidePair(sides.old(), sides.next()), Environment.CURRENT, here),
                    filter,
                    budget,
                    progress::say);
            progress.close();
            if (graphs.isEmpty()) {
                throw new BadInput(method
                        + " matches no method with a body: check the name, and give the class that declares it.");
            }
            graphs.forEach(terminal.out()::print);
            terminal.out().flush();
            return Exit.OK;
        }
    }
}
