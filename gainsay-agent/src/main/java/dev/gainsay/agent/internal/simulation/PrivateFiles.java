package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.hook.FileCall;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A file system in a real folder, which stands for the root. Its names are {@linkplain FileCall#absolute absolute}. It
 * is made when it is first used, and only what a run has named is looked at or removed afterwards.
 */
final class PrivateFiles {
    static final int MOST_FILES = 2000;
    static final long MOST_BYTES = 16 << 20;

    private static final int WRITES_PER_CHECK = 16;
    private static final int ROOTS_PER_COLLECTION = 16;
    private static final String ROOT = FileCall.absolute("/");
    private static final Set<String> STANDING = standing();
    private static final @Nullable String SCRATCH = System.getProperty(Simulation.FOLDER_PROPERTY);

    /** What was put there for the run, apart from the standing folders. */
    private final Map<String, FileState> start = new HashMap<>();

    /** What the run may have changed, with all below it, and when it last did. */
    private final Map<String, Long> written = new HashMap<>();

    private final Set<String> temporary = new HashSet<>();
    private final List<AutoCloseable> opened = new ArrayList<>();
    private final List<File> abandoned = new ArrayList<>();

    private String root = "";
    private boolean standing;
    private boolean linked;
    private @Nullable Object lastGiven;
    private @Nullable Object lastLeft;
    private int writes;

    private static Set<String> standing() {
        Set<String> folders = new HashSet<>();
        for (String folder : Surroundings.FOLDERS) {
            for (String above = folder; above != null; above = Surroundings.parent(above)) {
                folders.add(above);
            }
        }
        return folders;
    }

    /** Makes sure that these files have been put there in this run. The given ones prevail. */
    synchronized PrivateFiles holding(Map<String, FileState> given, Map<String, FileState> left) throws IOException {
        if (root.isEmpty()) {
            root = newRoot();
        }
        if (!standing) {
            Surroundings.FOLDERS.forEach(folder -> real(folder).mkdirs());
            standing = true;
        }
        if (given != lastGiven || left != lastLeft) {
            lastGiven = given;
            lastLeft = left;
            given.forEach(this::put);
            left.forEach(this::put);
        }
        return this;
    }

    private static String newRoot() throws IOException {
        File scratch = new File(Objects.requireNonNull(SCRATCH));
        for (int i = 0; scratch.isDirectory(); i++) {
            File folder = new File(scratch, Integer.toString(i));
            if (folder.mkdir()) {
                return folder.getCanonicalPath();
            } else if (!folder.exists()) {
                break;
            }
        }
        throw new FilesFull();
    }

    private void put(String file, FileState state) {
        String parent = Surroundings.parent(file);
        if (STANDING.contains(file) || start.containsKey(file) || written.containsKey(file)) {
            return;
        } else if (parent != null) {
            // Without one it is another drive, which is made as any folder is.
            put(parent, FileState.FOLDER);
        }
        try {
            if (state.type() == FileState.Type.FILE) {
                try (FileOutputStream out = new FileOutputStream(real(file))) {
                    out.write(state.bytes());
                }
            } else if (state.type() == FileState.Type.LINK) {
                Files.createSymbolicLink(
                        real(file).toPath(), real(state.content()).toPath());
                linked = true;
            } else if (state.type() == FileState.Type.ABSENT || !real(file).mkdir()) {
                return;
            }
            start.put(file, state);
        } catch (IOException | InvalidPathException impossible) {
            // The name is too long, say. Then no real system could hold this file either.
        }
    }

    /** Where a file really is. A drive becomes a folder. */
    File real(String file) {
        return new File(root, file.startsWith("/") ? file : file.charAt(0) + file.substring(2));
    }

    /** The reverse of {@link #real}. */
    String simulated(String real) {
        String inside =
                real.substring(Math.min(real.length(), root.length() + 1)).replace(File.separatorChar, '/');
        if (ROOT.startsWith("/") || inside.isEmpty()) {
            return "/" + inside;
        }
        boolean isOnDrive = inside.length() == 1 || inside.charAt(1) == '/';
        return isOnDrive ? inside.charAt(0) + ":/" + inside.substring(Math.min(inside.length(), 2)) : "//" + inside;
    }

    /** Whether a file that is not there might have been. The name of a temporary one is chosen so that it is not. */
    synchronized boolean couldBeGiven(String file) {
        for (String made : temporary) {
            if (FileCall.isWithin(file, made)) {
                return false;
            }
        }
        return !STANDING.contains(file) && !start.containsKey(file);
    }

    synchronized boolean isGivenFolder(String file) {
        return atStart(file).type() == FileState.Type.FOLDER;
    }

    /** The lowest free number takes the place of the random one, so that both sides make the same name. */
    synchronized String temporaryName(String folder, String prefix, String suffix) {
        for (long number = 1_000_000_001L; ; number++) {
            String file = FileCall.absolute(folder + "/" + prefix + number + suffix);
            if (!real(file).exists()) {
                temporary.add(file);
                return prefix + number + suffix;
            }
        }
    }

    synchronized void noteWrite(String file) {
        written.put(file, SimulatedClock.peek());
        if (written.size() > MOST_FILES) {
            throw new FilesFull();
        }
        checkSizeSometimes(false);
    }

    /** Through a link, a file can be changed without being named. */
    synchronized void noteLink() {
        linked = true;
    }

    /** It is closed when the run ends, since a leak in each of a million runs would use up the handles. */
    synchronized void noteOpen(AutoCloseable file) {
        opened.add(file);
    }

    /** Replaces the real time at which a file was last written with the simulated one. A time that was set stays. */
    synchronized void stamp(String file) {
        File real = real(file);
        if (Math.abs(real.lastModified() - System.currentTimeMillis()) < TimeUnit.MINUTES.toMillis(10)) {
            real.setLastModified(
                    Math.max(0, written.getOrDefault(file, Simulation.given().clock())));
        }
    }

    /** With {@code emptying}, files that are too large lose their content, and nothing is thrown. */
    synchronized void checkSizeSometimes(boolean emptying) {
        if (written.isEmpty() || ++writes % Math.max(WRITES_PER_CHECK, written.size()) != 0) {
            return;
        }
        boolean before = FileCall.passHooks(true);
        try {
            long bytes = 0;
            for (String file : written.keySet()) {
                bytes += real(file).length();
                if (bytes > MOST_BYTES && emptying) {
                    new FileOutputStream(real(file)).close();
                } else if (bytes > MOST_BYTES) {
                    throw new FilesFull();
                }
            }
        } catch (IOException folder) {
            // It holds no bytes of its own.
        } finally {
            FileCall.passHooks(before);
        }
    }

    /** All that is no longer as it was put there. */
    synchronized Map<String, FileState> changes() {
        if (written.isEmpty()) {
            return Map.of();
        }
        boolean before = FileCall.passHooks(true);
        try {
            Map<String, FileState> now = new TreeMap<>();
            Set<String> tops = new HashSet<>(written.keySet());
            if (linked) {
                tops.add(ROOT);
            }
            for (String top : tops) {
                read(top, now);
                for (String file : start.keySet()) {
                    if (FileCall.isWithin(file, top)) {
                        now.putIfAbsent(file, FileState.ABSENT);
                    }
                }
            }
            now.entrySet().removeIf(entry -> entry.getValue().equals(atStart(entry.getKey())));
            return now;
        } finally {
            FileCall.passHooks(before);
        }
    }

    private FileState atStart(String file) {
        return STANDING.contains(file) ? FileState.FOLDER : start.getOrDefault(file, FileState.ABSENT);
    }

    private void read(String file, Map<String, FileState> into) {
        if (into.containsKey(file)) {
            return;
        }
        FileState state = stateOf(real(file));
        into.put(file, state);
        String[] entries = state.type() == FileState.Type.FOLDER ? real(file).list() : null;
        for (int i = 0; entries != null && i < entries.length; i++) {
            read(file.endsWith("/") ? file + entries[i] : file + "/" + entries[i], into);
        }
    }

    /** Of a file that is too large, only the start and the length are kept. */
    private FileState stateOf(File real) {
        try {
            if (linked && Files.isSymbolicLink(real.toPath())) {
                return new FileState(
                        FileState.Type.LINK,
                        simulated(Files.readSymbolicLink(real.toPath()).toString()));
            } else if (!real.isFile()) {
                return real.exists() ? FileState.FOLDER : FileState.ABSENT;
            }
            try (FileInputStream in = new FileInputStream(real)) {
                long length = real.length();
                FileState read = FileState.of(in.readNBytes((int) Math.min(length, MOST_BYTES / 4)));
                return length > MOST_BYTES / 4 ? new FileState(read.type(), read.content() + length) : read;
            }
        } catch (IOException | InvalidPathException unreadable) {
            return FileState.of(new byte[0]);
        }
    }

    /** Leaves only the standing folders. */
    synchronized void clear() {
        if (lastGiven == null) {
            return;
        }
        boolean before = FileCall.passHooks(true);
        try {
            closeAll();
            if (linked || !removeAll(written.keySet()) || !removeAll(start.keySet())) {
                remove(new File(root));
                standing = false;
                abandonRootUnlessEmpty();
            }
        } finally {
            FileCall.passHooks(before);
        }
        start.clear();
        written.clear();
        temporary.clear();
        linked = false;
        lastGiven = null;
        writes = 0;
    }

    /**
     * Windows keeps a file that is mapped into memory until the mapping is collected, and the next run must not meet it.
     * That run gets a new root.
     */
    private void abandonRootUnlessEmpty() {
        String[] left = new File(root).list();
        if (left == null || left.length == 0) {
            return;
        }
        abandoned.add(new File(root));
        root = "";
        if (abandoned.size() % ROOTS_PER_COLLECTION == 0) {
            abandoned.removeIf(this::remove);
            System.gc();
        }
    }

    private void closeAll() {
        for (AutoCloseable file : opened) {
            try {
                file.close();
            } catch (Exception | Error refused) {
                // A subclass's own close may do anything.
            }
        }
        opened.clear();
    }

    private boolean removeAll(Set<String> files) {
        for (String file : files) {
            if (STANDING.contains(file) || !remove(real(file))) {
                return false;
            }
        }
        return true;
    }

    /** The root itself stays, so that no other JVM takes its name. */
    private boolean remove(File real) {
        boolean isRoot = real.getPath().equals(root);
        if (!isRoot && (real.delete() || !real.exists())) {
            return true;
        }
        real.setReadable(true);
        real.setWritable(true);
        real.setExecutable(true);
        File[] entries = real.listFiles();
        for (int i = 0; entries != null && i < entries.length; i++) {
            remove(entries[i]);
        }
        return isRoot || real.delete();
    }
}
