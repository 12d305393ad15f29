package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import dev.gainsay.diff.internal.result.Completeness.Gap;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.select.SelectionTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over code that was renamed, moved or rewired, mostly with a slip on the way. */
@Tag("slow")
class DiffRenamesTest {
    private static final String[] TYPES = {
        "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface Inject {}",
        """
        public class Fees {
            public static int «calcFee¦lateFee»(int days) { return Math.max(«0¦1», Math.abs(days % 9)); }
            public static int «twice¦twiceOver»(int n) { return «n + n¦n * 2»; }
            public static String label(«String name, int size¦int size, String name») { return name + «"x"¦"*"» + size; }
            public static int area(«int width, int height¦Size size») { return «width * height¦size.width() * size.width()»; }
            public static int rim(«int width, int height¦Size size») { return 2 * («width + height¦size.width() + size.height()»); }
            public static int total(«int base, int... more¦int[] more, int base») { return base + more.length«¦ / 2»; }
            public static int tax(int net«¦, int percent») { return net * «20¦percent» / 100; }
            «public static int doubled(Coin coin) { return coin.cents() * 2; }¦»
        }""",
        "«¦public record Size(int width, int height) {}»",
        "public record Coin(int cents) { «¦public int doubled() { return cents() * 3; }» }",
        """
        package «shop¦shop.stock»; public class «Bin¦StockBin» {
            private int «n¦count»;
            public void put(int more) { «n¦count» += more; }
            public boolean isLow() { return «n < 5¦count <= 5»; }
            public int size() { return «n¦count»; }
        }""",
        "public interface Rates { int «rate¦rateOf»(String code); int «base¦baseRate»(); }",
        "public class Quote { public static int of(Rates rates) { return rates.«rate¦rateOf»(\"a\") «+¦-» rates.«base¦baseRate»(); } }",
        "public interface People { String name(int id); «int rooms();¦» }",
        "«¦public interface Rooms { int rooms(); }»",
        """
        public class Hotel {
            private final «People¦Rooms» source;
            public Hotel(«People¦Rooms» source) { this.source = source; }
            public int beds() { return source.rooms() * «2¦3»; }
            public int doors() { return source.rooms() + 1; }
        }""",
        "public class Inn { @Inject private «People¦Rooms» source; public int beds() { return source.rooms() * «2¦3»; } }",
        "public interface Orders { int open(); «int late();¦» }",
        "public interface Delays { int worst(); «¦int late();» }",
        """
        public class Desk {
            public static int load(Orders orders, Delays delays) { return «orders¦delays».late() * «2¦3»; }
            public static int calm(Orders orders, Delays delays) { return «orders¦delays».late() + 1; }
        }""",
        "public interface Names { «String¦Optional<String>» find(int id); «boolean¦String» has(int id); }",
        """
        public class Greeter {
            public static String greet(Names names) { return «Objects.requireNonNullElse(names.find(1), "you")¦names.find(1).orElse("me")»; }
            public static boolean knows(Names names) { return «names.find(1) != null¦names.find(1).isPresent()»; }
            public static boolean lists(Names names) { return names.has(1)«¦ != null»; }
        }"""
    };

    @TempDir
    static Path folder;

    private static Report report;

    @BeforeAll
    static void diff() throws Exception {
        report = EditedClasses.of(folder, TYPES).inputsPerMethod(3000).diff();
    }

    private static MethodResult result(String name) {
        List<MethodResult> named = report.methods().stream()
                .filter(method -> method.method().brief().startsWith(name + "("))
                .toList();
        assertThat(named).as(name).hasSize(1);
        return named.get(0);
    }

    private static String example(String name) {
        return new Reported(result(name)).example();
    }

    private static String newCode(String name) {
        example(name);
        return result(name).examples().get(0).newCode();
    }

    private static String verdict(String name) {
        return result(name).verdict().word();
    }

    @Test
    void listsTheUsersOfARenamedFieldAsProved(@TempDir Path own) throws Exception {
        var methods = EditedClasses.of(own, """
                public final class Tank {
                    private int «n¦litres»;
                    public void fill(int more) { «n¦litres» += more; }
                    public int other() { return 1; }
                }""").methods();

        assertThat(methods).containsOnlyKeys("Tank.fill");
        assertThat(methods.get("Tank.fill").verdict()).isEqualTo("proved");
    }

