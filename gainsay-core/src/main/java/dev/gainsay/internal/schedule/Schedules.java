package dev.gainsay.internal.schedule;

import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the threads of one search's tries. A search that has none pays for a field's test in each try. */
public final class Schedules {
    private final long seed;
    private final long tries;
    private final List<Timeline> timelines = new ArrayList<>();
    private @Nullable Scheduler scheduler;
    private @Nullable ProbabilisticSchedules depths;
    private @Nullable CannotSchedule obstacle;
    private boolean recording;

    /** The schedules for a search of about so many {@code tries}. */
    public Schedules(long seed, long tries) {
        this.seed = seed;
        this.tries = tries;
    }

    /** Reads a schedule from the tape, and runs the work by it. It throws what the work throws, checked or not. */
    public void run(Tape tape, List<Scheduler.Work> work) {
        if (work.size() > Schedule.MAX_THREADS) {
            throw new IllegalArgumentException(
                    "Cannot run " + work.size() + " tasks in parallel: give at most " + Schedule.MAX_THREADS + ".");
        } else if (obstacle != null) {
            throw obstacle;
        }
        ProbabilisticSchedules known = depths != null ? depths : new ProbabilisticSchedules(seed, tries, work.size());
        depths = known;
        Timeline timeline = recording ? new Timeline() : null;
        if (timeline != null) {
            timelines.add(timeline);
        }
        Schedule schedule = known.read(tape, work.size());
        try {
            scheduler().run(work, schedule, timeline);
        } catch (CannotSchedule unscheduled) {
            obstacle = unscheduled;
            throw unscheduled;
        } catch (Throwable thrown) {
            Schedules.<RuntimeException>rethrow(thrown);
        } finally {
            known.learn(schedule);
        }
    }

    @SuppressWarnings("unchecked") // No cast is made, which is the point.
    private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    private Scheduler scheduler() {
        if (scheduler == null) {
            scheduler = ServiceLoader.load(Scheduler.class, Schedules.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new CannotSchedule(
                            "inParallel needs Gainsay's scheduler: put dev.gainsay:gainsay-junit on the class path."));
        }
        return scheduler;
    }

    /** Lets the calling thread be switched here, if it is one of a run's. */
    public void point(String what) {
        if (scheduler != null) {
            scheduler.point(what);
        }
    }

    /** What the scheduler could not see, after which it runs nothing more. */
    public @Nullable CannotSchedule obstacle() {
        return obstacle;
    }

    public boolean haveRun() {
        return depths != null;
    }

    /** Learns all that a try read. */
    public void tried(Tape tape) {
        if (depths != null) {
            depths.tried(tape.size());
        }
    }

    /** Starts or stops making the {@link #table}. */
    public void record(boolean on) {
        recording = on;
        if (on) {
            timelines.clear();
        }
    }

    /** What the threads did while they were last recorded, or empty. */
    public String table() {
        return timelines.stream().map(Timeline::toString).collect(Collectors.joining("\n\n"));
    }

    /** What a pass rests on, or empty if no threads ran. */
    @Override
    public String toString() {
        return depths == null ? "" : depths.toString();
    }
}
