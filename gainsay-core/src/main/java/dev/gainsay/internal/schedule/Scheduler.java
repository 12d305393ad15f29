package dev.gainsay.internal.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes threads obey a schedule. */
public interface Scheduler {
    /** One thread's work. */
    @FunctionalInterface
    interface Work {
        void run() throws Throwable;
    }

    /** Runs each piece of work on a new thread, one thread at a time, and throws what the first to fail threw. */
    void run(List<Work> work, Schedule schedule, @Nullable Timeline timeline) throws Throwable;

    /** Lets the calling thread be switched here. */
    void point(String what);
}
