package dev.gainsay.project.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.project.internal.build.BuiltModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleGroupsTest {
    @TempDir
    Path temp;

    /** Each file is given as {@code name=content}. */
    private Path jar(String... files) throws IOException {
        Path file = Files.createTempFile(temp, "", ".jar");
        try (var jar = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String each : files) {
                jar.putNextEntry(new ZipEntry(each.substring(0, each.indexOf('='))));
                jar.write(each.getBytes(UTF_8));
            }
        }
        return file;
    }

    private static BuiltModule module(String folder, Path classes, Path... dependencies) {
        return new BuiltModule(
                Path.of(folder),
                List.of(),
                List.of(classes),
                List.of(dependencies),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }

    private static List<String> groups(List<BuiltModule> old, List<BuiltModule> next) throws IOException {
        return ModuleGroups.of(old, next).stream()
                .map(group -> folders(group.old()) + ">" + folders(group.next()))
                .toList();
    }

    private static String folders(List<BuiltModule> modules) {
        return modules.stream().map(module -> module.folder().toString()).collect(Collectors.joining());
    }

    @Test
    void modulesThatAgreeShareAClassPath() throws IOException {
        Path base = jar("A.class=1", "META-INF/services/S=A");
        List<BuiltModule> side = List.of(
                module("a", base, jar("LICENSE=1", "module-info.class=1", "lib/L.class=1")),
                module(
                        "b",
                        jar("B.class=1", "META-INF/services/S=B"),
                        base,
                        jar("LICENSE=2", "module-info.class=2", "lib/L.class=1")));
        assertThat(groups(side, side)).containsExactly("ab>ab");
    }

    @Test
    void noModuleSeesAnothersVersionOfAFile() throws IOException {
        List<BuiltModule> side = List.of(
                module("a", jar("Main.class=1", "app.properties=1"), jar("lib/L.class=1")),
                module("b", jar("Main.class=2")),
                module("c", jar("app.properties=2")),
                module("d", jar("D.class=1"), jar("lib/L.class=2")));
        assertThat(groups(side, side)).containsExactly("a>a", "bcd>bcd");
    }

    @Test
    void theOrderOfAModulesLibrariesIsKept() throws IOException {
        Path first = jar("lib/L.class=1");
        Path second = jar("lib/L.class=2");
        List<BuiltModule> side =
                List.of(module("a", jar("A.class="), first, second), module("b", jar("B.class="), second, first));
        assertThat(groups(side, side)).containsExactly("a>a", "b>b");
    }

    @Test
    void aModuleLosesALibraryThatAnotherKeeps() throws IOException {
        Path driver = jar("lib/Driver.class=");
        BuiltModule keeper = module("a", jar("A.class="), driver);
        assertThat(groups(
                        List.of(keeper, module("b", jar("B.class="), driver)),
                        List.of(keeper, module("b", jar("B.class=")))))
                .containsExactly("a>a", "b>b");
    }

    @Test
    void aRenamedModuleIsKnownByItsClasses() throws IOException {
        BuiltModule calm = module("a", jar("app.properties=1"));
        assertThat(groups(
                        List.of(calm, module("b", jar("B.class=1", "app.properties=2"))),
                        List.of(calm, module("z", jar("B.class=2", "app.properties=2")))))
                .containsExactly("a>a", "b>z");
    }
}
