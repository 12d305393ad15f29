package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gainsay.project.internal.process.Child;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files are written and read as Latin-1, so that each character of a string here is one byte. */
class ReduceFileTest {
    private static final String EIGHT = "a\nb\nc\nd\ne\nf\ng\nh\n";
    private static final String FAILS_ON_F = "! grep -q f \"$1\"";

    @TempDir
    Path folder;

    private Ran gainsay(String... arguments) {
        return Ran.gainsay(folder, arguments);
    }

    /** Reduces {@code in.txt} to {@code out.txt} with a script that gets the candidate as {@code $1}. */
    private Ran reduce(String content, String options, String script) throws IOException {
        return gainsay(arguments(content, options, script));
    }

    private String[] arguments(String content, String options, String script) throws IOException {
        Files.writeString(folder.resolve("in.txt"), content, ISO_8859_1);
        Files.writeString(folder.resolve("test.sh"), script);
        return ("reduce in.txt --output out.txt " + options + " -- sh test.sh {}").split(" +");
    }

    private String result(Ran ran) throws IOException {
        assertThat(ran.exit()).as(ran.err()).isZero();
        return Files.readString(folder.resolve("out.txt"), ISO_8859_1);
    }

    private static int runs(Ran ran) {
        Matcher runs = Pattern.compile(" in (\\d+) runs").matcher(ran.out());
        assertThat(runs.find()).as(ran.out()).isTrue();
        return Integer.parseInt(runs.group(1));
    }

    @Test
    void findsFewLinesAmongAMillionInFewRuns() throws IOException {
        String million =
                IntStream.range(0, 1_000_000).mapToObj(line -> line + "\n").collect(joining());
        Ran one = reduce(million, "--units lines", "! grep -qx 654321 \"$1\"");
        assertThat(result(one)).isEqualTo("654321\n");
        assertThat(runs(one)).isLessThanOrEqualTo(45);
        assertThat(one.out()).contains("1-minimal: no removal of one line still fails.");
        Ran two = reduce(million, "--units lines", "! { grep -qx 123456 \"$1\" && grep -qx 876543 \"$1\"; }");
        assertThat(result(two)).isEqualTo("123456\n876543\n");
        assertThat(runs(two)).isLessThanOrEqualTo(150);
    }

    @Test
    void reducesAHundredMegabytesInHalfAGigabyteOfHeap() throws Exception {
        try (Writer out = Files.newBufferedWriter(folder.resolve("big.json"))) {
            for (int item = 0; item < 10_000_000; item++) {
                out.write((item == 0 ? "[" : ",") + (item == 3_333_333 ? "{\"bad\":1}" : "{\"ok\":12}"));
            }
            out.write("]");
        }
        Ran ran = Started.gainsay(folder, "-Xmx512m", "reduce", "big.json", "--exit", "0", "--", "grep", "-q", "bad")
                .finish();
        assertThat(ran.out()).as(ran.err()).startsWith("Reduced 100,000,001 bytes to 3 ");
        Started.gainsay(folder, "-Xmx64m", "reduce", "big.json", "--", "false")
                .finish()
                .assertRefused("GAINSAY_OPTS=-Xmx");
    }

    @ParameterizedTest
    @ValueSource(strings = {"adaptive", "single", "halving", "balanced", "ddmin"})
    void everyAlgorithmTakesTheSameStepsWithSeveralJobs(String algorithm) throws IOException {
        String script = "! { grep -q b \"$1\" && grep -q g \"$1\"; }";
        Ran one = reduce(EIGHT, "--trace --algorithm " + algorithm, script);
        assertThat(result(one)).isEqualTo("bg");
        Ran three = reduce(EIGHT, "--trace --jobs 3 --algorithm " + algorithm, script);
        assertThat(result(three)).isEqualTo("bg");
        assertThat(steps(three)).isEqualTo(steps(one)).hasSizeGreaterThan(5);
    }

