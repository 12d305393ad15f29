package dev.gainsay.agent.internal.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread, as the scheduler sees it. Its fields belong to whoever has the turn. */
final class ScheduledThread {
    enum State {
        READY,
        /** It wants the monitor that is its subject. */
        LOCKING,
        /** It is in the wait set of the monitor that is its subject. */
        WAITING,
        PARKED,
        JOINING,
        SLEEPING,
        DONE
    }

    static final long NEVER = Long.MAX_VALUE;

    final int id;
    final Thread thread;
    final boolean isTask;

    /** The monitors of the synchronized methods that it is in. */
    final List<Object> entered = new ArrayList<>();

    State state = State.READY;

    @Nullable
    Object subject;

    long deadline = NEVER;
    boolean permit;
    boolean notified;
    boolean launched;
    int muted;

    /** Whether its latest access was a step. One that the JDK makes for itself must leave no trace. */
    boolean stepped;

    /** How many steps it has taken since it wrote, and since another thread ran. */
    int reads;

    int run;
    long random;

    /** The places that it has read since it or another thread may have written, and how many reads in a row were of those. */
    private final int[] seen = new int[16];

    private int places;
    private int rereads;

    /** Whether it is in the scheduler, whose own use of the JDK must not count. */
    volatile boolean busy;

    /** Whether it is on its way to a hook without having the turn, being new or having been let into a monitor. */
    volatile boolean adrift;

    /** Whether the step into its synchronized method was taken for it while the JVM kept it out. */
    volatile boolean announced;

    /** A monitor that it really holds, and must let go of while it has no turn. */
    volatile @Nullable Object bed;

    private volatile boolean awake;

    ScheduledThread(int id, Thread thread, boolean isTask) {
        this.id = id;
        this.thread = thread;
        this.isTask = isTask;
        this.launched = !isTask;
        this.adrift = !isTask;
    }

    /**
     * Learns of an access, and says whether the thread has read all the same places over again. A switch there shows
     * nothing that one a round earlier does not, and such steps would crowd out the others.
     */
    boolean repeats(int flags) {
        if ((flags & SwitchWriter.PLACED) == 0) {
            forgetReads();
            return false;
        }
        for (int i = Math.min(places, seen.length) - 1; i >= 0; i--) {
            if (seen[i] == flags) {
                return ++rereads > places + 2;
            }
        }
        seen[places++ % seen.length] = flags;
        rereads = 0;
        return false;
    }

    void forgetReads() {
        places = 0;
        rereads = 0;
    }

    void wake() {
        Object monitor = bed;
        if (!launched) {
            launched = true;
            thread.start();
        } else if (monitor != null) {
            synchronized (monitor) {
                awake = true;
                monitor.notifyAll();
            }
        } else {
            nudge();
        }
    }

    /** Wakes it without taking a monitor, which may take it a moment to notice. */
    void nudge() {
        awake = true;
        LockSupport.unpark(thread);
    }

    /** For a new thread that was given the turn and has not come far enough to take it. */
    void forgetWaking() {
        awake = false;
    }

    /** Returns when it is woken. An interrupt is kept for the code under test. */
    void sleep(@Nullable Object monitor) {
        boolean interrupted = false;
        while (!awake) {
            if (monitor == null) {
                LockSupport.park();
                interrupted |= Thread.interrupted();
            } else {
                try {
                    monitor.wait(2);
                } catch (InterruptedException kept) {
                    interrupted = true;
                }
            }
        }
        awake = false;
        bed = null;
        if (interrupted) {
            thread.interrupt();
        }
    }

    @Override
    public String toString() {
        return "thread " + (id + 1);
    }
}
