package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LibrariesTest {
    static List<String> libraries() throws IOException {
        return Built.modules().stream()
                .map(module -> module.getFileName().toString())
                .filter(name -> !Set.of("gainsay-bom", "gainsay-maven-plugin").contains(name))
                .toList();
    }

    private static Path jar(String library, String classifier) {
        return Built.ROOT.resolve(library + "/target/" + library + "-" + Built.VERSION + classifier + ".jar");
    }

    private static List<String> entries(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("libraries")
    void hasSourcesAndAPlaceInTheBom(String library) throws IOException {
        assertThat(entries(jar(library, "-sources"))).anyMatch(name -> name.endsWith(".java"));
        assertThat(Files.readString(Built.ROOT.resolve("gainsay-bom/pom.xml")))
                .contains("<artifactId>" + library + "</artifactId>", "<version>" + Built.VERSION + "</version>");
    }

    @ParameterizedTest
    @CsvSource({
        "gainsay-core, dev/gainsay/Gens.html",
        "gainsay-junit, dev/gainsay/junit/Property.html",
        "gainsay-diff, dev/gainsay/check/Asserts.html"
    })
    void javadocShowsOnlyThePublicApi(String library, String page) throws IOException {
        assertThat(entries(jar(library, "-javadoc"))).contains(page).noneMatch(name -> name.contains("/internal/"));
    }

    /** Resolving fails if two jars share a package, or one lacks a service that it declares. */
    @Test
    void allAreNamedModulesThatResolveTogether() throws IOException {
        List<String> names = libraries().stream()
                .map(library -> "dev." + library.replace("-core", "").replace('-', '.'))
                .toList();
        var jars = ModuleFinder.of(
                libraries().stream().map(library -> jar(library, "")).toArray(Path[]::new));
        assertThat(ModuleLayer.boot()
                        .configuration()
                        .resolve(jars, ModuleFinder.of(), names)
                        .modules())
                .extracting(module -> module.name())
                .containsExactlyInAnyOrderElementsOf(names);
    }

    @Test
    void aJarThatHoldsAsmHoldsItsLicence() throws IOException {
        for (String library : libraries()) {
            List<String> entries = entries(jar(library, ""));
            assertThat(entries.contains("META-INF/LICENSE-asm.txt"))
                    .as("%s has ASM's licence", library)
                    .isEqualTo(entries.stream().anyMatch(name -> name.endsWith("/asm/ClassReader.class")));
        }
    }
}
