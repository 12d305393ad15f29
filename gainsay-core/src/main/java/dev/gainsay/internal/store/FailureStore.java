package dev.gainsay.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The stored failures of one property. Each has a file of its own, so runs in parallel cannot lose each other's. */
public final class FailureStore {
    /** Past this many, the oldest are dropped. It is above the number of failures that one search reports. */
    private static final int KEPT = 16;

    private final DataFolder data;
    private final Path folder;
    private final Consumer<String> warn;

    /**
     * The store of a property.
     *
     * @param name what the folder is called, for people
     * @param identity what tells the property from all others
     */
    public FailureStore(DataFolder data, String name, String identity, Consumer<String> warn) {
        this.data = data;
        this.warn = warn;
        StringBuilder safe = new StringBuilder();
        for (char c : name.substring(Math.max(0, name.length() - 80)).toCharArray()) {
            safe.append(c < 0x80 && (Character.isLetterOrDigit(c) || c == '.') ? c : '_');
        }
        folder = data.root().resolve("failures").resolve(safe + "-" + Integer.toHexString(identity.hashCode()));
    }

    /** The newest first. */
    public List<StoredFailure> load() {
        List<StoredFailure> loaded = new ArrayList<>();
        for (File file : files()) {
            try {
                loaded.add(StoredFailure.parse(new String(Files.readAllBytes(file.toPath()), UTF_8)));
            } catch (NoSuchFileException droppedMeanwhile) {
                // Another run has just dropped it as one of the oldest.
            } catch (IOException | IllegalArgumentException e) {
                warn.accept("Ignoring " + file + ": " + (e instanceof IOException ? e : e.getMessage()) + ".");
            }
        }
        return loaded;
    }

    /** Learns what a stored input now prints as. If that has changed, it says so once, and keeps the new reading. */
    public void compare(StoredFailure then, List<String> printed) {
        StoredFailure now = new StoredFailure(then.format(), then.choices(), printed);
        // A try that failed may have stopped before its last draw.
        if (!now.printed()
                .subList(0, Math.min(now.printed().size(), then.printed().size()))
                .equals(then.printed())) {
            warn.accept(
                    "A stored failure was " + String.join(", ", then.printed()) + " but the generators now read it as "
                            + String.join(", ", now.printed()) + ". To keep an input whatever they do, pin it.");
            save(now);
        }
    }

    public Path folder() {
        return folder;
    }

    /** The same choices may be other values in another format, so each format has its own file. */
    public void save(StoredFailure failure) {
        String suffix = failure.format() == 1 ? ".txt" : "-" + failure.format() + ".txt";
        try {
            data.write(
                    folder.resolve(HexFormat.of().toHexDigits(failure.choices().fingerprint()) + suffix),
                    failure.text().getBytes(UTF_8));
            for (File old : files().stream().skip(KEPT).toList()) {
                Files.deleteIfExists(old.toPath());
            }
        } catch (IOException e) {
            warn.accept("Cannot store the failure in " + folder + ": " + e
                    + ". Pin it, or set gainsay.store to another folder.");
        }
    }

    private List<File> files() {
        File[] files = folder.toFile().listFiles();
        if (files == null) {
            return List.of();
        }
        return Stream.of(files)
                .filter(file -> file.getName().endsWith(".txt"))
                .map(file -> Map.entry(file, file.lastModified()))
                .sorted(Map.Entry.<File, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .toList();
    }
}
