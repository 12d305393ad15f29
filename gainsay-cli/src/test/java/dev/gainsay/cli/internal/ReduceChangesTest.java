package dev.gainsay.cli.internal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReduceChangesTest {
    private Path checkout;

    @BeforeEach
    void repository(@TempDir Path temp) throws Exception {
        checkout = Files.createDirectory(temp.resolve("my project"));
        git("init", "-q", "-b", "main");
    }

    private void git(String... arguments) throws Exception {
        Stream<String> git = Stream.of(
                "git",
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "commit.gpgSign=false",
                "-c",
                "gc.auto=0",
                "-c",
                "maintenance.auto=false");
        Ran ran = Started.in(checkout, Stream.concat(git, Stream.of(arguments)).toArray(String[]::new))
                .finish();
        assertThat(ran.exit()).as(ran.err()).isZero();
    }

    private void commit() throws Exception {
        git("add", "--all");
        git("commit", "-q", "-m", "Change");
    }

    private void write(String file, String content) throws IOException {
        Files.writeString(checkout.resolve(file), content);
    }

    private Ran reduce(String... command) {
        Stream<String> start = Stream.of("reduce", "--changes", "main", "--jobs", "2", "--");
        return Ran.gainsay(checkout, Stream.concat(start, Stream.of(command)).toArray(String[]::new));
    }

    /** Every file, git's own too. */
    private Map<Path, String> snapshot() throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(checkout)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (!file.startsWith(checkout.resolve(".gainsay"))) {
                    files.put(file, Files.size(file) + " " + Files.getLastModifiedTime(file));
                }
            }
        }
        return files;
    }

    private static String program(IntFunction<String> field) {
        return IntStream.range(0, 40)
                .mapToObj(n -> "  static int " + field.apply(n) + ";\n" + ("  // after " + n + "\n").repeat(8))
                .collect(
                        joining(
                                "",
                                "class Sum {\n",
                                "  public static void main(String[] a) { if (f7 + f31 > 39) throw new AssertionError(); }\n}\n"));
    }

    @Test
    void twoOfFortyHunksBreakATestTogether() throws Exception {
        write("Sum.java", program(n -> "f" + n + " = " + n));
        commit();
        git("switch", "-q", "-c", "feature");
        // Hunk 38 compiles only with hunk 2.
        IntFunction<String> changed =
                n -> n == 2 ? "renamed = 2" : "f" + n + " = " + (n == 38 ? "renamed" : "1 + " + n);
        write("Sum.java", program(n -> n < 20 ? changed.apply(n) : "f" + n + " = " + n));
        commit();
        write("Sum.java", program(changed));
        Map<Path, String> before = snapshot();

        Ran ran = reduce(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "Sum.java");

        assertThat(ran.err()).contains("Reduced 40 hunks to 2 ", "1-minimal", "java.lang.AssertionError at Sum.main");
        assertThat(ran.out().lines().filter(line -> line.startsWith("+ ")))
                .containsExactly("+  static int f7 = 1 + 7;", "+  static int f31 = 1 + 31;");
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void aSubsetThatDoesNotBuildCannotTellEvenWithTheSameExitCode() throws Exception {
        write("test.sh", """
                [ -e use ] && [ ! -e declaration ] && echo 'A.java:1: error: cannot find symbol' && exit 1
                [ ! -e use ]
                """);
        commit();
        write("declaration", "");
        write("other", "");
        write("use", "");
        Ran ran = Ran.gainsay(checkout, "reduce", "--changes", "main", "--exit", "1", "--", "sh", "test.sh");
        assertThat(ran.out()).contains("b/declaration", "b/use").doesNotContain("other");
        assertThat(ran.err()).contains("could not tell");
    }

    @Test
    void aPathOfTheCheckoutInsideAnArgumentLeadsToTheCopy() throws Exception {
        write("test.sh", "[ ! -e \"${1#-[-I]}\" ]");
        commit();
        write("bad", "");
        write("other", "");
        String top = checkout.toRealPath().toString();
        Files.writeString(Path.of(top + "-beside"), "");
        Map<Path, String> before = snapshot();
        for (Ran ran : List.of(
                reduce("sh", "test.sh", "-I" + top + "/bad"),
                reduce("sh", "-c", "cd '%1$s' && touch made && [ -e '%1$s-beside' ] && [ ! -e bad ]".formatted(top)),
                reduce("sh", "-c", "file=" + top.replace(" ", "\\ ") + "/bad; [ ! -e \"$file\" ]"))) {
            assertThat(ran.out()).as(ran.err()).contains("b/bad").doesNotContain("other");
        }
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void thePatchAppliesWhateverKindOfChangeItHolds() throws Exception {
        write("gone", "old\n");
        write("dos file", "a\r\nb\r\nc\r\nd");
        write("binary", "\0a");
        write("mode", "x\n");
        write(
                "test.sh",
                "! { [ ! -e gone ] && [ -e added ] && [ -x mode ] && grep -q D 'dos file' && grep -q b binary; }");
        commit();
        Files.delete(checkout.resolve("gone"));
        write("added", "new\n");
        write("dos file", "A\r\nb\r\nc\r\nD");
        write("binary", "\0b");
        assertThat(checkout.resolve("mode").toFile().setExecutable(true)).isTrue();

        assertThat(reduce("sh", "test.sh").err()).contains("Reduced 6 hunks to 5 ");

        git("stash", "-q", "--include-untracked");
        git("apply", ".gainsay/changes.reduced.patch");
        assertThat(Files.readString(checkout.resolve("dos file"))).isEqualTo("a\r\nb\r\nc\r\nD");
        assertThat(Started.in(checkout, "sh", "test.sh").finish().exit()).isOne();
    }

    @Test
    void saysWhyThereIsNothingToReduce() throws Exception {
        write("file", "a\n");
        commit();
        reduce("false").assertRefused("does not differ");
        write("file", "b\n");
        reduce("true").assertRefused("does not fail");
        reduce("cat", "{}").assertRefused("{}");
        Ran.gainsay(checkout, "reduce", "--changes", "mian", "--", "false").assertRefused("mian");
        Ran always = reduce("false");
        assertThat(always.exit()).isEqualTo(Exit.BAD_INPUT);
        assertThat(always.err()).contains("none of the changes");
    }
}