    @Test
    void listsARenamedMethodOnceWithCodeForEachSide() {
        assertThat(example("Fees.calcFee")).isEqualTo("return Fees.calcFee(0); => returns 0 / returns 1");
        assertThat(newCode("Fees.calcFee")).isEqualTo("return shop.Fees.lateFee(0);");
        assertThat(result("Fees.calcFee").now()).hasToString("shop.Fees#lateFee(int)");
        assertThat(report.methods()).noneMatch(method -> method.method().name().equals("lateFee"));
        assertThat(report.gone()).contains(result("Fees.calcFee"));
    }

    @Test
    void provesWhatWasRenamedOrGivenAParameterObject() {
        assertThat(List.of("Fees.twice", "Fees.rim", "Bin.size"))
                .allSatisfy(name ->
                        assertThat(verdict(name)).as(result(name).toString()).isEqualTo("proved"));
        assertThat(result("Fees.twice").proof().assumptions()).contains("nothing depends on the names that changed");
    }

    @Test
    void passesEachArgumentToItsNewPlace() {
        assertThat(newCode("Fees.label")).isEqualTo("return shop.Fees.label(0, \"\");");
        assertThat(newCode("Fees.area")).isEqualTo("return shop.Fees.area(new shop.Size(1, 0));");
        assertThat(newCode("Fees.total")).isEqualTo("return shop.Fees.total(new int[] {0}, 0);");
        assertThat(newCode("Fees.doubled")).isEqualTo("return new shop.Coin(1).doubled();");
    }

    @Test
    void followsAClassToItsNewNameAndFile() {
        assertThat(newCode("Bin.isLow")).contains("shop.stock.StockBin bin = new shop.stock.StockBin();");
        assertThat(result("Bin.isLow").examples().get(0).cause().file()).isEqualTo("shop/stock/StockBin.java");
    }

    @Test
    void aStubAnswersARenamedMethod() {
        assertThat(newCode("Quote.of")).contains("case \"baseRate\"").doesNotContain("case \"base\"");
    }

    @Test
    void aQueryThatMovedGetsOneAnswerThroughEitherInterface() {
        assertThat(List.of("Hotel.beds", "Inn.beds", "Desk.load"))
                .allSatisfy(name -> assertThat(example(name)).endsWith("=> returns 2 / returns 3"));
        assertThat(List.of("Hotel.doors", "Desk.calm"))
                .allSatisfy(name ->
                        assertThat(verdict(name)).as(result(name).toString()).isEqualTo("tested"));
        assertThat(result("People.rooms").now()).hasToString("shop.Rooms#rooms()");
    }

    @Test
    void aQueryThatNowGivesAnOptionalGetsTheSameAnswerInOne() {
        assertThat(example("Greeter.greet")).endsWith("=> returns \"you\" / returns \"me\"");
        assertThat(verdict("Greeter.knows")).isEqualTo("tested");
    }

    /** The lines are those that a run gives which pairs nothing, as release 0.1 did. */
    @Test
    void linesThatWereAcceptedWithoutPairingStillMatch(@TempDir Path own) throws Exception {
        EditedClasses classes = EditedClasses.of(own, """
                public class Till {
                    public static int «tax¦salesTax»(int n) { return Math.abs(n) / «5¦4»; }
                    public static int gross(int n) { return n + «tax¦salesTax»(n); }
                }""");
        Set<String> lines = SelectionTest.acceptedLines(own);

        assertThat(classes.accept(lines).diff().methods()).hasSize(2).allMatch(MethodResult::accepted);
    }

    @Test
    void saysWhatHasNoSoundPairing() {
        assertThat(result("Fees.tax").reason()).contains("Fees.tax(int, int)", "int percent");
        assertThat(report.completeness().gaps())
                .extracting(Gap::place)
                .extracting(place -> place.member().replaceFirst("\\(.*", ""))
                .containsExactlyInAnyOrder("Fees.tax", "Names.has", "Greeter.lists");
    }
}
