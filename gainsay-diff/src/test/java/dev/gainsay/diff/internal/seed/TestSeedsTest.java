package dev.gainsay.diff.internal.seed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import dev.gainsay.diff.internal.Listener;
import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.Pipeline;
import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.diff.internal.suite.SampleProject;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.internal.store.DataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each change hides behind the digest of a word, written {@code ‹word›}, so that only a test can tell the way to it. */
@Tag("slow")
class TestSeedsTest {
    private static final List<String> TYPES = List.of(
            """
            public final class Key {
                static boolean is(String word, String digest) {
                    return word != null && UUID.nameUUIDFromBytes(word.getBytes()).toString().equals(digest);
                }
            }""",
            """
            public class Till {
                public static final Till PLAIN = new Till(null);
                private final String code;
                private Till(String code) { this.code = code; }
                public static Maker maker() { return new Maker(); }
                public static class Maker {
                    private String code, note;
                    public Maker code(String code) { this.code = code; return this; }
                    public Maker note(String note) { this.note = note; return this; }
                    public Till make() { return new Till(code); }
                }
                public int cents(int count) { return Key.is(code, ‹sesame›) && count > 700 ? «1¦2» : 0; }
                public int tip(String word) { return this == PLAIN && Key.is(word, ‹thanks›) ? «1¦2» : 0; }
            }""",
            """
            class TillTest {
                static final Till TILL = Till.maker().note("needless").code("sesame").make();
                @ParameterizedTest @ValueSource(ints = {3, 4}) void counts(int count) { assertEquals(0, TILL.cents(count)); }
                @Test void tips() { Till.PLAIN.tip("thanks"); }
            }""",
            """
            public class Words {
                public static int score(String line) {
                    boolean first = false, second = false;
                    for (String word : line.split(" ")) {
                        first |= Key.is(word, ‹quince›);
                        second |= Key.is(word, ‹medlar›);
                    }
                    return first && second ? «1¦2» : 0;
                }
                public static int weigh(java.io.InputStream in) throws Exception {
                    return Key.is(new String(in.readAllBytes()), ‹plums›) ? «1¦2» : 0;
                }
                public static int gone(List<String> words) { return words.stream().anyMatch(w -> Key.is(w, ‹sloe›)) ? «1¦2» : 0; }
            }""",
            """
            class WordsTest {
                @Test void scores() { Words.score("one quince"); Words.score("medlar jam"); }
                @Test void reads() throws Exception { Words.weigh(new java.io.FileInputStream("data.txt")); }
                «@Test void wasDeleted() { Words.gone(List.of("a", "sloe", "b")); }¦»
            }""",
            "public class User { private final String id = UUID.randomUUID().toString(); public String getId() { return id; } }",
            "public record Post(String author, String title) {}",
            "public interface Posts { Optional<Post> find(String slug); void save(Post post); }",
            "public class Rates { public Rates(Posts posts) {} private String plan; public String plan(int year) { return plan; } public String current() { return Key.is(plan, ‹none›) ? null : plan(2000); } }",
            """
            public class Editor {
                private Posts posts;
                private Rates rates;
                public String plan() { return rates.«plan(2000)¦current()»; }
                public boolean edit(String slug, User user) {
                    Post post = posts.find(slug).orElseThrow();
                    if (post.author().equals(user.getId()) && Key.is(rates.plan(2000), ‹gold›)) { posts.save(post); return «true¦false»; }
                    return false;
                }
            }""",
            """
            class EditorTest {
                @org.mockito.Mock Posts posts;
                @org.mockito.Mock Rates rates;
                @org.mockito.InjectMocks Editor editor;
                @Test void edits() {
                    org.mockito.MockitoAnnotations.openMocks(this);
                    User user = new User();
                    org.mockito.Mockito.when(posts.find("first")).thenReturn(Optional.of(new Post(user.getId(), "First")));
                    org.mockito.Mockito.when(rates.plan(2000)).thenReturn("gold");
                    editor.edit("first", user);
                    org.mockito.Mockito.when(rates.current()).thenReturn("gold");
                    editor.plan();
                }
            }""",
            """
            public class Gate {
                public static void pass(org.junit.jupiter.api.function.Executable rest) throws Throwable { rest.execute(); }
            }""",
            """
            public class Page {
                public static int serve(String path) { return Key.is(path, ‹home›) ? «1¦2» : 0; }
                «¦public static int half(int whole) { if (whole < 0) throw new IllegalArgumentException(); return whole / 2; }»
            }""",
            """
            class PageTest {
                @Test void serves() throws Throwable { Gate.pass(() -> Page.serve("home")); }
                «¦@Test void halves() { Page.half(9); Page.half(8); assertThrows(Exception.class, () -> Page.half(-1)); }»
            }""",
            "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface PostConstruct {}",
            """
            public class Menu {
                private String name;
                private List<String> dishes« = List.of("soup")¦»;
                public void setName(String name) { this.name = name; }
                «¦@PostConstruct public void load() { dishes = List.of("soup"); }»
                public int length(String word) { return Key.is(word, ‹lunch›) ? «dishes.size()¦dishes.toArray().length» : 0; }
            }""",
            """
            class MenuTest {
                @Test void counts() { Menu menu = new Menu(); menu.setName("daily"); «¦menu.load();» menu.length("lunch"); }
            }""",
            "public class Safe { public static int open(String word) { return Key.is(word, ‹please›) ? «1¦2» : 0; } }",
            """
            class SafeTest {
                @Test void exits() { System.exit(3); }
                @Test void fails() { Safe.open("no"); fail(); }
                @Test void opens() { Safe.open("please"); }
            }""");

