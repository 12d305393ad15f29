package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.hook.FileCall;
import dev.gainsay.agent.internal.hook.JdkHooks;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import java.lang.StackWalker.StackFrame;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one simulated run that this JVM has at a time: {@link #begin}, the code's calls, {@link #use}, {@link #end}. */
public final class Simulation {
    /** Names the real folder in which each JVM makes one for its simulated files. */
    public static final String FOLDER_PROPERTY = "gainsay.files";

    private static final Set<Aspect> ASPECTS = EnumSet.noneOf(Aspect.class);
    private static final Set<String> MISSING_FILES = new LinkedHashSet<>();
    private static final Set<String> ENV = new LinkedHashSet<>();
    private static final Set<String> PROPERTIES = new LinkedHashSet<>();
    private static final Set<String> KEYS = new LinkedHashSet<>();
    private static final int MOST_NAMES = 64;
    private static final PrivateFiles FILES = new PrivateFiles();

    private static Surroundings given = Surroundings.EMPTY;
    private static BooleanSupplier initialising = () -> false;
    private static Predicate<String> examined = name -> true;
    private static @Nullable InitialiserSurroundings apart;

    /** The thread that makes the calls, while there is a run. */
    private static volatile @Nullable Thread caller;

    /** False as long as a run has used nothing, which then costs nothing. */
    private static volatile boolean touched;

    private static boolean begun;

    private Simulation() {}

    /** Adds the hooks that need no help from the guard. */
    public static JdkHooks hooks() {
        return SetOrder.hook(SimulatedRandom.hook(SimulatedClock.hook(new JdkHooks())));
    }

    /** Says by their binary names which classes are under examination. Until then, all are. */
    public static void examine(Predicate<String> classes) {
        examined = classes;
    }

    /**
     * Starts a run whose calls the current thread makes.
     *
     * @param inInitialiser whether the thread that asks is in a static initialiser
     * @param ofInitialisers null if the classes serve only this run, so that their initialisers are part of it
     * @param initialiserSeed initialisers draw apart from the run in either case
     */
    public static void begin(
            Surroundings surroundings,
            BooleanSupplier inInitialiser,
            @Nullable InitialiserSurroundings ofInitialisers,
            long initialiserSeed) {
        if (touched) {
            // A thread may have gone on after the last run.
            end();
        }
        begun = true;
        given = surroundings;
        initialising = inInitialiser;
        apart = ofInitialisers;
        SimulatedClock.reset(surroundings);
        SimulatedRandom.reset(surroundings.seed(), initialiserSeed);
        if (!surroundings.properties().isEmpty()) {
            surroundings.properties().forEach(System::setProperty);
        }
        caller = Thread.currentThread();
    }

    /** Follows each call of a scenario: it waits for the work that the call has handed to other threads. */
    public static void afterCall() {
        if (Thread.currentThread() == caller && (touched || SimulatedThreads.exist())) {
            SimulatedClock.forgetReadings();
            SimulatedThreads.finishWork();
        }
    }

    /** What the run has used so far. */
    public static SurroundingsUse use() {
        if (!touched) {
            return SurroundingsUse.NONE;
        }
        Map<String, FileState> changes = FILES.changes();
        synchronized (Simulation.class) {
            return new SurroundingsUse(
                    EnumSet.copyOf(ASPECTS),
                    copy(MISSING_FILES),
                    copy(ENV),
                    copy(PROPERTIES),
                    copy(KEYS),
                    changes,
                    SimulatedClock.sleptMillis(),
                    SimulatedClock.pausedMillis());
        }
    }

    /** Whether the run has used one aspect so far. */
    public static synchronized boolean hasUsed(Aspect aspect) {
        return touched && ASPECTS.contains(aspect);
    }

    private static Set<String> copy(Set<String> names) {
        return names.isEmpty() ? Set.of() : new LinkedHashSet<>(names);
    }

    /** Removes all that the run was given or has left. */
    public static void end() {
        caller = null;
        if (!given.properties().isEmpty()) {
            given.properties().keySet().forEach(System::clearProperty);
        }
        given = Surroundings.EMPTY;
        if (touched) {
            SimulatedThreads.endRun();
            FILES.clear();
            synchronized (Simulation.class) {
                ASPECTS.clear();
                MISSING_FILES.clear();
                ENV.clear();
                PROPERTIES.clear();
                KEYS.clear();
                touched = false;
            }
        }
    }

    /** A guarded JVM that simulates nothing keeps its real clock and randomness. */
    static boolean hasBegun() {
        return begun;
    }

    /** Whether there is a run. */
    public static boolean isOn() {
        return caller != null;
    }

    /**
     * Makes a call on the run's private files.
     *
     * @param isReal whether a name is that of a real file, which the call only reads
     * @throws FilesFull if the files have grown past their limits
     */
    public static @Nullable Object onFiles(FileCall call, Predicate<String> isReal) throws Throwable {
        InitialiserSurroundings initialisers = apart;
        if (isApart() && initialisers != null) {
            initialisers.changed = true;
            initialisers.used = initialisers.used
                    || isExamined(frame -> frame.getMethodName().equals("<clinit>"));
            return new FileRedirection(initialisers.files.holding(Map.of(), Map.of()), call, isReal, file -> {})
                    .perform();
        }
        note(Aspect.FILES);
        noteIfInitialising();
        FILES.holding(given.files(), initialisers == null ? Map.of() : initialisers.left());
        return new FileRedirection(FILES, call, isReal, Simulation::noteFile).perform();
    }

    /** Says that an open file is being written to. It throws {@link FilesFull} now and then, if that is so. */
    public static void onWrite() {
        InitialiserSurroundings initialisers = apart;
        if (caller != null) {
            FILES.checkSizeSometimes(false);
            if (initialisers != null) {
                // A log that an initialiser has opened grows with every run.
                initialisers.files.checkSizeSometimes(true);
            }
        }
    }

    private static synchronized void noteFile(String file) {
        if (!FileCall.isWithin(file, Surroundings.ARGUMENT_FOLDER)) {
            ASPECTS.add(Aspect.OTHER_FILES);
        }
        if (MISSING_FILES.size() < MOST_NAMES && FILES.couldBeGiven(file)) {
            MISSING_FILES.add(file);
        }
    }

    /** Notes that a key is missing from properties which may have come from a file. */
    static synchronized void noteKey(String key) {
        if (ASPECTS.contains(Aspect.FILES) && KEYS.size() < MOST_NAMES) {
            ASPECTS.add(Aspect.KEYS);
            KEYS.add(key);
        }
    }

    /** Notes that a setting is read, and returns the surroundings that hold it for the reader. */
    static Surroundings reading(Aspect sort, String name) {
        // The settings with which a library sets itself up, as a logger does, are no input of the code that uses it.
        if (isInitialising() && !isExamined(any -> true)) {
            return isApart() ? Surroundings.EMPTY : given;
        }
        InitialiserSurroundings initialisers = apart;
        if (isApart() && initialisers != null) {
            initialisers.used = true;
            return Surroundings.EMPTY;
        }
        note(sort);
        noteIfInitialising();
        synchronized (Simulation.class) {
            Set<String> names = sort == Aspect.PROPERTIES ? PROPERTIES : ENV;
            if (names.size() < MOST_NAMES && !name.isEmpty()) {
                names.add(name);
            }
        }
        return given;
    }

    /** Whether the innermost frame of some sort, outside Gainsay and the JDK, is of a class under examination. */
    private static boolean isExamined(Predicate<StackFrame> sort) {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(sort)
                        .map(StackFrame::getClassName)
                        .filter(name -> !name.startsWith(Simulation.class.getPackageName())
                                && !name.matches("(java|jdk|sun)\\..*"))
                        .limit(1)
                        .allMatch(examined));
    }

    private static void noteIfInitialising() {
        if (isInitialising()) {
            note(Aspect.INITIALISER);
        }
    }

    /** Notes that the run has used something. */
    public static void note(Aspect aspect) {
        if (caller != null) {
            synchronized (Simulation.class) {
                ASPECTS.add(aspect);
                touched = true;
            }
        }
    }

    /** Says that the run leaves something for {@link #end} to do. */
    static void touch() {
        touched = true;
    }

    static Surroundings given() {
        return given;
    }

    static @Nullable Thread caller() {
        return caller;
    }

    static boolean isInitialising() {
        return initialising.getAsBoolean();
    }

    /** Whether this thread is in an initialiser whose work outlives the run. */
    static boolean isApart() {
        return apart != null && isInitialising();
    }
}
