package dev.gainsay.project.internal.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.project.internal.tree.Folder;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StampsTest {
    @TempDir
    Path temp;

    @Test
    void onlyTheWordsThatDifferBetweenTwoBuildsAreStamps() {
        assertThat(Stamps.counterparts(
                        List.of("at=09:30:07 rate=5", "v=1.2-0930", "by=09:30:07"),
                        List.of("at=09:41:07 rate=5", "v=1.2-0941", "by=09:41:07"),
                        List.of("new=1", "at=09:40:58 rate=6", "v=1.3-0940", "by=09:40:58")))
                .containsOnly(
                        Map.entry("at=09:41:07 rate=5", "at=09:40:58 rate=5"), Map.entry("by=09:41:07", "by=09:40:58"));
    }

    private List<BuiltModule> build(String name, String commit, long time, String greeting) throws IOException {
        Path folder = Files.createDirectories(temp.resolve(name));
        Path source = Files.writeString(folder.resolve("Info.java"), """
                public class Info {
                  public static final long TIME = %dL;
                  public static String get(int n) { return "%s ".concat(n + " of %s at " + Long.valueOf(TIME)); }
                }""".formatted(time, greeting, commit));
        Path jar = temp.resolve(name + ".jar");
        tool("javac", source.toString());
        tool("jar", "cf", jar.toString(), "-C", folder.toString(), "Info.class");
        BuiltModule module = BuiltModule.at(Path.of("app"));
        module.classes().add(jar);
        return List.of(module);
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @Test
    void aGeneratedClassGetsTheOtherSidesStampsAndKeepsItsEdits() throws Exception {
        List<BuiltModule> first = build("first", "c0ffee1", 1_700_000_000_001L, "Hello");
        List<BuiltModule> other = build("other", "beef002", 1_700_000_000_002L, "Howdy");
        List<BuiltModule> again = build("again", "beef002", 1_700_000_000_003L, "Hello");
        assertThat(Stamps.areSuspected(first, other, Folder.plain(temp.resolve("other"))))
                .as("with the words in its own source")
                .isFalse();
        assertThat(Stamps.areSuspected(first, other, new Folder(temp, List.of())))
                .isTrue();

        Stamps.copy(first, again, other);

        try (var loader =
                new URLClassLoader(new URL[] {temp.resolve("again.jar").toUri().toURL()})) {
            assertThat(loader.loadClass("Info").getMethod("get", int.class).invoke(null, 1))
                    .isEqualTo("Hello 1 of beef002 at 1700000000002");
        }
    }
}