    @TempDir
    static Path folder;

    private static TestSuite old;
    private static TestSuite next;
    private static Map<String, Reported> methods;

    @BeforeAll
    static void diffWithTheTestsOfBothSides() throws Exception {
        old = side("old", "$1");
        next = side("new", "$2");
        methods = diff(List.of(
                new SideTests(true, old.tests(), () -> Optional.of(old)),
                new SideTests(false, next.tests(), () -> Optional.of(next))));
    }

    private static TestSuite side(String name, String edit) throws IOException {
        return SampleProject.of(
                folder.resolve(name),
                TYPES.stream()
                        .map(type -> type.replaceAll("«([^»¦]*)¦([^»]*)»", edit))
                        .map(type -> Pattern.compile("‹(\\w+)›")
                                .matcher(type)
                                .replaceAll(word -> '"'
                                        + UUID.nameUUIDFromBytes(word.group(1).getBytes(UTF_8))
                                                .toString()
                                        + '"'))
                        .toArray(String[]::new));
    }

    private static Map<String, Reported> diff(List<SideTests> tests) throws Exception {
        var keeping = new StorageOptions(new DataFolder(folder.resolve("store")), true, true, false, List.of());
        return diff(Filter.ALL, new TestSeeds(tests, keeping, line -> {}));
    }

    private static Map<String, Reported> diff(Filter filter, SeedSource seeds) throws Exception {
        var options = new Options(filter, Duration.ofMinutes(10), 1, 1, List.of(), false, Set.of(), null, 30_000);
        List<SideBuild> sides = Stream.of(old, next)
                .map(suite -> new SideBuild("side", suite.classes(), suite.classes(), Environment.CURRENT))
                .toList();
        Listener silent = new Listener() {
            @Override
            public void say(String line) {}

            @Override
            public void update(double done, String status) {}
        };
        Map<String, Reported> found = new TreeMap<>();
        Pipeline.diff(sides.get(0), sides.get(1), options, false, silent)
                .learningFrom(seeds)
                .run(Files.createTempDirectory(folder, "scratch"))
                .methods()
                .forEach(method -> found.put(method.method().name(), new Reported(method)));
        return found;
    }

