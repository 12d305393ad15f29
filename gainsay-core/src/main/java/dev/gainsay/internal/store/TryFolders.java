package dev.gainsay.internal.store;

import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The folders of generated files. One that a try makes is deleted when that ends, and any other when the JVM exits. */
public final class TryFolders {
    private record Numbered(long number, Path folder) {}

    private static final AtomicLong COUNT = new AtomicLong();
    private static final ThreadLocal<Deque<Numbered>> OF_THREAD = ThreadLocal.withInitial(ArrayDeque::new);

    private static @Nullable Path root;

    private TryFolders() {}

    /** A new, empty one. */
    public static Path create() {
        try {
            long number = COUNT.incrementAndGet();
            Path folder = Files.createDirectories(root().resolve(Long.toString(number)));
            OF_THREAD.get().push(new Numbered(number, folder));
            return folder;
        } catch (IOException e) {
            throw new BadInput(
                    "Cannot make a folder for generated files (" + e
                            + "): set java.io.tmpdir to a folder that can be written.",
                    e);
        }
    }

    private static synchronized Path root() throws IOException {
        if (root == null) {
            Path made = Files.createTempDirectory("gainsay-files").toRealPath();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Disk.delete(made)));
            root = made;
        }
        return root;
    }

    /** How many have been made so far. */
    public static long count() {
        return COUNT.get();
    }

    /** Deletes those that this thread has made since there were {@code count}. */
    public static void deleteSince(long count) {
        if (COUNT.get() != count) {
            Deque<Numbered> own = OF_THREAD.get();
            while (!own.isEmpty() && own.getFirst().number() > count) {
                Disk.delete(own.pop().folder());
            }
        }
    }
}
