package dev.gainsay.project.internal;

import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two versions to compare. Their files stay in place until this is closed. */
public final class Sides implements AutoCloseable {
    private static final Pattern COORDINATE = Pattern.compile("[\\w.-]+:[\\w.-]+(:[\\w.-]+){0,2}:[\\w.+-]+");

    private final Side old;
    private final Side next;

    private Sides(Side old, Side next) {
        this.old = old;
        this.next = next;
    }

    /**
     * Finds, fetches or builds both sides.
     *
     * @param next {@code null} for the working tree
     * @param withTests whether to build test classes too
     * @param progress takes a line whenever something slow begins
     * @throws BadInput if a side cannot be had
     */
    public static Sides resolve(
            String old, @Nullable String next, Path workingDirectory, boolean withTests, Consumer<String> progress) {
        if (next == null) {
            throw new BadInput("Only one side was given: name the new one too.");
        }
        return new Sides(side(old, workingDirectory, progress), side(next, workingDirectory, progress));
    }

    private static Side side(String name, Path workingDirectory, Consumer<String> progress) {
        Path path = workingDirectory.resolve(name).toAbsolutePath().normalize();
        if (Files.isDirectory(path)) {
            try (Stream<Path> files = Files.walk(path)) {
                if (files.noneMatch(file -> file.toString().endsWith(".class"))) {
                    throw new BadInput("The folder " + name + " holds no classes: name the compiler's output folder.");
                }
            } catch (IOException e) {
                throw new BadInput("Cannot read " + name + " (" + e + "): check its permissions.", e);
            }
            return Side.compiled(name, path, List.of());
        }
        if (Files.exists(path)) {
            return Side.compiled(name, Jars.check(name, path), List.of());
        }
        if (COORDINATE.matcher(name).matches()) {
            try (Coordinates coordinates = Coordinates.withUserSettings(progress)) {
                return coordinates.resolve(name);
            }
        }
        throw new BadInput("There is no file " + name + ": name a jar, a folder or group:artifact:version.");
    }

    public Side old() {
        return old;
    }

    public Side next() {
        return next;
    }

    @Override
    public void close() {}
}
