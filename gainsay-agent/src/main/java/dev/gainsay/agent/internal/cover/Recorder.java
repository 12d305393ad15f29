package dev.gainsay.agent.internal.cover;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands each probe the buffer of its thread, and puts what the buffers hold down to tests.
 *
 * <p>A thread that runs a test is bound to it. Any other is a stray, whose work counts for the test that started the
 * thread while that test runs, and otherwise for all that are running.
 */
public final class Recorder {
    private record Binding(
            @Nullable RecordingScope scope,
            ProbeBuffer buffer,
            @Nullable Binding outer) {}

    private static final class Lane {
        final Thread thread = Thread.currentThread();
        final ProbeBuffer stray = new ProbeBuffer();
        final @Nullable RecordingScope origin = thread instanceof ForkJoinWorkerThread ? null : ORIGIN.get();
        Binding binding = new Binding(null, stray, null);
        boolean muted;
    }

    private static final InheritableThreadLocal<@Nullable RecordingScope> ORIGIN = new InheritableThreadLocal<>();
    private static final ThreadLocal<Lane> LANE = new ThreadLocal<>();
    private static final Queue<Lane> LANES = new ConcurrentLinkedQueue<>();
    private static final Set<RecordingScope> OPEN = new LinkedHashSet<>();
    private static final Map<Integer, RecordingScope> INITIALISERS = new ConcurrentHashMap<>();
    private static volatile boolean idle = true;
    private static volatile RecordingScope outside = new RecordingScope(null);

    private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static volatile @Nullable Consumer<Class<?>> onInitialised;

    /** Saves the look-up for the thread that most likely runs the test. A stale value is only slower. */
    private static Lane latest = lookUp();

    private Recorder() {}

    public static boolean[] enter(int id, int probes) {
        return lane().binding.buffer.of(id, probes);
    }

    public static void arrive(boolean[] probes, int probe, int decision, int expected) {
        if (decision == expected) {
            probes[probe] = true;
        }
    }

    /** A loop's count is -1 outside it, and stops at 2. */
    public static int begin(boolean[] probes, int probe, int rounds) {
        return rounds < 0 ? 0 : rounds;
    }

    public static int round(boolean[] probes, int probe, int rounds) {
        if (rounds < 1) {
            return 1;
        }
        probes[probe + 2] = true;
        return 2;
    }

    public static int leave(boolean[] probes, int probe, int rounds) {
        if (rounds >= 0) {
            probes[probe + rounds] = true;
        }
        return -1;
    }

    public static void initialising(int id) {
        RecordingScope scope = INITIALISERS.computeIfAbsent(id, any -> new RecordingScope(null));
        open(scope);
        bind(scope, new ProbeBuffer());
    }

    public static void initialised() {
        Binding binding = lane().binding;
        Consumer<Class<?>> listener = onInitialised;
        if (listener != null) {
            listener.accept(CALLERS.getCallerClass());
        }
        unbind();
        if (binding.scope != null) {
            binding.scope.own().add(binding.buffer.take());
            close(binding.scope);
        }
    }

    /** Whether no test, set-up or initialiser is running. */
    public static boolean isIdle() {
        return idle;
    }

    private static Lane lane() {
        Lane lane = latest;
        return lane.thread == Thread.currentThread() ? lane : lookUp();
    }

    private static Lane lookUp() {
        Lane lane = LANE.get();
        if (lane == null) {
            lane = new Lane();
            LANE.set(lane);
            LANES.add(lane);
        }
        return lane;
    }

    /** Forgets all that came before. */
    public static synchronized void reset() {
        sweep();
        INITIALISERS.clear();
        outside = new RecordingScope(null);
        onInitialised = null;
    }

    /** The listener learns of each class at the end of its initialiser. */
    public static void listen(Consumer<Class<?>> listener) {
        onInitialised = listener;
    }

    /** What was done while no test ran. */
    public static RecordingScope outside() {
        return outside;
    }

    /** By the number of their class. */
    public static Map<Integer, RecordingScope> initialisers() {
        return INITIALISERS;
    }

    /** What this thread is working for, if that is known. */
    public static @Nullable RecordingScope current() {
        Lane lane = lane();
        return lane.binding.scope != null ? lane.binding.scope : lane.origin;
    }

    /** Where this thread notes what it reads. */
    public static Footprint notes() {
        return lane().binding.buffer.notes;
    }

    /** Says whether what this thread reads is Gainsay's own business, and returns what was said before. */
    public static boolean mute(boolean muted) {
        Lane lane = lane();
        boolean before = lane.muted;
        lane.muted = muted;
        return before;
    }

    /** Puts this thread to work for a scope. Jupiter has by then built the test's instance, which thus counts too. */
    public static void start(RecordingScope scope, boolean opens) {
        Lane lane = lane();
        latest = lane;
        Footprint before = lane.binding.buffer.take();
        scope.possible().add(before);
        RecordingScope outer = lane.binding.scope;
        (outer != null ? outer : Objects.requireNonNullElse(scope.parent(), scope))
                .own()
                .add(before);
        if (opens) {
            open(scope);
        }
        bind(scope, new ProbeBuffer());
        ORIGIN.set(scope);
    }

    public static void finish(RecordingScope scope, boolean closes) {
        scope.own().add(lane().binding.buffer.take());
        unbind();
        ORIGIN.set(lane().binding.scope);
        if (closes) {
            close(scope);
        }
    }

    /** Until {@link #unbind}, this thread's work goes into the buffer. */
    public static void bind(RecordingScope scope, ProbeBuffer buffer) {
        Lane lane = lane();
        lane.binding = new Binding(scope, buffer, lane.binding);
    }

    public static void unbind() {
        Lane lane = lane();
        lane.binding = Objects.requireNonNullElse(lane.binding.outer, lane.binding);
    }

    private static synchronized void open(RecordingScope scope) {
        sweep();
        RecordingScope parent = scope.parent();
        if (OPEN.add(scope) && parent != null) {
            parent.openChildren++;
        }
        idle = false;
    }

    private static synchronized void close(RecordingScope scope) {
        sweep();
        RecordingScope parent = scope.parent();
        if (OPEN.remove(scope) && parent != null) {
            parent.openChildren--;
        }
        idle = OPEN.isEmpty();
    }

    /** Hands out what the strays have done. */
    public static synchronized void sweep() {
        for (Iterator<Lane> lanes = LANES.iterator(); lanes.hasNext(); ) {
            Lane lane = lanes.next();
            if (!lane.thread.isAlive()) {
                lanes.remove();
            }
            Footprint done = lane.stray.take();
            if (OPEN.isEmpty()) {
                outside.own().add(done);
            }
            boolean owned = OPEN.contains(lane.origin) && Objects.requireNonNull(lane.origin).openChildren == 0;
            for (RecordingScope scope : OPEN) {
                if (scope.openChildren == 0) {
                    (owned && scope != lane.origin ? scope.possible() : scope.own()).add(done);
                } else if (lane.thread instanceof ForkJoinWorkerThread) {
                    // It may be one of Jupiter's, building an instance for a test of that class.
                    scope.possible().add(done);
                }
            }
        }
    }
}
