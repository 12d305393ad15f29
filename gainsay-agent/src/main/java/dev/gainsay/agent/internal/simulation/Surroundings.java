package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.hook.FileCall;
import java.io.File;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a run is given beside its arguments.
 *
 * @param files by {@linkplain FileCall#absolute absolute name}; the folders above them exist too
 * @param clock the milliseconds since the epoch at the start
 * @param drift the milliseconds that pass at each reading; if any do, folders are also listed in reverse, to show
 *     whether an example would hold on a real machine
 */
public record Surroundings(
        Map<String, FileState> files,
        Map<String, String> env,
        Map<String, String> properties,
        long clock,
        long drift,
        long seed)
        implements Serializable {
    /** No files and no settings, on 14 November 2023. */
    public static final Surroundings EMPTY = new Surroundings(Map.of(), Map.of(), Map.of(), 1_700_000_000_000L, 0, 0);

    /** One drive for every machine with Windows, so that examples and stored verdicts do not depend on the project's. */
    private static final String DRIVE = File.separatorChar == '/' ? "" : "C:";

    public static final String WORKING_FOLDER = DRIVE + "/gainsay/work";
    public static final String HOME_FOLDER = DRIVE + "/gainsay/home";
    public static final String TEMPORARY_FOLDER = DRIVE + "/tmp";

    /**
     * Where generated {@code Path} and {@code File} arguments lie. A test can put a folder of its own in its place, so it
     * has a name that code is unlikely to choose by itself.
     */
    public static final String ARGUMENT_FOLDER = DRIVE + "/tmp/given";

    /** These are there in every run. */
    public static final List<String> FOLDERS = List.of(WORKING_FOLDER, HOME_FOLDER, TEMPORARY_FOLDER, ARGUMENT_FOLDER);

    public Surroundings withClock(long start, long perReading) {
        return new Surroundings(files, env, properties, start, perReading, seed);
    }

    public Surroundings withSeed(long other) {
        return new Surroundings(files, env, properties, clock, drift, other);
    }

    /** A file's name as code in the working folder would spell it. */
    public static String relative(String file) {
        return file.startsWith(WORKING_FOLDER + "/") ? file.substring(WORKING_FOLDER.length() + 1) : file;
    }

    /** The absolute name of the folder above, or null for a root. */
    public static @Nullable String parent(String file) {
        int slash = file.lastIndexOf('/');
        if (slash == file.length() - 1) {
            return null;
        }
        return file.substring(0, slash == file.indexOf('/') ? slash + 1 : slash);
    }
}
