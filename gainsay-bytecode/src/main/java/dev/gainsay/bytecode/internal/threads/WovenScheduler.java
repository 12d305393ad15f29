package dev.gainsay.bytecode.internal.threads;

import dev.gainsay.bytecode.internal.weave.Boot;
import dev.gainsay.bytecode.internal.weave.Weaving;
import dev.gainsay.internal.schedule.Schedule;
import dev.gainsay.internal.schedule.Scheduler;
import dev.gainsay.internal.schedule.Timeline;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/** Schedules threads through hooks in the classes that they run. The hooks are the JVM's, so runs take turns too. */
public final class WovenScheduler implements Scheduler {
    private static final Weaving WEAVING = new Weaving(Territory::isWoven, SwitchWriter::new);

    private static volatile @Nullable Reactions running;

    /** The hooks' fields, which exist once something is woven. */
    private static final class Wires {
        static final VarHandle ACCESSES = Boot.field("accesses");
        static final VarHandle EVENTS = Boot.field("events");

        static {
            // What a hook needs before it knows whose thread it is on must be loaded, since loading calls hooks.
            new Strand(0, Thread.currentThread(), true).forgetWaking();
            Territory.isForUser();
        }
    }

    private static final class Task extends Thread {
        private final Work work;
        private final Turns turns;

        Task(Work work, Turns turns) {
            super("gainsay task " + (turns.strands.length + 1));
            this.work = work;
            this.turns = turns;
            setDaemon(true);
        }

        @Override
        public void run() {
            try {
                work.run();
            } catch (Throwable thrown) {
                Strand me = Objects.requireNonNull(turns.of(this));
                me.busy = true;
                turns.end(thrown);
            }
        }
    }

    @Override
    public void run(List<Work> work, Schedule schedule, @Nullable Timeline timeline) throws Throwable {
        if (Thread.currentThread() instanceof Task) {
            throw new IllegalStateException("inParallel cannot be called from a task: start a thread there instead.");
        }
        Turns turns = new Turns(schedule, timeline);
        work.forEach(each -> turns.add(new Task(each, turns), true));
        WEAVING.acquire();
        try {
            run(turns);
        } finally {
            WEAVING.release();
        }
        Throwable failure = turns.failure;
        if (failure != null) {
            throw failure;
        }
    }

    private static synchronized void run(Turns turns) {
        Reactions reactions = new Reactions(turns);
        ToLongBiFunction<?, ?>[] events = Arrays.stream(Event.values())
                .<ToLongBiFunction<Object, Long>>map(event -> (subject, amount) -> reactions.on(event, subject, amount))
                .toArray(ToLongBiFunction<?, ?>[]::new);
        ObjIntConsumer<String> accesses = reactions::access;
        running = reactions;
        Wires.EVENTS.setVolatile(events);
        Wires.ACCESSES.setVolatile(accesses);
        try {
            turns.moveOn();
            new Watch(turns).untilOver();
        } finally {
            Wires.ACCESSES.setVolatile((ObjIntConsumer<?>) null);
            Wires.EVENTS.setVolatile((ToLongBiFunction<?, ?>[]) null);
            running = null;
        }
    }

    @Override
    public void point(String what) {
        Reactions reactions = running;
        if (reactions != null) {
            reactions.access(what, SwitchWriter.WRITES);
        }
    }
}