    @Test
    void mutatesAParameterisedTestsCallAndShrinksAwayWhatItDoesNotNeed() {
        assertThat(methods.get("cents").example())
                .isEqualTo(
                        "Till.Maker maker = Till.maker(); maker.code(\"sesame\"); return maker.make().cents(701); => returns 1 / returns 2");
    }

    @Test
    void knowsAConstantThatATestUsed() {
        assertThat(methods.get("tip").example()).startsWith("return Till.PLAIN.tip(\"thanks\");");
    }

    @Test
    void splicesTheTextsOfTwoCalls() {
        assertThat(methods.get("score").example()).containsPattern("score\\(\"(quince medlar|medlar quince)\"\\)");
    }

    @Test
    void readsAheadInAStreamFromAFileOfTheProject() {
        assertThat(methods.get("weigh").example()).contains("new ByteArrayInputStream(\"plums\".getBytes(");
    }

    @Test
    void usesATestThatOnlyTheOldSideHas() {
        assertThat(methods.get("gone").example()).contains("asList(\"sloe\")");
    }

    @Test
    void answersAsInjectedMocksDidAndKeepsAGeneratedIdConsistent() {
        assertThat(methods.get("edit").example())
                .contains("new Post(user.getId(), ", "\"gold\"", "=> returns true / returns false")
                .doesNotContain("mockito");
    }

    @Test
    void startsATestsBeanThoughOnlyOneSideHasTheMethodForThat() {
        assertThat(methods.get("length").verdict()).isEqualTo("tested");
        assertThat(methods.get("length").result().effort().reachedBlocks()).isPositive();
    }

    @Test
    void seesACallThatComesBackThroughAFilterOfTheProjects() {
        assertThat(methods.get("serve").example()).startsWith("return Page.serve(\"home\");");
    }

    @Test
    void showsEachThingThatAnAddedMethodDoesOnce() {
        assertThat(methods.get("half").verdict()).isEqualTo("added");
        assertThat(methods.get("half").result().notes())
                .containsExactly(
                        "it is new: Page.half(9) returns 4",
                        "it is new: Page.half(-1) throws java.lang.IllegalArgumentException");
    }

    @Test
    void runsTheStatementsInJavadocThatCompile() throws Exception {
        String source = """
                /**
                 * <pre>class NoStatements { void f( }</pre>
                 * <pre><code>
                 * List&lt;String&gt; words = List.of(&quot;sloe&quot;);
                 * ...
                 * Unknown thing = lookUp(words);
                 * thing.use();
                 * Words.gone(words);
                 * </code></pre>
                 * <pre>{@code if (1 < 2) { Safe.open("please"); }}</pre>
                 */""".replace("\n", "\r\n");
        Map<String, Reported> found = diff(
                new Filter(List.of("shop.Words#gone", "shop.Safe"), List.of()),
                new JavadocSeeds(
                        () -> Map.of("Words.java", source.getBytes(UTF_8)),
                        next.classes(),
                        next.classes(),
                        Environment.CURRENT));

        assertThat(found.get("gone").example()).contains("\"sloe\"");
        assertThat(found.get("open").example()).contains("\"please\"");
    }

    @Test
    void aMockedClassIsNotMadeToContradictItself() {
        assertThat(methods.get("plan").verdict()).isIn("tested", "skipped");
    }

    @Test
    void aTestThatExitsOrFailsCostsTheOthersNothing() {
        assertThat(methods.get("open").example()).startsWith("return Safe.open(\"please\");");
    }

    @Test
    void aSecondRunTakesTheSeedsFromTheStoreAndRunsNoTest() throws Exception {
        SideTests.Completion unavailable = () -> {
            throw new IOException("There is nothing to run them with.");
        };
        Map<String, Reported> again = diff(List.of(
                new SideTests(true, old.tests(), unavailable), new SideTests(false, next.tests(), unavailable)));

        assertThat(again)
                .allSatisfy((name, method) ->
                        assertThat(method.verdict()).isEqualTo(methods.get(name).verdict()));
    }
}
