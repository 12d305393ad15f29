package dev.gainsay.junit.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Gens;
import java.io.File;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Derives what Lombok itself generates. The models are compiled here, and without parameter names, as most are. */
class LombokTest {
    private static final String MODELS = """
            import jakarta.validation.constraints.*;
            import java.time.Clock;
            import java.util.*;
            import lombok.*;
            import lombok.experimental.*;

            @Value @Builder(toBuilder = true)
            class Parcel {
                String address;
                @Min(1) int additionalWeight;
                boolean isFragile;
                @Singular @Size(max = 2) List<@Positive Integer> weights;
                @Singular("person") @Size(min = 2, max = 3) Set<Byte> people;
                @Singular @Size(max = 1) Map<Boolean, Boolean> marks;
            }

            @Getter @SuperBuilder(toBuilder = true)
            abstract class Entity { @Size(min = 1) String id; }

            @Getter @SuperBuilder(toBuilder = true)
            class Depot extends Entity { @NotNull String address; }

            @Data @Accessors(fluent = true)
            class Fluent { String name; @Min(3) int size; }

            @Data @Accessors(chain = true)
            class Chained { String name; @Min(3) int size; }

            @Data
            class Required { @Pattern(regexp = "[A-Z]{9}") final String id; String name; }

            @Getter @With @NoArgsConstructor @AllArgsConstructor(access = AccessLevel.PRIVATE)
            class Copied { String name; }

            @Getter @NoArgsConstructor
            class Bound { private String name; }

            @Data
            class Upload { String name; @NotNull Thread owner; }

            @Value @Builder
            class Download { @NonNull Thread owner; }

            @Value @Builder
            class Timed { String name; @Builder.Default Clock clock = Clock.systemUTC(); }
            """;

    private static URLClassLoader loader;

    @BeforeAll
    static void compile(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Models.java"), MODELS);
        String path = jarOf("lombok.Data") + File.pathSeparator + jarOf("jakarta.validation.Valid");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StringWriter messages = new StringWriter();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            List<String> options = List.of("-cp", path, "-processorpath", path, "-d", folder.toString());
            assertThat(compiler.getTask(messages, files, null, options, null, files.getJavaFileObjects(source))
                            .call())
                    .as("%s", messages)
                    .isTrue();
        }
        loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, LombokTest.class.getClassLoader());
    }

    private static Path jarOf(String name) throws Exception {
        return Path.of(Class.forName(name)
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }

    @AfterAll
    static void close() throws Exception {
        loader.close();
    }

    private static List<?> tried(String model) throws ClassNotFoundException {
        return ValidatorTest.tried(Gens.of(loader.loadClass(model)));
    }

    @Test
    void aFieldWhoseNameStartsWithAddIsAlwaysSet() throws Exception {
        assertThat(tried("Parcel")).extracting("address").doesNotContainNull();
        assertThat(tried("Depot")).allSatisfy(depot -> assertThat(depot).hasNoNullFieldsOrProperties());
    }

    @Test
    void aSingularCollectionIsFilledOnceAndReachesItsBounds() throws Exception {
        List<?> parcels = tried("Parcel");
        assertThat(parcels)
                .extracting("weights")
                .extracting(list -> ((List<?>) list).size())
                .containsOnly(0, 1, 2);
        assertThat(parcels)
                .extracting("people")
                .extracting(set -> ((Set<?>) set).size())
                .containsOnly(2, 3);
        assertThat(parcels).extracting("marks").contains(Map.of(), Map.of(true, false));
    }

    @Test
    void everySortOfSetterIsCalled() throws Exception {
        for (String model : List.of("Fluent", "Chained", "Required", "Copied", "Timed")) {
            assertThat(tried(model))
                    .as(model)
                    .extracting("name")
                    .doesNotContainNull()
                    .contains("", "a");
        }
    }

    @Test
    void aFieldThatCannotBeGeneratedIsRefusedByName() {
        assertThatThrownBy(() -> tried("Upload"))
                .hasMessageStartingWith("Cannot build a java.lang.Thread for the field Upload.owner");
        assertThatThrownBy(() -> tried("Download")).hasMessageContaining("the field Download.owner");
        assertThatThrownBy(() -> tried("Bound")).hasMessageContaining("fills the field Bound.name");
    }

    @Test
    void oneFieldCanBeGiven() throws Exception {
        for (String model : List.of("Upload", "Download")) {
            assertThat(Gens.of(loader.loadClass(model), Map.of("owner", Gens.just(Thread.currentThread())))
                            .samples(5, 1))
                    .extracting("owner")
                    .containsOnly(Thread.currentThread());
        }
        assertThat(Gens.of(loader.loadClass("Parcel"), Map.of("weights", Gens.just(List.of(7))))
                        .samples(5, 1))
                .extracting("weights")
                .containsOnly(List.of(7));
    }
}
