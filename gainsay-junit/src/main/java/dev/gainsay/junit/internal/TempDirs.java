package dev.gainsay.junit.internal;

import dev.gainsay.internal.expr.Members;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;

/** Removes what a try put into the test's {@code @TempDir} folders. A static one is shared on purpose, and is left alone. */
final class TempDirs implements Fixture {
    private final List<Lifecycle.Slot> slots;

    /** What each folder held before the first try. */
    private final Map<Path, List<Path>> initial = new HashMap<>();

    private TempDirs(List<Lifecycle.Slot> slots) {
        this.slots = slots;
    }

    static Optional<Fixture> of(List<Lifecycle.Slot> slots) {
        List<Lifecycle.Slot> folders = slots.stream()
                .filter(slot -> AnnotationSupport.isAnnotated(slot.declaration(), TempDir.class))
                .filter(slot -> !(slot.declaration() instanceof Field field && Members.isStatic(field)))
                .toList();
        return folders.isEmpty() ? Optional.empty() : Optional.of(new TempDirs(folders));
    }

    @Override
    public void open() throws Exception {
        for (Lifecycle.Slot slot : slots) {
            Object value = slot.value().call();
            Path folder = value instanceof File file ? file.toPath() : (Path) Objects.requireNonNull(value);
            initial.put(folder, entries(folder));
        }
    }

    @Override
    public void beforeTry(ExtensionContext context) throws IOException {
        for (Map.Entry<Path, List<Path>> folder : initial.entrySet()) {
            if (!Files.isDirectory(folder.getKey(), LinkOption.NOFOLLOW_LINKS)) {
                Files.deleteIfExists(folder.getKey());
                Files.createDirectory(folder.getKey());
            }
            for (Path entry : entries(folder.getKey())) {
                if (!folder.getValue().contains(entry)) {
                    delete(entry);
                }
            }
        }
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    /** A link is deleted, never followed. */
    private static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : entries(path)) {
                delete(entry);
            }
        }
        Files.delete(path);
    }
}
