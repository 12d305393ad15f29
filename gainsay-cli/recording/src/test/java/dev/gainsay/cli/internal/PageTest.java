package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the page in headless Chromium, beside a frame that acts as its reader and reports what it sees. */
class PageTest {
    private static final String ATTACK = "</script><img src=x onerror=alert(1)><!--";
    private static final Optional<Path> CHROMIUM = Stream.of(
                    System.getenv("PATH").split(File.pathSeparator))
            .flatMap(folder ->
                    Stream.of("chromium", "chromium-browser", "google-chrome").map(name -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();

    private Project project;

    @BeforeEach
    void open(@TempDir Path folder) {
        Assumptions.assumeTrue(CHROMIUM.isPresent(), "The page's tests need chromium on the PATH.");
        project = new Project(folder);
    }

    /** Runs the body of an async function, in which {@code go} follows a link and {@code see} notes some text. */
    private String browse(String steps) throws IOException, InterruptedException {
        Path reader = project.put("reader.html", """
                <meta charset=utf-8><iframe src=report.html width=1200 height=800></iframe><script>
                onload = async () => {
                  const page = frames[0].document, seen = [];
                  const see = query => page.querySelectorAll(query).forEach(node => seen.push(node.textContent));
                  const go = text => new Promise(done => {
                    frames[0].addEventListener("hashchange", () => setTimeout(done));
                    [...page.querySelectorAll("a")].find(a => a.textContent.includes(text)).click();
                  });
                  const press = key => page.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key}));
                  const line = number => page.querySelectorAll(".line")[number - 1];
                  try { %s } catch (error) { seen.push(error.stack); }
                  seen.push("images: " + page.images.length);
                  document.body.textContent = "[" + encodeURIComponent(seen.join("\\n")) + "]";
                };
                </script>
                """.formatted(steps));
        List<String> command = new ArrayList<>(List.of(
                CHROMIUM.orElseThrow().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--allow-file-access-from-files",
                "--virtual-time-budget=20000",
                "--user-data-dir=" + project.folder().resolve("profile"),
                "--dump-dom",
                reader.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--no-sandbox");
        }
        Process browser = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String dom = new String(browser.getInputStream().readAllBytes(), UTF_8);
        browser.waitFor();
        assertThat(dom).contains("<body>[");
        return URLDecoder.decode(dom.substring(dom.indexOf("<body>[") + 7, dom.lastIndexOf(']')), UTF_8);
    }

    @Test
    void showsGradesTestsLabelsAndGraphsWithAllTextAsText() throws IOException, InterruptedException {
        project.write(
                CoverageTest.MONEY.replace("return 5;", "return 5; // " + ATTACK),
                CoverageTest.MONEY_TEST,
                """
                class TextTest {
                    @Property void text(Trial trial) {
                        trial.label(trial.draw(Gens.just("%s")));
                        new Money();
                    }
                }
                """.formatted(ATTACK));
        project.test("gainsay.coverage=true").passed();
        project.gainsay("report", "--budget", "5m", "--output", "report.html").ok();
        assertThat(browse("""
                see("h1");
                await go("Labels"); see(".labels tr");
                await go("Coverage"); await go("Money.java");
                line(1).click(); see("aside pre");
                line(10).click(); line(10).focus(); see("[aria-pressed=true]"); see("aside");
                press("ArrowDown"); see("aside h2");
                press("n"); see("aside h2");
                seen.push(frames[0].getComputedStyle(line(24).lastChild).textDecorationLine);
                await go("Graph of Money.last"); see("svg text");
                """))
                .contains(
                        "of blocks reached",
                        "\n" + ATTACK + "100%",
                        "short of 30%",
                        "meets 10%",
                        "= \"" + ATTACK + "\"")
                .contains("return 5; // " + ATTACK, "cents = 1001", "shop.MoneyTest#fees")
                .contains(
                        "Line 12 ○ incomplete", "Line 27 ✗ unreached", "line-through", "† dead", "{ 0 <= digit <= 7 }")
                .endsWith("images: 0");
    }

    @Test
    void showsSurvivorsOnTheirLinesChangedLinesAndTheWorkOfEachTest() throws IOException, InterruptedException {
        String word =
                "public class Word {\n public static int one() { return 1; }\n public static String of(int n) {\n return n > %d ? \"%s\" : \"\";\n }\n}";
        project.write(word.formatted(6, ""), """
                class WordTest {
                    @Property void words(@ForAll boolean large) { assertEquals(large, !Word.of(large ? 8 : 0).isEmpty()); Word.one(); }
                }
                """);
        project.commit();
        project.write(word.formatted(7, ATTACK)).test("gainsay.coverage=true").passed();
        assertThat(project.mutate("HEAD", "--format", "html", "--output", "report.html")
                        .exit())
                .isEqualTo(Exit.FINDING);

        assertThat(browse("""
                        see("h1"); see("article");
                        await go("Word.java:4"); see("[aria-pressed=true] .badge"); see("aside .mutant");
                        await go("Changes"); see("h1"); seen.push("rows: " + page.querySelectorAll(".line").length);
                        await go("Tests"); page.querySelectorAll(".tests tr").forEach(row => seen.push([...row.cells].map(cell => cell.textContent).join("|")));
                        """))
                .contains(
                        "killed 3 of 4 mutants (75%) in the lines changed since HEAD",
                        "⚑ > becomes >=: Word.of(7)",
                        "Mutantreturns \"" + ATTACK,
                        "killed 7 becomes 8by shop.WordTest#words",
                        "1 changed line has code\nrows: 1")
                .containsPattern("WordTest#words\\(boolean\\)\\|2\\|[\\d,]+ ms\\|exhausted\\|3\n")
                .endsWith("images: 0");
    }

    @Test
    void showsADifferenceSideBySide() throws IOException, InterruptedException {
        String word = "public class Word {\n public static String of(int n) {\n return n == 7 ? \"%s\" : \"\";\n }\n}";
        new Project(project.folder().resolve("old")).write(word.formatted("seven"));
        project.write(word.formatted(ATTACK));
        assertThat(project.gainsay(
                                "diff",
                                "old/src",
                                "src",
                                "--budget",
                                "5m",
                                "--format",
                                "html",
                                "--output",
                                "report.html")
                        .exit())
                .isEqualTo(Exit.FINDING);
        assertThat(browse("""
                see("h1"); see("article pre");
                const [old, next] = [...page.querySelectorAll(".sides pre")].map(side => side.getBoundingClientRect());
                seen.push("beside: " + (old.top === next.top && old.right < next.left));
                await go("Word.java"); see("[aria-pressed=true]"); see("aside");
                """))
                .contains(
                        "1 of 1 methods differ",
                        "Word.of(7)",
                        "returns \"seven\"",
                        "returns \"" + ATTACK,
                        "beside: true")
                .contains("n == 7 ? \"" + ATTACK, "gainsay diff: Word.of(int)")
                .endsWith("images: 0");
    }
}
