package dev.gainsay.report.internal.coverage;

import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.store.MutantStore;
import dev.gainsay.internal.store.DataFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code mutate} has stored, as far as the code and the tests that killed are still as they were. */
final class StoredMutants {
    private final ProjectFiles tree;
    private final Map<String, List<MutantStore.Kept>> byClass;
    private final Map<String, String> killers = new HashMap<>();

    StoredMutants(List<DataFolder> stores, ProjectFiles tree, Consumer<String> warn) {
        this.tree = tree;
        byClass = stores.stream()
                .flatMap(data -> new MutantStore(data, warn).readAll().stream())
                .collect(Collectors.groupingBy(
                        kept -> kept.result().fault().method().type()));
    }

    List<MutantResult> of(Reached type, @Nullable Path source) {
        List<MutantStore.Kept> stored =
                byClass.getOrDefault(type.layout().name().replace('/', '.'), List.of());
        String digest = stored.isEmpty() ? "" : digest(source);
        return stored.stream()
                .filter(kept -> kept.source().equals(digest)
                        && kept.killer().equals(killerDigest(kept.result().test())))
                .map(MutantStore.Kept::result)
                .toList();
    }

    private String killerDigest(String test) {
        return killers.computeIfAbsent(MutantStore.sourceOf(test), source -> {
            Path java = tree.find(source + ".java");
            return digest(java != null ? java : tree.find(source + ".kt"));
        });
    }

    private static String digest(@Nullable Path source) {
        try {
            return source == null
                    ? ""
                    : MutantStore.digest(new String(Files.readAllBytes(source), StandardCharsets.UTF_8)
                            .lines()
                            .toList());
        } catch (IOException unreadable) {
            return "";
        }
    }
}
