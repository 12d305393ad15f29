package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.ReportJoiner;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.store.StorageOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Pipeline} for each part of a project that needs a class path of its own. They share the budget. */
public final class PipelineSeries {
    /**
     * One part.
     *
     * @param isDue false if it is known to have nothing to examine
     */
    public record ProjectPart(SideBuild old, SideBuild next, StorageOptions keeping, boolean isDue) {}

    private final List<ProjectPart> parts;
    private final Options options;
    private final BiFunction<ProjectPart, Options, Pipeline> pipelines;
    private @Nullable Pipeline running;
    private boolean interrupted;

    public PipelineSeries(
            List<ProjectPart> parts, Options options, BiFunction<ProjectPart, Options, Pipeline> pipelines) {
        this.parts = parts;
        this.options = options;
        this.pipelines = pipelines;
    }

    /** Makes {@link #run} return soon, with what it has. Any thread may call it. */
    public synchronized void interrupt() {
        interrupted = true;
        if (running != null) {
            running.interrupt();
        }
    }

    /** The caller deletes the scratch folder. */
    public Report run(Path scratch) throws IOException, InterruptedException {
        if (parts.size() == 1) {
            return start(parts.get(0), options.with(parts.get(0).keeping())).run(scratch);
        }
        requireMatches();
        List<ProjectPart> due = parts.stream().anyMatch(ProjectPart::isDue)
                ? parts.stream().filter(ProjectPart::isDue).toList()
                : parts.subList(0, 1);
        var reports = new ReportJoiner();
        for (int i = 0; i < due.size(); i++) {
            ProjectPart part = due.get(i);
            Options share = options.share(due.size())
                    .with(i == 0 ? part.keeping() : part.keeping().adding());
            Report report = start(part, share).run(Files.createDirectory(scratch.resolve("part-" + i)));
            reports.add(report);
            if (report.interrupted()) {
                break;
            }
        }
        return reports.whole();
    }

    private synchronized Pipeline start(ProjectPart part, Options share) {
        running = pipelines.apply(part, share);
        if (interrupted) {
            running.interrupt();
        }
        return running;
    }

    /** An {@code --only} need match in one part only. */
    private void requireMatches() throws IOException {
        List<Codebase> code = new ArrayList<>();
        try {
            for (ProjectPart part : options.filter().patterns().get(0).isEmpty() ? List.<ProjectPart>of() : parts) {
                for (SideBuild side : List.of(part.old(), part.next())) {
                    code.add(Pipeline.open(side, new Nests()));
                }
            }
            options.filter().requireMatches(code);
        } finally {
            code.forEach(Codebase::close);
        }
    }
}
