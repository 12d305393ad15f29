package dev.gainsay.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is released can never break: every line of {@code public-api.txt} must stay true of the built classes. */
class PublicApiTest {
    private static final Path LIST = Path.of("public-api.txt");
    private static final String UPDATE = "mvn -q -Dquick test -Dtest=PublicApiTest -Dapi.update";

    @Test
    void nothingListedIsGoneAndNothingNewIsUnlisted() throws Exception {
        SortedSet<String> built = built();
        List<String> listed = Files.readAllLines(LIST);
        assertThat(listed)
                .filteredOn(line -> !line.isBlank() && !built.contains(line))
                .as("Removed or changed, which would break users: keep these, and add the new form beside them")
                .isEmpty();
        if (Boolean.getBoolean("api.update")) {
            Files.writeString(LIST, String.join("\n", built) + "\n");
        }
        built.removeAll(Files.readAllLines(LIST));
        assertThat(built)
                .as("New in the public API. To offer these for good, run: %s", UPDATE)
                .isEmpty();
    }

    private static SortedSet<String> built() throws IOException, ClassNotFoundException {
        List<URL> outputs = new ArrayList<>();
        List<String> names = new ArrayList<>();
        try (Stream<Path> folders = Files.list(Path.of("").toAbsolutePath().getParent())) {
            for (Path module : folders.toList()) {
                Path output = module.resolve("target/classes");
                if (module.getFileName().toString().startsWith("gainsay-") && Files.isDirectory(output)) {
                    outputs.add(output.toUri().toURL());
                    names.addAll(classesOutsideInternal(output));
                }
            }
        }
        SortedSet<String> lines = new TreeSet<>();
        try (var loader = new URLClassLoader(outputs.toArray(URL[]::new), PublicApiTest.class.getClassLoader())) {
            for (String name : names) {
                Class<?> type = loader.loadClass(name);
                if (Signatures.isOffered(type)) {
                    lines.addAll(Signatures.of(type));
                }
            }
        }
        return lines;
    }

    private static List<String> classesOutsideInternal(Path output) throws IOException {
        try (Stream<Path> files = Files.walk(output)) {
            return files.map(file -> output.relativize(file).toString().replaceAll("[/\\\\]", "."))
                    .filter(name -> name.endsWith(".class") && !name.contains(".internal."))
                    .map(name -> name.replaceFirst("\\.class$", ""))
                    .toList();
        }
    }

    public interface Before {
        List<String> kept(int... numbers);

        List<String> retyped();

        void throwing();

        void removed();
    }

    public interface After {
        List<String> kept(int... renamed);

        List<Integer> retyped();

        void throwing() throws IOException;

        void added();
    }

    public @interface Optional {
        int tries() default 1;
    }

    public @interface Demanding {
        int tries() default 2;

        String name();
    }

    @Test
    void aChangeThatBreaksUsersLosesALine() {
        assertThat(lost(Before.class, After.class))
                .containsExactlyInAnyOrder(
                        "retyped(): java.util.List<String>, public abstract",
                        "throwing(): void, public abstract",
                        "removed(): void, public abstract");
        assertThat(lost(Optional.class, Demanding.class))
                .containsExactlyInAnyOrder("requires []", "tries(): int = [1], public abstract");
    }

    private static List<String> lost(Class<?> before, Class<?> after) {
        return promises(before).stream()
                .filter(line -> !promises(after).contains(line))
                .toList();
    }

    private static List<String> promises(Class<?> type) {
        return Signatures.of(type).stream().map(line -> line.split(" ", 2)[1]).toList();
    }
}