    private static List<String> steps(Ran ran) {
        return ran.err()
                .lines()
                .filter(line -> line.matches(".*, (fails|passes|cannot tell)"))
                .toList();
    }

    @Test
    void runsNoContentTwice() throws IOException {
        Ran ran = reduce("x\n".repeat(20), "--units lines", "wc -l < \"$1\" >> seen; [ $(wc -l < \"$1\") -lt 7 ]");
        assertThat(result(ran)).isEqualTo("x\n".repeat(7));
        List<String> seen = Files.readAllLines(folder.resolve("seen"));
        // The original is run three times, and the result once more at the end.
        assertThat(seen.subList(2, seen.size() - 1)).doesNotHaveDuplicates();
    }

    @Test
    void doesNotSlideToAnotherErrorWithTheSameExitCode() throws IOException {
        Ran ran = reduce(EIGHT, "--units lines", """
                fail() { printf 'Exception in thread "main" %s\\n\\tat %s\\n' "$1" "$2" >&2; exit 1; }
                grep -q a "$1" || fail 'java.io.EOFException' 'app.Parser.body(Parser.java:9)'
                grep -q c "$1" || fail 'java.lang.IllegalStateException' 'app.Parser.head(Parser.java:5)'
                ! grep -q f "$1" || fail "java.lang.IllegalStateException: at $(wc -c < "$1")" 'app.Parser.body(Parser.java:9)'
                """);
        assertThat(result(ran)).isEqualTo("a\nc\nf\n");
        assertThat(ran.err()).contains("exit 1 with java.lang.IllegalStateException at app.Parser.body(Parser.java:9)");
    }

    @Test
    void keepsASignal() throws IOException {
        Ran ran = reduce(EIGHT, "", "grep -q f \"$1\" && kill -SEGV $$; kill -TERM $$");
        assertThat(result(ran)).isEqualTo("f");
        assertThat(ran.err()).contains("SIGSEGV");
    }

    @Test
    void theFailureCanBeDescribed() throws IOException {
        assertThat(result(reduce(EIGHT, "--match ^[fF]$", "cat \"$1\""))).isEqualTo("f");
        assertThat(result(reduce(EIGHT, "--exit 7", "grep -q f \"$1\" && exit 7; exit 1")))
                .isEqualTo("f");
        assertThat(result(reduce(EIGHT, "--script", "grep -q f in.txt"))).isEqualTo("f");
        assertThat(result(reduce("a\nf\n", "--units lines --hangs --timeout 500ms", "grep -q f \"$1\" && sleep 60")))
                .isEqualTo("f\n");
    }

    @Test
    void aScriptIsNeverHandedTheOriginal() throws IOException {
        Path original =
                Files.writeString(Files.createDirectory(folder.resolve("sub")).resolve("in.txt"), EIGHT);
        Files.writeString(folder.resolve("test.sh"), "grep -q f \"$1\"");
        for (String path : new String[] {"sub/in.txt", original.toString()}) {
            gainsay("reduce", "sub/in.txt", "--script", "--", "sh", "test.sh", path)
                    .assertRefused("write {} in its place");
        }
        for (String path : new String[] {"{}", "in.txt"}) {
            assertThat(result(gainsay(
                            "reduce", "sub/in.txt", "--output", "out.txt", "--script", "--", "sh", "test.sh", path)))
                    .isEqualTo("f");
        }
    }

    @Test
    void exit125AndATimeOutCannotTellAndLeaveNoProcess() throws Exception {
        Ran ran = reduce("a\nb\nf\n", "--units lines --timeout 1s --trace", """
                grep -q f "$1" || exit 0
                grep -q a "$1" || exit 125
                grep -q b "$1" || { (sleep 600 & echo $! >> sleepers); sleep 600; }
                exit 1
                """);
        assertThat(result(ran)).isEqualTo("a\nb\nf\n");
        assertThat(ran.out()).contains("Could remove none", "could not tell");
        assertEnded("sleepers");
    }

