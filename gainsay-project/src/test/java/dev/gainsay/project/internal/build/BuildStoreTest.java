package dev.gainsay.project.internal.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildStoreTest {
    @TempDir
    Path project;

    private BuildStore open() throws IOException {
        return new BuildStore(project, warning -> {
            throw new AssertionError(warning);
        });
    }

    private static Path withJar(Path entry) throws IOException {
        new ZipOutputStream(Files.newOutputStream(entry.resolve("0-app.jar"))).close();
        return entry;
    }

    private static void add(BuildStore store, String key) throws IOException {
        var module = new BuiltModule(
                Path.of("app"),
                List.of(),
                List.of(Path.of("0-app.jar")),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
        store.add(key, withJar(store.newEntry()), List.of(module), true);
    }

    @Test
    void dropsOldBuildsButNeverOneInUse() throws IOException {
        try (BuildStore running = open()) {
            add(running, "in-use");
            for (int i = 0; i < 2 * BuildStore.MOST_ENTRIES; i++) {
                try (BuildStore store = open()) {
                    add(store, "key" + i);
                }
            }
            assertThat(running.find("key0")).isEmpty();
            try (Stream<Path> entries = Files.list(project.resolve(".gainsay/builds/v1"))) {
                assertThat(entries).hasSize(BuildStore.MOST_ENTRIES + 1).anyMatch(entry -> entry.endsWith("in-use"));
            }
        }
    }

    @Test
    void aBuildIsForgottenWhenALibraryIsReplaced() throws IOException {
        BuiltModule module = BuiltModule.at(Path.of("app"));
        module.classes().add(Path.of("0-app.jar"));
        Path parent = Files.writeString(project.resolve("parent-SNAPSHOT.pom"), "one");
        module.inputs().add(parent);
        try (BuildStore store = open()) {
            store.add("key", withJar(store.newEntry()), List.of(module), true);
            assertThat(store.find("key")).isPresent();
            Files.writeString(parent, "two");
            assertThat(store.find("key")).isEmpty();
        }
    }

    @Test
    void readsTheFirstFormat() throws IOException {
        Path entry = withJar(Files.createDirectories(project.resolve(".gainsay/builds/v1/key")));
        Files.writeString(
                entry.resolve("modules.tsv"),
                "module\tapp\nsources\tapp/src\nclasses\t0-app.jar\ndependency\t" + project + "\n");
        try (BuildStore store = open()) {
            assertThat(store.find("key"))
                    .contains(List.of(new BuiltModule(
                            Path.of("app"),
                            List.of(Path.of("app/src")),
                            List.of(entry.resolve("0-app.jar")),
                            List.of(project),
                            List.of(),
                            List.of(),
                            List.of(),
                            List.of(),
                            List.of())));
        }
        assertThat(project.resolve(".gainsay/.gitignore")).hasContent("*");
    }
}
