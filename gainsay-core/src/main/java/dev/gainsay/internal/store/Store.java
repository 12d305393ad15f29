package dev.gainsay.internal.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One folder of a {@link DataFolder}, with a file of {@link Rows} for each key, so that JVMs side by side cannot lose each
 * other's values. A file that cannot be read is named in a warning, and counts as absent.
 */
public record Store<T>(DataFolder data, Layout<T> layout, Consumer<String> warn) {
    /**
     * How values of one kind are kept.
     *
     * @param heading names the format and its version
     */
    public record Layout<T>(
            String folder,
            String heading,
            Function<T, List<List<String>>> toRows,
            Function<List<List<String>>, T> fromRows) {
        public static Layout<List<String>> ofLines(String folder, String heading) {
            return new Layout<>(
                    folder,
                    heading,
                    lines -> lines.stream().map(List::of).toList(),
                    rows -> rows.stream().map(row -> row.get(0)).toList());
        }
    }

    public Path file(String key) {
        return data.root().resolve(layout.folder).resolve(Rows.digest(key) + ".txt");
    }

    public void save(String key, T value) throws IOException {
        write(file(key), value);
    }

    public void write(Path file, T value) throws IOException {
        data.write(file, Rows.write(layout.heading, layout.toRows.apply(value)));
    }

    public Optional<T> find(String key) {
        return read(file(key));
    }

    public List<T> all() {
        return data.files(layout.folder).stream()
                .flatMap(file -> read(file).stream())
                .toList();
    }

    public Optional<T> read(Path file) {
        try {
            return Files.exists(file)
                    ? Optional.of(layout.fromRows.apply(Rows.read(layout.heading, file)))
                    : Optional.empty();
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            warn.accept("Ignoring " + file + ": " + e.getMessage() + ".");
            return Optional.empty();
        }
    }
}