    private void assertEnded(String pidFile) throws Exception {
        List<String> pids = Files.readAllLines(folder.resolve(pidFile));
        assertThat(pids).isNotEmpty();
        for (String pid : pids) {
            // A process that has ended but is not yet collected has no command.
            assertThat(ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(process -> process.info().command()))
                    .isEmpty();
        }
    }

    @Test
    void anOriginalThatPassesOrFailsOnlySometimesIsRefused() throws IOException {
        reduce(EIGHT, "", "true").assertRefused("does not fail", "exit 0");
        assertThat(folder.resolve("out.txt")).doesNotExist();
        String everyOther = "if [ -e odd ]; then rm odd; " + FAILS_ON_F + "; else : > odd; fi";
        reduce(EIGHT, "", everyOther).assertRefused("only sometimes", "--repeat");
        assertThat(result(reduce(EIGHT, "--repeat 2", everyOther))).isEqualTo("f");
    }

    @Test
    void saysWhatWasEstablished() throws IOException {
        String script = "case $(tr -d '\\n' < \"$1\") in abcdefgh | bcdefg | beg) exit 1; esac";
        Ran one = reduce(EIGHT, "--units lines --algorithm single", script);
        assertThat(result(one)).isEqualTo(EIGHT);
        Ran two = reduce(EIGHT, "--units lines --algorithm single --minimal 2", script);
        assertThat(result(two)).isEqualTo("b\nc\nd\ne\nf\ng\n");
        assertThat(two.out()).contains("2-minimal");
        Ran all = reduce(EIGHT, "--units lines --algorithm single --minimal all", script);
        assertThat(result(all)).isEqualTo("b\ne\ng\n");
        assertThat(all.out()).contains("The global minimum");
        Ran stopped = reduce(EIGHT, "--budget 2s", "cmp -s in.txt \"$1\" && exit 1; sleep 60");
        assertThat(result(stopped)).isEqualTo(EIGHT);
        assertThat(stopped.out()).contains("Stopped by the budget");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\357\273\277f\r\n|a\r\nb\r\n|",
                "|a\n|caf\351 \377\n",
                "|a\nb\n|f",
                "|a\r|f\r",
                "|\n\n|\303\251f\n"
            })
    void keptBytesAreKeptExactly(String keptGoneKept) throws IOException {
        String content = keptGoneKept.replace("|", "");
        assertThat(result(reduce(content, "--units lines", FAILS_ON_F)))
                .isEqualTo(keptGoneKept.replaceAll("(?s)\\|.*\\|", ""));
        assertThat(result(reduce(content, "", FAILS_ON_F))).isEqualTo("f");
        assertThat(Files.readString(folder.resolve("in.txt"), ISO_8859_1)).isEqualTo(content);
    }

    @Test
    void aCResultNeedsNoHeader() throws IOException {
        assumeTrue(Child.onPath("cc").isPresent(), "Skipped: there is no cc on the PATH");
        Files.writeString(folder.resolve("shapes.h"), "int unused(void);\nvoid area(int width);\n");
        Files.writeString(
                folder.resolve("a.c"), "#include \"shapes.h\"\nint main(void) {\n  area();\n  return unused();\n}\n");
        Ran ran = gainsay("reduce", "a.c", "--", "cc", "-I.", "-fsyntax-only", "{}");
        assertThat(ran.err()).contains("too few arguments");
        assertThat(folder.resolve("a.reduced.c"))
                .content()
                .contains("area(int)")
                .doesNotContain("include", "unused");
    }

    @Test
    void aBinaryFileIsCutByBytes() throws IOException {
        Ran ran = reduce("\0\1\303\251\2", "", "! od -An -tx1 \"$1\" | grep -q a9");
        assertThat(result(ran)).isEqualTo("\251");
        assertThat(ran.out()).contains("one byte");
    }

    @Test
    void aNameIsNeverReadAsCodeAndEarlierResultsStay() throws IOException {
        String name = "my $(touch hit) file";
        Files.writeString(folder.resolve(name + ".txt"), EIGHT);
        gainsay("reduce", name + ".txt", "--exit", "0", "--", "grep", "-q", "f", "{}");
        gainsay("reduce", name + ".txt", "--", "sh", "-c", "! grep -q g {}");
        assertThat(folder.resolve(name + ".reduced.txt")).hasContent("f");
        assertThat(folder.resolve(name + ".reduced-2.txt")).hasContent("g");
        assertThat(folder.resolve("hit")).doesNotExist();
    }

    @Test
    void executingTheCandidateNeedsAFlagAndGetsAScratchHome() throws IOException {
        Path homes = folder.resolve("homes");
        Files.writeString(folder.resolve("s.sh"), "echo \"$HOME\" >> '" + homes + "'\n: > made\nexit 3\n");
        gainsay("reduce", "s.sh", "--", "sh", "{}").assertRefused("--allow-execution");
        assertThat(homes).doesNotExist();
        gainsay("reduce", "s.sh", "--allow-execution", "--units", "lines", "--", "sh", "{}");
        assertThat(folder.resolve("s.reduced.sh")).hasContent("exit 3\n");
        assertThat(folder.resolve("made")).doesNotExist();
        assertThat(Files.readAllLines(homes))
                .isNotEmpty()
                .allSatisfy(home -> assertThat(Path.of(home)).doesNotExist());
    }

    @Test
    void anInterruptedRunKeepsItsBestAndLeavesNothingBehind() throws Exception {
        Path scratch = Files.createDirectory(folder.resolve("scratch"));
        Started run = Started.gainsay(
                folder,
                "-Djava.io.tmpdir=" + scratch,
                arguments(EIGHT, "--units lines --algorithm single --timeout 5m", """
                [ $(wc -l < "$1") -gt 5 ] && exit 1
                echo $$ > next; mv next waiting; exec sleep 600
                """));
        while (!Files.exists(folder.resolve("waiting")) && run.process().isAlive()) {
            Thread.sleep(20);
        }
        run.process().destroy();
        assertThat(run.finish().err())
                .contains("The best result so far is in out.txt")
                .doesNotContain("Exception");
        assertThat(folder.resolve("out.txt")).hasContent("a\nb\nc\nd\ne\nf\n");
        assertThat(scratch).isEmptyDirectory();
        assertEnded("waiting");
    }

    @Test
    void refusesBadInputInOneLine() throws IOException {
        reduce("", "", "false").assertRefused("in.txt", "empty");
        for (String option : List.of(
                "--jobs 0",
                "--repeat 0",
                "--minimal some",
                "--match (",
                "--exit 300",
                "--budget soon",
                "--units words",
                "--algorithm best")) {
            reduce(EIGHT, option, "false").assertRefused(option.split(" "));
        }
        gainsay("reduce", "missing.txt", "--", "false").assertRefused("missing.txt");
        gainsay("reduce", ".", "--", "false").assertRefused("not a plain file");
        gainsay("reduce", "in.txt").assertRefused("after --");
        gainsay("reduce", "--", "false").assertRefused("name one");
        gainsay("reduce", "in.txt", "--", "no-such-program").assertRefused("no-such-program");
        gainsay("reduce", "in.txt", "--", "./test.sh").assertRefused("chmod");
        gainsay("reduce", "in.txt", "--", "cmp", "in.txt", "test.sh").assertRefused("{}");
        gainsay("reduce", "in.txt", "--output", "./in.txt", "--", "false").assertRefused("never written to");
        gainsay("reduce", "in.txt", "--output", "no/out.txt", "--", "false").assertRefused("no/out.txt");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactlyInAnyOrder(folder.resolve("in.txt"), folder.resolve("test.sh"));
        }
    }
}
