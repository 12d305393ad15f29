package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.schedule.WorkQueue;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.SearchGoals;
import dev.gainsay.diff.internal.store.CoverageRun;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.diff.internal.store.VerdictCache;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.trial.Worker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Brings what earlier runs kept to a run, and keeps what it learns, as far as its options ask. */
final class StoredResults {
    private final @Nullable StorageOptions keeping;
    private final VerdictCache.Run run;
    private final @Nullable VerdictCache memory;
    private final Listener listener;

    /** Takes the time that the search has, and all else that verdicts depend on. */
    StoredResults(
            Options options,
            Duration budget,
            Listener listener,
            List<Codebase> sides,
            SearchGoals survey,
            List<Target> targets,
            Object... settings) {
        this.listener = listener;
        keeping = options.keeping();
        run = new VerdictCache.Run(
                sides,
                survey,
                targets,
                options.seed(),
                budget,
                List.of(options.strict(), options.fixtures(), List.of(settings)),
                options.fixtures().isEmpty());
        memory = keeping == null ? null : new VerdictCache(keeping, run, listener::warn);
    }

    void recall(WorkQueue workQueue) {
        if (memory != null) {
            memory.recall(workQueue);
        }
    }

    /** The workers for coverage run in the given environment. */
    void keep(
            WorkQueue workQueue,
            ChildJvms childJvms,
            Environment environment,
            Supplier<WorkerSetup> setup,
            Path scratch) {
        if (keeping != null && memory != null) {
            memory.keep(workQueue);
            if (keeping.coverage()) {
                new CoverageRun(keeping, run.sides().size() == 1 ? "check" : "diff", listener::warn)
                        .take(
                                run,
                                workQueue,
                                jvm -> childJvms.start(environment, jvm, Worker.class),
                                setup.get(),
                                scratch);
            }
        }
    }
}
