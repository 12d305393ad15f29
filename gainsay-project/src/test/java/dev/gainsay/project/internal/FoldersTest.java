package dev.gainsay.project.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.project.internal.build.BuildOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
    private Checkout here;

    @BeforeEach
    void standIn(@TempDir Path temp) throws IOException {
        here = new Checkout(temp.resolve("some folder"));
    }

    private void tool(String name, Object... arguments) {
        String[] texts = List.of(arguments).stream().map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, texts))
                .isZero();
    }

    private void compile(String expression, String into) throws IOException {
        here.answer("sources", expression);
        tool("javac", "-d", here.top.resolve(into), here.top.resolve("sources/acme/Answer.java"));
    }

    @Test
    void takesJarsAndFoldersOfClassesOrJarsAsTheyAre() throws Exception {
        compile("1", "one");
        compile("2", "two");
        Files.createDirectory(here.top.resolve("lib"));
        tool("jar", "cf", here.top.resolve("lib/two.jar"), "-C", here.top.resolve("two"), ".");
        assertThat(here.answers("one", "lib/two.jar")).containsExactly(1, 2);
        assertThat(here.answers("lib", "one/")).containsExactly(2, 1);
        assertThat(here.top.resolve(".gainsay")).doesNotExist();
    }

    @Test
    void compilesSourcesAsEditorsSaveThemWithTheirResources() throws Exception {
        String resource = "new String(Answer.class.getResourceAsStream(\"/word.txt\").readAllBytes(), \"UTF-8\")";
        here.answer("old/src/main/java", resource).write("old/src/main/resources/word.txt", "é");
        here.write("old/src/test/java/AnswerTest.java", "import org.junit.Test;");
        here.write(
                "new/acme/Answer.java",
                "\uFEFFpackage acme;\r\npublic class Answer { public static Object get() { return \"é\"; } }\r\n");
        assertThat(here.answers("old", "new")).containsExactly("é", "é");
        try (Sides sides = here.resolve("old", "new")) {
            assertThat(sides.old().sourceRoots()).containsExactly("old/src/main/java");
            assertThat(sides.next().sourceRoots()).containsExactly("new");
        }
    }

    @Test
    void sourcesWinOverStaleClassesBesideThem() throws Exception {
        compile("1", "both");
        here.answer("both", "2");
        assertThat(here.answers("both", "both")).containsExactly(2, 2);
    }

    @Test
    void sourcesCompileAgainstTheClassPathAndTestsComeOnRequest() throws Exception {
        compile("5", "library");
        here.write(
                "app/src/App.java",
                "public class App { public static Object get() throws Exception { return acme.Answer.get(); } }");
        here.write(
                "app/test/Fixture.java",
                "public class Fixture { public static Object get() { return App.class.getName(); } }");
        here.assertRefuses("app", "app", "package acme does not exist", "--class-path");
        try (Sides sides = Sides.resolve(
                "app", "app", here.top, Checkout.options(true, here.top.resolve("library")), line -> {})) {
            assertThat(Checkout.call(sides.old(), "Fixture")).isEqualTo("App");
        }
    }

    @Test
    void aStoredBuildCountsOnlyWhileItsLibrariesAreTheSameAndIfItIsWanted() throws Exception {
        here.answer("app", "Limit.MOST");
        List<Object> answers = new ArrayList<>();
        for (int most : List.of(1, 2, 2)) {
            here.write("limit/Limit.java", "package acme; class Limit { static final int MOST = " + most + "; }");
            tool("javac", "-d", here.top.resolve("library"), here.top.resolve("limit/Limit.java"));
            try (Sides sides = Sides.resolveOne(
                    "app", here.top, Checkout.options(false, here.top.resolve("library")), here.progress::add)) {
                answers.add(Checkout.answerOf(sides.next()));
            }
        }
        assertThat(answers).containsExactly(1, 2, 2);
        assertThat(here.progress).hasSize(2);
        var afresh = BuildOptions.of(false, List.of(here.top.resolve("library")), null, false);
        Sides.resolveOne("app", here.top, afresh, here.progress::add).close();
        assertThat(here.progress).hasSize(3);
    }

    @Test
    void testsThatAreOnlyTriedStayOffTheClassPathAndMayFailToCompile() throws Exception {
        here.answer("old/src", "1").write("old/test/Whole.java", "class Whole {}");
        here.answer("new/src", "2").write("new/test/Broken.java", "class Broken {");
        try (Sides sides =
                Sides.resolve("old", "new", here.top, Checkout.options(false).tryingTests(true), here.progress::add)) {
            assertThat(Checkout.answerOf(sides.next())).isEqualTo(2);
            assertThat(sides.old().tests()).isEmpty();
            assertThat(sides.oldModules().get(0).built().testClasses()).hasSize(1);
            assertThat(sides.modules().get(0).built().testClasses()).isEmpty();
            assertThat(here.progress).anyMatch(line -> line.startsWith("The tests of new do not build"));
        }
    }

    @Test
    void buildsWhereNothingCanBeStored() throws Exception {
        here.answer("old", "1").answer("new", "2").write(".gainsay/builds", "not a folder");
        assertThat(here.answers("old", "new")).containsExactly(1, 2);
    }

    @Test
    void refusesWhatHoldsNoCode() throws IOException {
        compile("1", "target/classes");
        here.write("text.jar", "hello").write("docs/a.txt", "").write("bad/A.class", "hello");
        tool("jar", "cf", here.top.resolve("docs.jar"), "-C", here.top.resolve("docs"), ".");
        here.assertRefuses("../missing.jar", "target/classes", "no file", "../missing.jar");
        here.assertRefuses("target/classes", "missing", "no file", "missing");
        here.assertRefuses("text.jar", "target/classes", "text.jar is not a jar");
        here.assertRefuses("docs.jar", "target/classes", "docs.jar holds no classes");
        here.assertRefuses("docs", "target/classes", "docs holds no classes");
        here.assertRefuses("bad", "target/classes", "bad/A.class is not a class file");
        here.assertRefuses("target", "target/classes", "name target/classes instead");
        here.assertRefuses("com.acme:lib", "target/classes", "group:artifact:version");
        here.assertRefuses("target/classes", null, "name the new side");
    }
}
