package dev.gainsay.project.internal.process;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** What must not outlive the JVM. On Ctrl-C it is closed newest first, so a process ends before its folder goes. */
final class ExitCleanup {
    interface Leftover extends AutoCloseable {
        @Override
        void close();
    }

    private static final Set<Leftover> OPEN = new LinkedHashSet<>();
    private static boolean exiting;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(ExitCleanup::closeAll, "gainsay-leftovers"));
    }

    private ExitCleanup() {}

    static synchronized <T extends Leftover> T open(Supplier<T> opener) {
        checkNotExiting();
        T leftover = opener.get();
        OPEN.add(leftover);
        return leftover;
    }

    static synchronized void closed(Leftover leftover) {
        OPEN.remove(leftover);
    }

    static synchronized void checkNotExiting() {
        if (exiting) {
            throw new CancellationException("Gainsay is exiting");
        }
    }

    private static void closeAll() {
        List<Leftover> open;
        synchronized (ExitCleanup.class) {
            exiting = true;
            open = new ArrayList<>(OPEN);
        }
        Collections.reverse(open);
        open.forEach(Leftover::close);
    }
}
