package dev.gainsay.agent.internal.probe;

import dev.gainsay.internal.guide.Feedback;
import java.util.BitSet;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.jspecify.annotations.Nullable;

/** What the probes saw of one run, on one thread. It is reused: {@link #start}, run, {@link #report}, {@link #stop}. */
public final class Trace {
    private static final int SLOTS = 1 << 16;

    /** How many steps a class's initialiser may take. They are not the run's own, and ending one would ruin the class. */
    private static final long INITIALISER_STEPS = 1L << 40;

    private static final int BULK = 1000;

    private final int[] counts = new int[SLOTS];
    private final int[] values = new int[SLOTS];
    private final int[] touched = new int[SLOTS];
    private final int[] markedIn;
    private final int[] marked;
    /** The marks that other threads have passed, such as one that the call hands its work to. */
    private final Queue<Integer> markedElsewhere = new ArrayBlockingQueue<>(16);

    private volatile boolean anyElsewhere;
    private int touchedCount;
    private int markedCount;
    private int stretch = 1;
    private int slot;
    private int previous;
    private int distance;
    private int initialisers;
    private long stepsOutsideInitialisers;
    private long stepsAllowed;
    private long stepsLeft;
    private boolean overspent;

    @Nullable
    Thread thread;

    @Nullable
    Feedback feedback;

    Probes.@Nullable Seat seat;

    private @Nullable Feedback paused;

    /** A trace of instrumented code that has so many {@code marks}. */
    public Trace(int marks) {
        markedIn = new int[marks];
        marked = new int[marks];
    }

    /** Makes this the current thread's trace. Operands go to the feedback at once, and edges when they are reported. */
    public void start(long steps, @Nullable Feedback feedback) {
        thread = Thread.currentThread();
        initialisers = 0;
        Probes.enter(this);
        restart(steps, feedback);
    }

    /** Starts another stretch of the same run, and forgets the edges and marks so far. */
    public void restart(long steps, @Nullable Feedback feedback) {
        this.feedback = feedback;
        for (int i = 0; i < touchedCount; i++) {
            counts[touched[i]] = 0;
            values[touched[i]] = 0;
        }
        touchedCount = 0;
        previous = 0;
        distance = Integer.MAX_VALUE;
        allow(steps);
        clearMarks();
    }

    /** Sets how many more steps may be taken. */
    public void allow(long steps) {
        stepsAllowed = steps;
        stepsLeft = steps;
        overspent = false;
        // An initialiser that threw did not say that it had ended.
        initialisers = 0;
    }

    public void stop() {
        Probes.leave(this);
    }

    /** Since steps were last allowed. */
    public long stepsTaken() {
        return stepsAllowed - stepsLeft;
    }

    public boolean ranOut() {
        return stepsLeft < 0;
    }

    /** Whether the steps ran out on one large piece of work, such as an allocation, and not on looping. */
    public boolean overspent() {
        return overspent;
    }

    public boolean isInitialising() {
        return initialisers > 0;
    }

    /** Counts work that no probe sees, such as a bulk allocation. */
    public void spend(long steps) {
        stepsLeft -= steps;
        if (stepsLeft < 0) {
            stepsLeft = -1;
            overspent |= steps > BULK;
            throw new OutOfSteps();
        }
    }

    /** Tells the feedback of each edge of this stretch, with whether it ran once, twice or more often. */
    public void report(Feedback to, int salt) {
        long steps = 0;
        for (int i = 0; i < touchedCount; i++) {
            int count = counts[touched[i]];
            steps += count;
            to.reached((touched[i] * 4 + (count < 3 ? count - 1 : count < 8 ? 2 : 3)) ^ (salt << 20));
        }
        to.approached(distance);
        to.took(steps);
    }

    /**
     * Tells the feedback of each edge that only one trace took, or that they did not take equally often or with equal
     * values. Says whether any of that was new.
     */
    public boolean reportDivergence(Trace other, Feedback to) {
        boolean news = false;
        for (int i = 0; i < touchedCount; i++) {
            int edge = touched[i];
            if (counts[edge] != other.counts[edge] || values[edge] != other.values[edge]) {
                int more = Integer.compare(counts[edge], other.counts[edge]);
                news |= to.reached(~(edge * 8 + (other.counts[edge] == 0 ? 3 : 1 + more)));
            }
        }
        for (int i = 0; i < other.touchedCount; i++) {
            if (counts[other.touched[i]] == 0) {
                news |= to.reached(~(other.touched[i] * 8 + 4));
            }
        }
        return news;
    }

    /** How many different marks have been passed since they were cleared. */
    public int markCount() {
        if (anyElsewhere) {
            anyElsewhere = false;
            for (Integer mark = markedElsewhere.poll(); mark != null; mark = markedElsewhere.poll()) {
                pass(mark);
            }
        }
        return markedCount;
    }

    /** A mark that was passed, by the order of first passing. */
    public int mark(int index) {
        return marked[index];
    }

    /** Sets each mark that has been passed at any time. */
    public void addEverPassed(BitSet marks) {
        for (int mark = 0; mark < markedIn.length; mark++) {
            if (markedIn[mark] != 0) {
                marks.set(mark);
            }
        }
    }

    public void clearMarks() {
        markedCount = 0;
        stretch++;
    }

    void enterBlock(int id, int distance) {
        if (--stepsLeft < 0) {
            spend(0);
        }
        if (initialisers == 0) {
            slot = (previous ^ id) & (SLOTS - 1);
            previous = id >>> 1;
            if (counts[slot]++ == 0) {
                touched[touchedCount++] = slot;
                this.distance = Math.min(this.distance, distance);
            }
        }
    }

    void pass(int mark) {
        if (markedIn[mark] != stretch) {
            markedIn[mark] = stretch;
            marked[markedCount++] = mark;
        }
    }

    void passElsewhere(int mark) {
        if (mark < marked.length && !markedElsewhere.contains(mark) && markedElsewhere.offer(mark)) {
            anyElsewhere = true;
        }
    }

    void compute(long value) {
        if (initialisers == 0) {
            values[slot] = values[slot] * 31 + Long.hashCode(value);
        }
    }

    void enterInitialiser() {
        if (initialisers++ == 0) {
            stepsOutsideInitialisers = stepsLeft;
            stepsLeft = INITIALISER_STEPS;
            paused = feedback;
            feedback = null;
        }
    }

    void leaveInitialiser() {
        if (initialisers > 0 && --initialisers == 0) {
            stepsLeft = stepsOutsideInitialisers;
            feedback = paused;
        }
    }
}
