package dev.gainsay.agent.internal.cache;

import dev.gainsay.agent.internal.cover.Footprint;
import dev.gainsay.agent.internal.cover.Recorder;
import java.io.File;
import java.net.URLClassLoader;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Notes what the JDK's hooks report, for the thread that did it. */
final class Effects implements BiConsumer<String, @Nullable Object> {
    static final String NETWORK = "it used the network";
    static final String CLOCK = "it read a clock";
    static final String CHANCE = "it used unseeded randomness";
    static final String PROCESS = "it used a process";
    static final String PREFERENCES = "it used the system's preferences or keys";
    static final String SETTING = "it changed a setting of the whole JVM";

    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final List<String> RUNNERS =
            List.of("org.apache.maven.surefire.", "org.gradle.", "com.intellij.rt.", "org.jacoco.");
    private static final List<String> TOOLS = List.of("org.junit.", "dev.gainsay.", "org.mockito.", "net.bytebuddy.");

    /** Their clocks and dice only stamp what is printed, or name a temporary file. */
    private static final List<String> HARMLESS = List.of(
            "java.util.logging.",
            "java.nio.file.TempFileHelper",
            "java.io.File$TempDirectory",
            "java.util.concurrent.",
            "org.slf4j.",
            "ch.qos.logback.",
            "org.apache.logging.");

    /** Their processes and temporary files attach an agent or run the solver. */
    private static final List<String> HELPERS = List.of("net.bytebuddy.", "org.mockito.", "dev.gainsay.prove.");

    private static final List<String> KEEPERS = List.of("java.util.ResourceBundle", "java.util.ServiceLoader");

    /** Who asked the JDK. */
    private enum Caller {
        PROJECT,
        TOOL,
        HELPER,
        LIBRARY,
        RUNNER,
        CLASS_LOADER
    }

    /**
     * Where an event came from.
     *
     * @param keeps whether what it reads may be kept for later tests, out of observation
     */
    private record Origin(Caller caller, boolean keeps, boolean harmless) {}

    private final ProjectClassPath folders;
    private final CurrentFacts state;
    private final String javaHome = System.getProperty("java.home") + File.separator;

    private final String temporary = new File(System.getProperty("java.io.tmpdir")).getAbsolutePath();

    /** What every test depends on. */
    private final Footprint ambient;

    Effects(ProjectClassPath folders, CurrentFacts state, Footprint ambient) {
        this.folders = folders;
        this.state = state;
        this.ambient = ambient;
        // What a hook needs is loaded now: later, it may be called in the middle of loading just that.
        origin();
    }

    @Override
    public void accept(String event, @Nullable Object operand) {
        if (operand == null || Recorder.mute(true)) {
            return;
        }
        try {
            switch (event) {
                case "file", "folder" -> touch(event, new File(operand.toString()).getAbsoluteFile());
                case "property", "variable" -> read(event, operand.toString());
                case "class", "load" -> lookUp(operand.toString().replace('.', '/'), event.equals("class"));
                default -> doubt(event);
            }
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            Recorder.notes().doubt("what it did could not be followed: " + e);
        } finally {
            Recorder.mute(false);
        }
    }

    private void touch(String kind, File file) {
        String path = file.getPath();
        if (path.startsWith(javaHome)
                || path.equals("/dev/null")
                || folders.libraries().contains(file.toPath())) {
            return;
        }
        Origin origin = origin();
        boolean resource = folders.isOwn(path);
        if (path.equals("/dev/random") || path.equals("/dev/urandom")) {
            doubt(CHANCE);
            return;
        }
        boolean ignored = switch (origin.caller) {
            case PROJECT -> false;
            case RUNNER -> true;
            case CLASS_LOADER -> resource || folders.libraries().stream().anyMatch(file.toPath()::startsWith);
            // A search reads classes for constants to try. What they do is known by their methods.
            case TOOL -> (resource && path.endsWith(".class")) || (Recorder.current() == null && Recorder.isIdle());
            case HELPER -> !resource && path.startsWith(temporary);
            case LIBRARY -> false;
        };
        if (ignored || (origin.caller != Caller.PROJECT && (path.startsWith("/sys/") || path.startsWith("/proc/")))) {
            return;
        }
        if (kind.equals("folder") && Recorder.notes().knows("file " + path, CurrentFacts.ABSENT)) {
            // It made the folder itself, and so all that is in it.
            return;
        }
        String fact = kind + " " + path;
        note(Recorder.notes(), fact);
        if (origin.keeps || (origin.caller == Caller.LIBRARY && resource)) {
            note(ambient, fact);
        }
    }

