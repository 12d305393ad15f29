package dev.gainsay.agent.internal.threads;

import dev.gainsay.agent.internal.rewrite.BootHooks;
import dev.gainsay.agent.internal.rewrite.Weaving;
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
    private static final Weaving WEAVING = new Weaving(SwitchScope::isWoven, SwitchWriter::new);

    private static volatile @Nullable ThreadEventHandler running;

    /** The hooks' fields, which exist once something is woven. */
    private static final class Wires {
        static final VarHandle ACCESSES = BootHooks.field("accesses");
        static final VarHandle EVENTS = BootHooks.field("events");

        static {
            // What a hook needs before it knows whose thread it is on must be loaded, since loading calls hooks.
            new ScheduledThread(0, Thread.currentThread(), true).forgetWaking();
            SwitchScope.isForUser();
        }
    }

    private static final class Task extends Thread {
        private final Work work;
        private final ScheduledRun turns;

        Task(Work work, ScheduledRun turns) {
            super("gainsay task " + (turns.scheduledThreads.length + 1));
            this.work = work;
            this.turns = turns;
            setDaemon(true);
        }

        @Override
        public void run() {
            try {
                work.run();
            } catch (Throwable thrown) {
                ScheduledThread me = Objects.requireNonNull(turns.of(this));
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
        ScheduledRun turns = new ScheduledRun(schedule, timeline);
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

    private static synchronized void run(ScheduledRun turns) {
        ThreadEventHandler reactions = new ThreadEventHandler(turns);
        ToLongBiFunction<?, ?>[] events = Arrays.stream(ThreadEvent.values())
                .<ToLongBiFunction<Object, Long>>map(event -> (subject, amount) -> reactions.on(event, subject, amount))
                .toArray(ToLongBiFunction<?, ?>[]::new);
        ObjIntConsumer<String> accesses = reactions::access;
        running = reactions;
        Wires.EVENTS.setVolatile(events);
        Wires.ACCESSES.setVolatile(accesses);
        try {
            turns.moveOn();
            new BlockedThreadDetector(turns).untilOver();
        } finally {
            Wires.ACCESSES.setVolatile((ObjIntConsumer<?>) null);
            Wires.EVENTS.setVolatile((ToLongBiFunction<?, ?>[]) null);
            running = null;
        }
    }

    @Override
    public void point(String what) {
        ThreadEventHandler reactions = running;
        if (reactions != null) {
            reactions.access(what, SwitchWriter.WRITES);
        }
    }
}
