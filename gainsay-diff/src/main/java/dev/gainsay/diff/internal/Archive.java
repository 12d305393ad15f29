package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.jvm.Guests;
import dev.gainsay.diff.internal.memory.Census;
import dev.gainsay.diff.internal.memory.Keeping;
import dev.gainsay.diff.internal.memory.Memory;
import dev.gainsay.diff.internal.schedule.Agenda;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Survey;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.diff.internal.work.Setup;
import dev.gainsay.diff.internal.work.Worker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Brings what earlier runs kept to a run, and keeps what it learns, as far as its options ask. */
final class Archive {
    private final @Nullable Keeping keeping;
    private final Memory.Run run;
    private final @Nullable Memory memory;
    private final Listener listener;

    /** Takes the time that the search has, and all else that verdicts depend on. */
    Archive(
            Options options,
            Duration budget,
            Listener listener,
            List<Codebase> sides,
            Survey survey,
            List<Target> targets,
            Object... settings) {
        this.listener = listener;
        keeping = options.keeping();
        run = new Memory.Run(
                sides,
                survey,
                targets,
                options.seed(),
                budget,
                List.of(options.strict(), options.fixtures(), List.of(settings)),
                options.fixtures().isEmpty());
        memory = keeping == null ? null : new Memory(keeping, run, listener::warn);
    }

    void recall(Agenda agenda) {
        if (memory != null) {
            memory.recall(agenda);
        }
    }

    /** The workers for coverage run in the given environment. */
    void keep(Agenda agenda, Guests guests, Environment environment, Supplier<Setup> setup, Path scratch) {
        if (keeping != null && memory != null) {
            memory.keep(agenda);
            if (keeping.coverage()) {
                new Census(keeping, run.sides().size() == 1 ? "check" : "diff", listener::warn)
                        .take(run, agenda, jvm -> guests.start(environment, jvm, Worker.class), setup.get(), scratch);
            }
        }
    }
}