    private void read(String kind, String name) {
        Origin origin = origin();
        if (origin.caller == Caller.PROJECT
                || (origin.caller != Caller.RUNNER
                        && !name.isEmpty()
                        && !CurrentFacts.FLEETING.matcher(name).matches())) {
            if (origin.caller == Caller.PROJECT || origin.caller == Caller.LIBRARY) {
                note(Recorder.notes(), kind + " " + name);
            }
            if (origin.keeps || origin.caller != Caller.PROJECT) {
                note(ambient, (kind.equals("property") ? "option " : "variable ") + name);
            }
        } else if (origin.caller == Caller.LIBRARY && name.isEmpty()) {
            note(origin.keeps ? ambient : Recorder.notes(), kind + " ");
        }
    }

    private void lookUp(String name, boolean asked) {
        String plain = name.startsWith("[") ? name.replaceAll("^\\[+L?|;$", "") : name;
        if (!plain.startsWith("java/") && (folders.file(plain) != null || (asked && isUsers(origin().caller)))) {
            // Its state is worked out later, since this may be the very loading of the class.
            Recorder.notes().note("class " + plain, "");
        }
    }

    private static boolean isUsers(Caller caller) {
        return caller == Caller.PROJECT || caller == Caller.LIBRARY;
    }

    private void doubt(String why) {
        Footprint notes = Recorder.notes();
        if (notes.doubt().isEmpty()) {
            Origin origin = origin();
            boolean mild = why.equals(CLOCK) || why.equals(CHANCE) || why.equals(SETTING);
            if (mild
                    ? isUsers(origin.caller) && !origin.harmless
                    : origin.caller != Caller.RUNNER && origin.caller != Caller.HELPER) {
                notes.doubt(why);
            }
        }
    }

    private void note(Footprint trail, String fact) {
        if (!trail.knows(fact)) {
            trail.note(fact, state.of(fact));
        }
    }

    private Origin origin() {
        return STACK.walk(frames -> origin(frames.skip(1).iterator()));
    }

    private Origin origin(Iterator<StackWalker.StackFrame> frames) {
        Caller caller = null;
        boolean keeps = false;
        boolean harmless = false;
        boolean container = false;
        boolean inHook = true;
        while (frames.hasNext()) {
            StackWalker.StackFrame frame = frames.next();
            Class<?> type = frame.getDeclaringClass();
            if (type == Effects.class || inHook) {
                // The first frame after ours is the hooked method itself.
                inHook = type == Effects.class || JdkReports.isPassage(type);
                continue;
            }
            String name = type.getName();
            String method = frame.getMethodName();
            boolean jdk =
                    type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
            if (caller == null
                    && (method.equals("findClassOnClassPathOrNull")
                            || (type == URLClassLoader.class && method.equals("findClass")))) {
                return new Origin(Caller.CLASS_LOADER, false, true);
            } else if (!jdk && folders.isOwn(type)) {
                return new Origin(caller == null ? Caller.PROJECT : caller, keeps, harmless);
            }
            keeps |= method.equals("<clinit>") || startsWithAny(name, KEEPERS);
            harmless |= caller == null && (startsWithAny(name, HARMLESS) || (jdk && method.equals("<clinit>")));
            if (caller == null && !jdk) {
                caller = caller(name);
                container = name.startsWith("org.springframework.");
            }
        }
        // What a container does unasked, such as timing its own start, is not the test's own doing.
        return new Origin(caller == null ? Caller.LIBRARY : caller, keeps, harmless || container);
    }

    private static Caller caller(String name) {
        if (startsWithAny(name, RUNNERS)) {
            return Caller.RUNNER;
        }
        return startsWithAny(name, HELPERS) ? Caller.HELPER : startsWithAny(name, TOOLS) ? Caller.TOOL : Caller.LIBRARY;
    }

    /** Whether a clock that this class reads can decide a test. */
    static boolean isLibrary(String name) {
        return caller(name) == Caller.LIBRARY && !startsWithAny(name, HARMLESS);
    }

    private static boolean startsWithAny(String name, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
