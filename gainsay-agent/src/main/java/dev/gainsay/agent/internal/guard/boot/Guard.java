package dev.gainsay.agent.internal.guard.boot;

import dev.gainsay.agent.internal.guard.boot.Denied.Effect;
import dev.gainsay.agent.internal.hook.FileCall;
import dev.gainsay.agent.internal.hook.JdkHook;
import dev.gainsay.agent.internal.hook.JdkHooks;
import dev.gainsay.agent.internal.simulation.FilesFull;
import dev.gainsay.agent.internal.simulation.SimulatedThreads;
import dev.gainsay.agent.internal.simulation.Simulation;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses side effects in every thread, from the moment that it is armed. Callers wrap or swallow what it throws, so it
 * also remembers the first attempt. It prevents accidents, and is no security boundary.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // The attempt is kept as a record, and has no stack trace.
public final class Guard {
    /** How many threads that were started under the guard may be alive at once. */
    public static final int MAX_THREADS = 64;

    private static final int ENTROPY_BYTES = 20;
    private static final List<Thread> THREADS = new ArrayList<>();

    /** Watching a folder and asking about its disk would show the real ones. */
    private static final Set<String> UNSIMULATED = Set.of("register", "getFileStore");

    private static volatile boolean complete;
    private static volatile boolean armed;
    private static volatile @Nullable Thread leaving;
    private static volatile @Nullable Denied attempt;
    private static volatile List<String> readable = List.of();

    private Guard() {}

    /** Adds the guard's hooks to others, installs all, and returns those that found no place. */
    public static List<String> install(JdkHooks hooks) {
        List<String> missing = hooks.on(Guard::file, JdkHook.FILE, JdkHook.TEMPORARY_NAME)
                .on(Guard::write, JdkHook.FILE_WRITE)
                .on(denying(Effect.READ, "listing the disks"), JdkHook.DISKS)
                .on(denying(Effect.NETWORK, "opening a socket"), JdkHook.SOCKET)
                .on(denying(Effect.NETWORK, "looking up a host"), JdkHook.HOST_LOOK_UP)
                .on(denying(Effect.PROCESS, "starting or ending a process"), JdkHook.PROCESS)
                .on(denying(Effect.NATIVE, "using the system's preferences or keys"), JdkHook.PREFERENCES)
                .on(Guard::load, JdkHook.NATIVE_LIBRARY, JdkHook.NATIVE_ACCESS)
                .on((method, operands) -> new byte[ENTROPY_BYTES], JdkHook.EXTRA_ENTROPY)
                .on(Guard::exit, JdkHook.EXIT)
                .on(Guard::start, JdkHook.THREAD_START)
                .install();
        complete = missing.isEmpty();
        return missing;
    }

    /**
     * Starts refusing. Files under the given absolute paths can still be read.
     *
     * @throws IllegalStateException if the hooks are not in place
     */
    public static void arm(List<Path> readable) {
        if (!complete) {
            throw new IllegalStateException("The guard's agent is not installed.");
        }
        Guard.readable = readable.stream()
                .map(path -> FileCall.absolute(path.toString()))
                .toList();
        armed = true;
    }

    /** The first attempt since the last call, if any. */
    public static @Nullable Denied takeAttempt() {
        Denied first = attempt;
        if (first != null) {
            attempt = null;
        }
        return first;
    }

    /** The threads started under the guard that are still alive. */
    public static List<Thread> threads() {
        synchronized (THREADS) {
            THREADS.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
            return List.copyOf(THREADS);
        }
    }

    /** Ends this JVM at once. */
    public static void leave(int status) {
        leaving = Thread.currentThread();
        Runtime.getRuntime().halt(status);
    }

    /** The class path and the JDK are real, and can be read. Any other name is of a simulated file, or refused. */
    private static @Nullable Object file(String method, @Nullable Object[] operands) throws Throwable {
        if (!armed || FileCall.passHooks(true)) {
            return operands;
        }
        try {
            FileCall call = new FileCall(method, operands);
            if (isAboutRealFiles(call)) {
                return method.startsWith("java/") ? operands : call.repeat(operands);
            }
            return Simulation.onFiles(call, Guard::isReadable);
        } catch (FilesFull full) {
            deny(Effect.LIMIT, String.valueOf(full.getMessage()));
            throw full;
        } finally {
            FileCall.passHooks(false);
        }
    }

    /** Denies a call that can be made neither on real files nor on simulated ones. */
    private static boolean isAboutRealFiles(FileCall call) {
        boolean real = !call.name().equals("createTempFile");
        if (!real && !Simulation.isOn()) {
            deny(Effect.WRITE, "writing a file");
        }
        for (int operand : call.files()) {
            String file = call.file(operand);
            if (call.isHarmless(operand)) {
                continue;
            }
            if (call.isSpecial(operand)) {
                deny(Effect.NATIVE, "using " + file + ", which Windows takes for no ordinary file");
            }
            boolean readable = isReadable(file);
            if ((readable || !Simulation.isOn()) && call.changes(operand)) {
                deny(Effect.WRITE, "writing " + file);
            }
            real &= readable;
        }
        if (!real && (!Simulation.isOn() || UNSIMULATED.contains(call.name()))) {
            deny(Effect.READ, "reading " + call.file(call.files().get(0)));
        }
        return real;
    }

    private static Object write(String method, @Nullable Object[] operands) {
        try {
            Simulation.onWrite();
        } catch (FilesFull full) {
            deny(Effect.LIMIT, String.valueOf(full.getMessage()));
        }
        return operands;
    }

    private static boolean isReadable(String file) {
        if (new File(file).isAbsolute()) {
            String absolute = FileCall.absolute(file);
            for (String root : readable) {
                if (FileCall.isWithin(absolute, root)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static JdkHooks.Handler denying(Effect effect, String detail) {
        return (method, operands) -> {
            deny(effect, detail);
            return operands;
        };
    }

    /** The first class among the operands is the caller. */
    private static Object load(String method, @Nullable Object[] operands) {
        Object caller = operands[operands[0] instanceof Runtime ? 1 : 0];
        ClassLoader loader = caller instanceof Class<?> type ? type.getClassLoader() : null;
        if (loader != null && loader != ClassLoader.getPlatformClassLoader()) {
            deny(Effect.NATIVE, "loading native code");
        }
        return operands;
    }

    private static Object exit(String method, @Nullable Object[] operands) {
        if (leaving != Thread.currentThread()) {
            deny(Effect.EXIT, String.valueOf(operands[1]));
        }
        return operands;
    }

    private static Object start(String method, @Nullable Object[] operands) {
        if (armed && operands[0] instanceof Thread thread) {
            synchronized (THREADS) {
                if (threads().size() >= MAX_THREADS) {
                    deny(Effect.LIMIT, "starting more than " + MAX_THREADS + " threads");
                }
                THREADS.add(thread);
            }
            SimulatedThreads.starting(thread);
        }
        return operands;
    }

    static void deny(Effect effect, String detail) {
        if (armed) {
            Denied denied = new Denied(effect, detail);
            if (attempt == null) {
                attempt = denied;
            }
            throw denied;
        }
    }
}
