package dev.gainsay.diff.internal.result;

import dev.gainsay.agent.internal.simulation.FileState;
import dev.gainsay.internal.expr.Literals;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The surroundings that an example needs. One that has {@link #NONE} replays in plain Java.
 *
 * @param used the parts that its runs have used, even if nothing was given in them
 * @param files by the names that code in the working folder would use
 * @param unsetEnv the variables that it asked for and was not given
 * @param clock when the clock starts; null if any clock will do
 * @param seed null if any random numbers will do
 * @param untestable why no plain test can set this up; empty if one can
 */
public record Given(
        Set<Part> used,
        Map<String, FileState> files,
        Map<String, String> env,
        Map<String, String> properties,
        List<String> unsetEnv,
        List<String> unsetProperties,
        @Nullable Instant clock,
        @Nullable Long seed,
        String untestable) {
    public static final Given NONE =
            new Given(Set.of(), Map.of(), Map.of(), Map.of(), List.of(), List.of(), null, null, "");

    private static final int SHOWN_BYTES = 120;

    /** Named as in the JSON report. */
    public enum Part {
        FILES,
        ENV,
        PROPERTIES,
        CLOCK,
        RANDOM,
        /** Work that a call hands to another thread is finished before the next statement. */
        THREADS
    }

    /** What a reader must know, as comments to go above the code: a line for the files, and one for the rest. */
    public List<String> lines() {
        List<String> onDisk = new ArrayList<>();
        files.forEach((name, state) -> onDisk.add(describe(Literals.of(name), state)));
        if (onDisk.isEmpty() && used.contains(Part.FILES)) {
            onDisk.add("no files");
        }
        List<String> rest = new ArrayList<>();
        env.forEach((name, value) -> rest.add("variable " + assignment(name, value)));
        properties.forEach((name, value) -> rest.add("property " + assignment(name, value)));
        if (clock != null) {
            rest.add("a clock that starts at " + clock);
        }
        if (seed != null) {
            rest.add("the random numbers of seed " + seed);
        }
        if (used.contains(Part.THREADS)) {
            rest.add("time for other threads to finish after each call");
        }
        return Stream.of(onDisk, rest)
                .filter(parts -> !parts.isEmpty())
                .map(parts -> "// given " + String.join(", ", parts))
                .toList();
    }

    /** The Java for the content of a file that {@linkplain FileState#isFilled is filled}. */
    public static String filling(FileState file) {
        return Literals.of(FileState.FILLER) + ".repeat(" + file.content().length() + ")";
    }

    private static String assignment(String name, String value) {
        return (name.matches("[\\w.-]+") ? name : Literals.of(name)) + " = " + Literals.of(value);
    }

    private static String describe(String name, FileState state) {
        if (state.type() == FileState.Type.FOLDER) {
            return "folder " + name;
        } else if (state.isFilled()) {
            return "file " + name + " with " + filling(state);
        }
        byte[] bytes = state.bytes();
        String text = state.text();
        String more = bytes.length > SHOWN_BYTES ? "... (" + bytes.length + " bytes)" : "";
        if (text != null) {
            return "file " + name + " with " + Literals.of(text.substring(0, Math.min(text.length(), SHOWN_BYTES)))
                    + more;
        }
        return "file " + name + " with the bytes "
                + HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, SHOWN_BYTES)) + more;
    }
}
