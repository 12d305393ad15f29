package dev.gainsay.agent.internal.guard.boot;

import dev.gainsay.agent.internal.guard.boot.Denied.Effect;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Refuses side effects in every thread, from the moment that it is armed. Callers wrap or swallow what it throws, so it
 * also remembers the first attempt. It prevents accidents, and is no security boundary.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // The attempt is kept as a record, and has no stack trace.
public final class Guard {
    /** How many threads that were started under the guard may be alive at once. */
    public static final int MAX_THREADS = 64;

    private static final int ACCESS_MODE = 3;
    private static final int RANDOM_ACCESS_WRITES = 2;
    private static final List<Thread> THREADS = new ArrayList<>();

    private static volatile boolean complete;
    private static volatile boolean armed;
    private static volatile @Nullable Thread leaving;
    private static volatile @Nullable Denied attempt;
    private static volatile List<Path> readable = List.of();
    private static volatile @Nullable Path scratch;

    private Guard() {}

    /** Called by the agent once it has checked every hook. */
    public static void installed() {
        complete = true;
    }

    /**
     * Starts refusing. Files under the given absolute paths can still be read, and so can those in the working folder.
     *
     * @throws IllegalStateException if the hooks are not in place
     */
    public static void arm(List<Path> readable) {
        if (!complete) {
            throw new IllegalStateException("The guard's agent is not installed.");
        }
        Guard.readable = List.copyOf(readable);
        scratch = Path.of("").toAbsolutePath();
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

    public static void write(Object path) {
        deny(
                Effect.WRITE,
                "writing "
                        + (path instanceof File || path instanceof Path || path instanceof String ? path : "a file"));
    }

    public static void read(Object path) {
        check(path, true);
    }

    /** Listing a folder, or asking what may be done to a file: the answer would differ in any other working folder. */
    public static void inspect(Object path) {
        check(path, false);
    }

    public static void open(Object path, int flags) {
        if ((flags & ACCESS_MODE) != 0) {
            write(path);
        }
        read(path);
    }

    public static void openRandomAccess(Object path, int mode) {
        if ((mode & RANDOM_ACCESS_WRITES) != 0) {
            write(path);
        }
        read(path);
    }

    public static void socket() {
        deny(Effect.NETWORK, "opening a socket");
    }

    public static void lookUp() {
        deny(Effect.NETWORK, "looking up a host");
    }

    public static void process() {
        deny(Effect.PROCESS, "starting or ending a process");
    }

    public static void load(@Nullable Object caller) {
        ClassLoader loader = caller instanceof Class<?> type ? type.getClassLoader() : null;
        if (loader != null && loader != ClassLoader.getPlatformClassLoader()) {
            deny(Effect.NATIVE, "loading native code");
        }
    }

    public static void exit(int status) {
        if (leaving != Thread.currentThread()) {
            deny(Effect.EXIT, Integer.toString(status));
        }
    }

    public static void start(Object thread) {
        if (armed) {
            synchronized (THREADS) {
                if (threads().size() >= MAX_THREADS) {
                    deny(Effect.THREAD, "starting more than " + MAX_THREADS + " threads");
                }
                THREADS.add((Thread) thread);
            }
        }
    }

    private static void check(Object path, boolean scratchAllowed) {
        if (!armed) {
            return;
        }
        // A name that is relative to an open folder comes as bytes. A name that no path can have opens nothing.
        Path file = path instanceof byte[]
                ? null
                : Path.of(path.toString().replaceAll("[^ -~]", "?"))
                        .toAbsolutePath()
                        .normalize();
        if (file != null) {
            if (scratchAllowed && file.startsWith(Objects.requireNonNull(scratch))) {
                return;
            }
            for (Path allowed : readable) {
                if (file.startsWith(allowed.toString().replaceAll("[^ -~]", "?"))) {
                    return;
                }
            }
        }
        deny(Effect.READ, "reading " + (file == null ? "a file" : path));
    }

    private static void deny(Effect effect, String detail) {
        if (armed) {
            Denied denied = new Denied(effect, detail);
            if (attempt == null) {
                attempt = denied;
            }
            throw denied;
        }
    }
}
