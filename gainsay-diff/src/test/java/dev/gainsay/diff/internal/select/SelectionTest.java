package dev.gainsay.diff.internal.select;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.EditedClasses;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Target;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What is selected, without running anything. */
public class SelectionTest {
    private static final Pattern TYPE_START = Pattern.compile("\n(?=\\S)");
    private static final Pattern TYPE_NAME = Pattern.compile("(?:class|interface|enum) (\\w+)");

    @TempDir
    Path folder;

    /**
     * Each case of {@code selections.txt} starts with {@code == title: expected}. That lists all that is selected: a
     * member to examine, or a member with its verdict and a part of the reason.
     */
    @TestFactory
    Stream<DynamicTest> selectsWhateverChanged() throws IOException {
        List<String> cases;
        try (InputStream in = getClass().getResourceAsStream("selections.txt")) {
            cases = Stream.of(new String(in.readAllBytes(), UTF_8).split("(?m)^== "))
                    .skip(1)
                    .toList();
        }
        EditedClasses.of(folder, cases.stream().flatMap(SelectionTest::types).toArray(String[]::new));
        return cases.stream().map(text -> {
            String[] heading = text.lines().findFirst().orElseThrow().split(": ?", 2);
            return DynamicTest.dynamicTest(heading[0], () -> {
                List<String> expected = heading[1].isEmpty() ? List.of() : List.of(heading[1].split(", "));
                List<String> selected = describe(select(isolate(folder, typeNames(text))));
                assertThat(selected).hasSameSizeAs(expected).zipSatisfy(expected, (actual, wanted) -> {
                    String[] words = wanted.split(" ", 3);
                    assertThat(actual).startsWith(words.length == 1 ? wanted : words[0] + " " + words[1]);
                    assertThat(actual).contains(words[words.length - 1]);
                });
            });
        });
    }

    private static Stream<String> types(String text) {
        return TYPE_START.splitAsStream(text.strip()).skip(1);
    }

