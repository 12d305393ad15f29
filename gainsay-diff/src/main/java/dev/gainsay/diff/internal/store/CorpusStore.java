package dev.gainsay.diff.internal.store;

import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Store;
import dev.gainsay.worker.internal.protocol.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The inputs that led each method's search somewhere new. They outlive edits: any tape is a valid input. */
public final class CorpusStore {
    static final String FOLDER = "corpus";
    private static final int MOST_TAPES = 1000;

    private final Store<List<String>> corpora;

    public CorpusStore(DataFolder data, Consumer<String> warn) {
        corpora = new Store<>(data, Store.Layout.ofLines(FOLDER, "gainsay corpus 1"), warn);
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
            add(corpora.data().root().resolve(FOLDER).resolve(file.getFileName()), read(file));
        }
        return files.size();
    }

    private void add(Path file, List<String> tapes) throws IOException {
        if (!tapes.isEmpty()) {
            corpora.write(
                    file,
                    Stream.concat(tapes.stream(), read(file).stream())
                            .distinct()
                            .limit(MOST_TAPES)
                            .toList());
        }
    }

    private List<String> read(Path file) {
        return corpora.read(file).orElse(List.of());
    }

    private Path file(Target target) {
        return corpora.file(target.name() + target.descriptor());
    }
}
