package dev.gainsay.agent.internal.mutant;

import dev.gainsay.agent.internal.probe.OutOfSteps;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a class with all its mutants in it calls. Each question is whether a mutant is the one that is on, and notes on
 * the way whether it would have made a difference there. Threads may race on the counts, which need not be exact.
 */
public final class MutantSwitch {
    /** No mutant. */
    public static final int OFF = -1;

    private static final int REACHED = 1;
    private static final int INFECTED = 2;
    private static final int INFECTED_IN_INITIALISER = 4;

    private static byte[] marks = new byte[0];
    private static int on = OFF;
    private static long steps;
    private static long limit = Long.MAX_VALUE;
    private static int initialisers;
    private static final Set<String> WRITTEN = ConcurrentHashMap.newKeySet();
    private static Consumer<Class<?>> onInitialised = type -> {};

    /**
     * What has happened since the start of a test.
     *
     * @param infected the mutants that would have done otherwise than the real code
     * @param early those that would have in a static initialiser, which a later test does not run again
     * @param written the static fields that were assigned, each as an internal class name, a dot and its name
     */
    public record Tally(BitSet reached, BitSet infected, BitSet early, long steps, Set<String> written) {}

    private MutantSwitch() {}

    public static void prepare(int mutants, Consumer<Class<?>> initialised) {
        marks = new byte[mutants];
        onInitialised = initialised;
    }

    /** Past so many steps, each loop throws. */
    public static void start(int mutant, long mostSteps) {
        if (mutant == OFF) {
            Arrays.fill(marks, (byte) 0);
        } else {
            marks[mutant] = 0;
        }
        on = mutant;
        steps = 0;
        limit = mostSteps;
        initialisers = 0;
        WRITTEN.clear();
    }

    /** Turns the mutant off. If one was on, the tally is of that alone. */
    public static Tally stop() {
        Tally tally = new Tally(new BitSet(), new BitSet(), new BitSet(), steps, Set.copyOf(WRITTEN));
        for (int id = Math.max(0, on); id < (on == OFF ? marks.length : on + 1); id++) {
            if (marks[id] != 0) {
                tally.reached.set(id);
                tally.infected.set(id, (marks[id] & INFECTED) != 0);
                tally.early.set(id, (marks[id] & INFECTED_IN_INITIALISER) != 0);
            }
        }
        on = OFF;
        return tally;
    }

    /** For a mutant that is not switched, but written into its class as that is loaded. */
    public static void decidedOnLoading(int id) {
        marks[id] |= (byte) (REACHED | INFECTED_IN_INITIALISER);
    }

    public static boolean isOn(int id) {
        return ask(true, id);
    }

    public static boolean isOnIfEqual(int one, int other, int id) {
        return ask(one == other, id);
    }

    public static boolean isOnUnlessEqual(int one, int other, int id) {
        return ask(one != other, id);
    }

    public static boolean isOnUnlessEqual(long one, long other, int id) {
        return ask(one != other, id);
    }

    public static boolean isOnUnlessNull(@Nullable Object value, int id) {
        return ask(value != null, id);
    }

    private static boolean ask(boolean differs, int id) {
        if (on != OFF && id != on) {
            return false;
        }
        int infection = initialisers > 0 ? INFECTED_IN_INITIALISER : INFECTED;
        int mark = differs ? REACHED | infection : REACHED;
        if ((marks[id] & mark) != mark) {
            mark(id, mark);
        }
        return id == on;
    }

    private static synchronized void mark(int id, int mark) {
        marks[id] |= (byte) mark;
    }

    /** Called at each jump back. */
    public static void step() {
        if (++steps > limit) {
            throw new OutOfSteps();
        }
    }

    public static void writingStatic(String field) {
        WRITTEN.add(field);
    }

    public static void initialising() {
        initialisers++;
    }

    public static void initialised() {
        initialisers = Math.max(0, initialisers - 1);
        onInitialised.accept(StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .getCallerClass());
    }
}
