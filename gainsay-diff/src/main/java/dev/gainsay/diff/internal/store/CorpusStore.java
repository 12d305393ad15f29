package dev.gainsay.diff.internal.store;

import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Rows;
import dev.gainsay.worker.internal.protocol.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The inputs that led each method's search somewhere new. They outlive edits: any tape is a valid input. */
public final class CorpusStore {
    static final String FOLDER = "corpus";
    private static final String HEADING = "gainsay corpus 1";
    private static final int MOST_TAPES = 1000;

    private final DataFolder data;
    private final Consumer<String> warn;

    public CorpusStore(DataFolder data, Consumer<String> warn) {
        this.data = data;
        this.warn = warn;
    }

    List<String> load(Target target) {
        return read(file(target));
    }

    void add(Target target, List<String> tapes) throws IOException {
        add(file(target), tapes);
    }

    /** Adds those of another store, and says how many methods they are for. */
    public int join(DataFolder other) throws IOException {
        List<Path> files = other.files(FOLDER);
        for (Path file : files) {
            add(data.root().resolve(FOLDER).resolve(file.getFileName()), read(file));
        }
        return files.size();
    }

    private void add(Path file, List<String> tapes) throws IOException {
        if (!tapes.isEmpty()) {
            Stream<String> all = Stream.concat(tapes.stream(), read(file).stream());
            data.write(
                    file,
                    Rows.write(
                            HEADING,
                            all.distinct().limit(MOST_TAPES).map(List::of).toList()));
        }
    }

    private List<String> read(Path file) {
        try {
            return Files.exists(file)
                    ? Rows.read(HEADING, file).stream().map(row -> row.get(0)).toList()
                    : List.of();
        } catch (IOException e) {
            warn.accept("Ignoring " + file + ": " + e.getMessage() + ".");
            return List.of();
        }
    }

    private Path file(Target target) {
        return data.root().resolve(FOLDER).resolve(Rows.digest(target.name() + target.descriptor()) + ".txt");
    }
}
