package dev.gainsay.agent.internal.simulation;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/**
 * What a run has asked of its {@link Surroundings}, and done to them.
 *
 * @param missingFiles those that it asked for and was not given; like the settings, in the order of asking
 * @param keys those that it looked for in a {@code Properties} of its own after asking for a file, and did not find
 * @param changes the files that are no longer as they were given
 * @param sleptMillis how long the calling thread slept, or waited for a timeout
 * @param pausedMillis how long the scenario itself let pass between its calls
 */
public record SurroundingsUse(
        Set<Aspect> aspects,
        Set<String> missingFiles,
        Set<String> env,
        Set<String> properties,
        Set<String> keys,
        Map<String, FileState> changes,
        long sleptMillis,
        long pausedMillis)
        implements Serializable {
    public static final SurroundingsUse NONE =
            new SurroundingsUse(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), Map.of(), 0, 0);

    /** Sleeping longer is hanging, where the other side ends {@link #AT_ONCE_MILLIS at once}. */
    public static final long HANGING_MILLIS = 5000;

    public static final long AT_ONCE_MILLIS = 1500;

    /** What a run can be seen to use. */
    public enum Aspect {
        FILES,
        /** A file outside the {@link Surroundings#ARGUMENT_FOLDER}. */
        OTHER_FILES,
        /** A folder that was given was opened as if it were a file. */
        FOLDER_OPENED,
        /** A stream among the arguments has failed. */
        STREAM_FAILED,
        /** A file's length was asked for, alone or among its attributes. */
        LENGTH,
        KEYS,
        ENV,
        /** Variables were listed, not only asked for by name. */
        WHOLE_ENV,
        PROPERTIES,
        CLOCK,
        RANDOM,
        /** Another thread was still at work when a call returned. */
        THREADS,
        /** Work was left that no run waits for: a shutdown hook, or a thread that will wake later. */
        LATER_WORK,
        /** A static initialiser asked for a file or a setting. */
        INITIALISER,
        GZIP,
        ZIP,
        DEFLATE,
        BASE64,
        CRC32,
        ADLER32
    }

    public boolean has(Aspect aspect) {
        return aspects.contains(aspect);
    }
}
