package dev.gainsay.reduce.internal.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.delete.Algorithm;
import dev.gainsay.internal.delete.Answer;
import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SyntaxPassesTest {
    private static String after(Consumer<SyntaxPasses> pass, Language language, String text, Predicate<String> fails) {
        var test = new CandidateTester.Test<ByteSlices>() {
            @Override
            public Object key(ByteSlices candidate) {
                return candidate.digest();
            }

            @Override
            public Answer run(ByteSlices candidate) {
                return fails.test(new String(candidate.bytes(), ISO_8859_1)) ? Answer.FAILS : Answer.PASSES;
            }
        };
        try (var trials =
                new CandidateTester<>(ByteSlices.of(text.getBytes(ISO_8859_1)), test, 1, Duration.ofMinutes(1))) {
            pass.accept(new SyntaxPasses(trials, Algorithm.ADAPTIVE, language));
            return new String(trials.best().bytes(), ISO_8859_1);
        }
    }

    private static String deleted(Language language, String text) {
        return after(SyntaxPasses::deleteNodes, language, text, candidate -> candidate.contains("bug"));
    }

    @Test
    void deletesNodesWithTheirSeparators() {
        assertThat(deleted(Language.JSON, "{\"a\":1,\"\":[1,\"bug\",3],\"c\":2}"))
                .isEqualTo("{\"\":[\"bug\"]}");
        assertThat(deleted(Language.JAVA, "class A{int x;void f(int a,int bug){g();}}"))
                .isEqualTo("class A{f(int bug){}}");
        assertThat(deleted(Language.C, "int x;void f(){g(1,bug,2);h();}"))
                .contains("bug")
                .doesNotContain("x", "h", "1", ",");
        assertThat(deleted(Language.JAVASCRIPT, "let a=1;x=[1,bug,2];"))
                .contains("[bug]")
                .doesNotContain("let");
        assertThat(deleted(Language.PYTHON, "import a\ndef f(x):\n  g()\n  bug\n"))
                .isEqualTo("def f():\n  bug\n");
        assertThat(deleted(Language.HTML, "<ul id=a><li>x</li><li>bug</li></ul>"))
                .contains("bug")
                .doesNotContain("id", "x");
        assertThat(deleted(Language.XML, "<?xml?><a b='>'><!-- <c> --><link>bug</link><d/></a>"))
                .isEqualTo("<a><link>bug</link></a>");
        assertThat(deleted(Language.OTHER, "f(a, [\")\", bug], c);\ng();")).isEqualTo("f([bug]);");
    }

    @Test
    void offsetsHoldInAnyEncoding() {
        assertThat(deleted(Language.JSON, "\357\273\277[\"caf\351\",\r\n\"\303\251\",\r\n\"bug\351\"]\r\n"))
                .isEqualTo("\357\273\277[\"bug\351\"]\r\n");
    }

    @Test
    void replacesANodeByWhatIsInside() {
        Predicate<String> calls = text -> text.matches("class A\\{void f\\(\\)\\{.*g\\(\\);h\\(\\);.*");
        assertThat(after(SyntaxPasses::hoistNodes, Language.JAVA, "class A{void f(){if(a){g();h();}}}", calls))
                .isEqualTo("class A{void f(){g();h();}}");
        assertThat(after(
                        SyntaxPasses::hoistNodes,
                        Language.XML,
                        "<a><b><c>bug</c></b></a>",
                        text -> text.contains("<c>bug")))
                .isEqualTo("<c>bug</c>");
    }

    @Test
    void deepNestingCostsFewRuns() {
        int[] runs = {0};
        Predicate<String> fails = text -> ++runs[0] > 0 && text.contains("bug");
        String json = "{\"a\":[".repeat(1000) + "\"bug\"" + "]}".repeat(1000);
        assertThat(after(SyntaxPasses::deleteNodes, Language.JSON, json, fails)).hasSizeLessThan(200);
        String xml = "<a>".repeat(1000) + "bug" + "</a>".repeat(1000);
        assertThat(after(SyntaxPasses::deleteNodes, Language.XML, xml, fails)).hasSizeLessThan(200);
        assertThat(runs[0]).isLessThan(100);
    }

    @Test
    void blanksWhatCannotGo() {
        assertThat(after(
                        SyntaxPasses::blankNodes,
                        Language.C,
                        "void f(){read(a,b+c,size);}",
                        text -> text.matches(".*read\\(.+,.+,size\\).*")))
                .isEqualTo("void f(){read(0,0,size);}");
    }

    @Test
    void dissolvesAStruct() {
        assertThat(after(
                        SyntaxPasses::dissolveStructs,
                        Language.C,
                        "typedef struct s{int n;}t;void f(struct s*p,t q){p->n=q.n;}",
                        text -> true))
                .isEqualTo("int n;void f(int*p,int q){n=n;}");
        assertThat(after(
                        SyntaxPasses::dissolveStructs,
                        Language.C,
                        "typedef struct{int n;}t;f(t*p){p->n++;}",
                        text -> true))
                .isEqualTo("int n;f(int*p){n++;}");
    }

    @Test
    void inlinesATypedef() {
        assertThat(after(
                        SyntaxPasses::inlineTypedefs,
                        Language.C,
                        "typedef unsigned long size_t;size_t n;",
                        text -> true))
                .isEqualTo("unsigned long n;");
    }

    @Test
    void deletesAParameterWithItsArguments() {
        assertThat(after(
                        SyntaxPasses::deleteArguments,
                        Language.JAVA,
                        "class A{void f(int a,int b){f(b,1);}}",
                        text -> text.contains("int a")))
                .isEqualTo("class A{void f(int a){f(b);}}");
        assertThat(after(SyntaxPasses::deleteArguments, Language.PYTHON, "def f(a, b): f (1, 2)", text -> true))
                .isEqualTo("def f(b): f (2)");
    }

    @Test
    void shortensANameEverywhereAtOnce() {
        assertThat(after(
                        SyntaxPasses::shortenNames,
                        Language.XML,
                        "<item>bug</item>",
                        text -> text.matches("<(\\w+)>bug</\\1>")))
                .isEqualTo("<i>bug</i>");
    }

    @ParameterizedTest
    @EnumSource
    void anyRubbishOnlyEverShrinks(Language language) {
        var random = new SplittableRandom(1);
        String[] pieces =
                "< > </ /> <a <!-- --> <![CDATA[ <? [ ] { } ( ) \" ' \\ , ; = \n \r \t a b1 \0 \351 #".split(" ", -1);
        for (int i = 0; i < 150; i++) {
            var text = new StringBuilder();
            random.ints(random.nextInt(1, 14), 0, pieces.length)
                    .forEach(piece -> text.append(pieces[piece]).append(random.nextInt(4) == 0 ? " " : ""));
            int[] best = {text.length()};
            after(
                    passes -> {
                        passes.hoistNodes();
                        passes.deleteNodes();
                        passes.deleteTokenRuns();
                        passes.dissolveStructs();
                        passes.inlineTypedefs();
                        passes.deleteArguments();
                        passes.shortenNames();
                    },
                    language,
                    text.toString(),
                    candidate -> {
                        assertThat(candidate).as("from %s", text).hasSizeLessThan(best[0]);
                        boolean fails = random.nextInt(5) == 0;
                        best[0] = fails ? candidate.length() : best[0];
                        return fails;
                    });
        }
    }
}