    private static List<String> typeNames(String text) {
        return TYPE_NAME
                .matcher(text.substring(text.indexOf('\n')))
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    /** Copies both sides of some classes to a folder of their own, so that many cases can be compiled at once. */
    static Path isolate(Path folder, List<String> names) throws IOException {
        Path alone = folder.resolve(names.get(0));
        for (String side : List.of("old/shop", "new/shop")) {
            try (Stream<Path> files = Files.list(folder.resolve(side))) {
                for (Path file : files.toList()) {
                    if (names.contains(file.getFileName().toString().replaceFirst("[$.].*", ""))) {
                        Files.copy(
                                file,
                                Files.createDirectories(alone.resolve(side)).resolve(file.getFileName()));
                    }
                }
            }
        }
        return alone;
    }

    @Test
    void anInterfacesMethodMeansItsImplementations() throws IOException {
        EditedClasses.of(
                folder,
                "public interface Shape { int area(); int sides(); }",
                "public class Square implements Shape { public int area() { return «1¦2»; } public int sides() { return «3¦4»; } }",
                "public class Field { public int area() { return «1¦2»; } }");
        assertThat(describe(select(folder, "Shape#area"))).containsExactly("Square.area");
    }

    @Test
    void aNamedMethodIsSelectedForWhatTheJdkCallsOnItsObjects() throws IOException {
        EditedClasses.of(
                folder,
                "public class Tag { public String toString() { return «\"a\"¦\"b\"»; } }",
                "public class Label { public String text() { return String.valueOf(List.of(new Tag())); } }");
        assertThat(describe(select(folder))).containsExactly("Tag.toString");
        assertThat(describe(select(folder, "Label#text"))).containsExactly("Label.text");
    }

    @Test
    void saysWhyAPatternSelectsNothing() throws IOException {
        EditedClasses.of(
                folder,
                "public class Till { private int tax() { return «1¦2»; } public int total() { return tax(); } public void open() {} }");
        assertThat(select(folder, "Till#total", "Till#tax", "Till#open").warnings())
                .satisfiesExactly(
                        first -> assertThat(first).contains("Till#tax", "no other class can call"),
                        second -> assertThat(second).contains("Till#open", "can reach a change"));
        assertThat(select(folder, new Filter(List.of("Till#total"), List.of("Till")))
                        .warnings())
                .singleElement()
                .asString()
                .contains("--skip");
    }

    @Test
    void aResourceSelectsItsLoaderThoughAnotherMethodMentionsItsName() throws IOException {
        EditedClasses.of(folder, """
                public class Rates {
                    public static String help() { return "see rates.csv"; }
                    public static Object load(String name) { return Rates.class.getResource(name + ".csv"); }
                    public static Object logo() { return Rates.class.getResource("logo.txt"); }
                }""");
        for (String side : List.of("old", "new")) {
            Files.writeString(folder.resolve(side + "/shop/rates.csv"), side);
            Files.writeString(folder.resolve(side + "/shop/logo.txt"), "same");
        }
        Selection selection = select(folder);
        assertThat(describe(selection)).containsExactly("Rates.help", "Rates.load");
        assertThat(selection.targets()).allMatch(target -> selection.obstacleToProof(target) != null);
    }

    /** The lines are those that release 0.1 wrote for these classes. */
    @Test
    void keepsTheAcceptedLinesThatWereRight() throws IOException {
        EditedClasses.of(folder, """
                public «¦final» class Fees implements Serializable {
                    private static final long serialVersionUID = «1¦2»;
                    «static int base = 1; static int[] steps = {1, 2};¦static int[] steps = {1, 3}; static int base = 1;»
                    public static int fee(int n) «¦throws IOException» { return base + steps[n]; }
                    public «synchronized¦» int flat() { return «1¦2»; }
                }""");
        assertThat(select(folder).targets().stream().map(Target::signature))
                .containsExactly(
                        "shop.Fees#fee(int) 36fe206e1af78026 f3299138d672f357",
                        "shop.Fees#flat() 35f7aca9c0b217d8 bff868d89609e63c");
    }

    @Test
    void anEditThatOnlyADeclarationShowsGivesAnotherLine() throws IOException {
        String types = """
                public class Meter {
                    @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Paid {}
                    static class Base { int n; }
                    static class Sub extends Base { %s int get() { return n; } }
                    %s
                    %s public int read() { return new Sub().get() + copy + «1¦2»; }
                }""";
        String inOrder = "static int seed = 1; static int copy = Meter.seed;";
        List<String> lines = new ArrayList<>();
        for (String edited : List.of(
                types.formatted("", inOrder, ""),
                types.formatted("«¦int n;»", inOrder, ""),
                types.formatted("", "«" + inOrder + "¦static int copy = Meter.seed; static int seed = 1;»", ""),
                types.formatted("", inOrder, "«¦@Paid»"))) {
            Path own = folder.resolve("case" + lines.size());
            EditedClasses.of(own, edited);
            lines.add(select(own, "Meter#read").targets().get(0).signature());
        }
        assertThat(lines).doesNotHaveDuplicates();
    }

    /** The lines that accept all that differs between the folders old and new, as they were built. */
    public static Set<String> acceptedLines(Path sides) {
        Selection selection = select(sides);
        return Stream.concat(
                        selection.targets().stream().map(Target::signature),
                        selection.settled().stream().map(MethodResult::signature))
                .collect(Collectors.toSet());
    }

    static Selection select(Path sides, String... only) {
        return select(sides, new Filter(List.of(only), List.of()));
    }

    private static Selection select(Path sides, Filter filter) {
        Nests nests = new Nests();
        try (Codebase old = open(sides.resolve("old"), nests);
                Codebase next = open(sides.resolve("new"), nests)) {
            return new Selection(old, next, filter, false);
        }
    }

    static Codebase open(Path classes, Nests nests) {
        return new Codebase(
                List.of(classes), List.of(classes), nests, Runtime.version().feature());
    }

    private static List<String> describe(Selection selection) {
        return Stream.of(
                        selection.targets().stream().map(target -> brief(target.name())),
                        selection.constants().stream().map(constant -> brief(constant.name()) + " constant"),
                        selection.settled().stream().map(SelectionTest::describe))
                .flatMap(lines -> lines)
                .sorted()
                .toList();
    }

    private static String describe(MethodResult result) {
        return brief(result.method()) + " " + result.verdict().word() + " " + result.reason();
    }

    private static String brief(MethodName name) {
        return name.brief().replaceFirst("\\(.*", "");
    }
}
