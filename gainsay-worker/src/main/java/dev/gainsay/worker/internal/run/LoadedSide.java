package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.probe.Instrumenter;
import dev.gainsay.agent.internal.probe.Trace;
import dev.gainsay.agent.internal.probe.WatchedBlocks;
import dev.gainsay.agent.internal.sandbox.SandboxWriter;
import dev.gainsay.agent.internal.sandbox.StaticState;
import dev.gainsay.agent.internal.simulation.InitialiserSurroundings;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.worker.internal.load.Linker;
import dev.gainsay.worker.internal.load.SideLoader;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One side's classes with probes, and the traces that those write to. */
public final class LoadedSide {
    final Trace subject;
    /** For all that is not the call itself. */
    final Trace aside;

    final int salt;
    final FutureWaiter futures = new FutureWaiter();
    private final ClassPath classPath;
    private Predicate<String> examined;
    private final Instrumenter instrumenter;
    private final Map<String, byte @Nullable []> instrumented = new HashMap<>();
    private Loaded loaded;
    private int classesLoaded;
    private @Nullable Throwable initialiserFailure;

    /** The classes as they were last loaded. */
    record Loaded(Linker linker, StaticState statics, Evaluator evaluator, InitialiserSurroundings initialisers) {}

    /** The salt keeps this side's feedback apart from the other's. */
    public LoadedSide(
            ClassPath classPath, Map<String, WatchedBlocks> watches, Predicate<String> examined, int marks, int salt) {
        this.examined = examined;
        this.classPath = classPath;
        this.instrumenter = new Instrumenter(watches, SandboxWriter::rewrite);
        this.subject = new Trace(marks);
        this.aside = new Trace(marks);
        this.salt = salt;
        this.loaded = load();
    }

    public ClassPath classPath() {
        return classPath;
    }

    Loaded loaded() {
        return loaded;
    }

    /** So far, by all its loaders. */
    int classesLoaded() {
        return classesLoaded;
    }

    /** Starts again with classes that nothing has used, for static state that could not be restored. */
    public void reload() {
        loaded = load();
    }

    /** Starts again, and from now on has the libraries' static state put back like any other. */
    void stopKeepingLibraryState() {
        examined = any -> true;
        reload();
    }

    /** Runs something on classes that nothing has used, and then goes back to the others. */
    <T> T withNewClasses(Supplier<T> work) {
        Loaded usual = loaded;
        Throwable usualFailure = initialiserFailure;
        loaded = load();
        try {
            return work.get();
        } finally {
            loaded = usual;
            initialiserFailure = usualFailure;
        }
    }

    /** A class whose initialiser threw says so once, and after that only that it cannot be used. */
    @Nullable
    Throwable asFirstThrown(@Nullable Throwable thrown) {
        if (thrown instanceof ExceptionInInitializerError) {
            initialiserFailure = thrown;
        }
        return initialiserFailure != null
                        && thrown instanceof NoClassDefFoundError
                        && String.valueOf(thrown.getMessage()).startsWith("Could not initialize")
                ? initialiserFailure
                : thrown;
    }

    /** Sets each mark that has been passed, be it by a call or around one. */
    public void addEverPassed(BitSet marks) {
        subject.addEverPassed(marks);
        aside.addEverPassed(marks);
    }

    /** Tells the feedback where the last call on this side and on another went differently, and says if that was new. */
    public boolean reportDivergence(LoadedSide other, Feedback to) {
        return subject.reportDivergence(other.subject, to);
    }

    private Loaded load() {
        Linker linker = new Linker(new SideLoader(classPath, this::classFile));
        StaticState statics = new StaticState(linker.loader(), examined);
        return new Loaded(linker, statics, new Evaluator(linker, statics), new InitialiserSurroundings());
    }

    private byte @Nullable [] classFile(String name) {
        classesLoaded++;
        return instrumented.computeIfAbsent(name, any -> {
            byte[] bytes = classPath.read(name);
            return bytes == null ? null : instrumenter.instrument(bytes);
        });
    }
}
