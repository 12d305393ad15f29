package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over many edits that each change behaviour. It ends when all are found, long before its budget. */
@Tag("slow")
class DiffFindsTest {
    private static final String[] TYPES = {
        """
        public class Values {
            public static int bound(int n) { return n «>¦>=» 740_113 ? 1 : 0; }
            public static boolean word(String s) { return s.startsWith("urn:") && s.endsWith(«".a"¦".b"») && s.length() > 5; }
            public static boolean pattern(String s) { return s.matches("[A-Z]{3}-\\\\d{4}") && «true¦s.charAt(0) == 0»; }
            public static void sorts(int[] numbers) { Arrays.sort(numbers«.clone()¦»); }
            public static int exits(int n) { «¦if (n == 7) System.exit(3);» return n; }
            public static void connects(int n) throws IOException { «¦if (n == 7) new java.net.Socket().bind(null);» }
            public static void writes(int n) throws IOException { «¦if (n == 7) new FileOutputStream("written").close();» }
            public static int recurses(int n) { return n «<= 0¦== 0» || n > 9 ? 0 : recurses(n - 1 < -99 ? -1 : n - 1); }
            public static int hangs(int n) { while (n == 5) { «n++;¦» } return 0; }
            public static int input() throws IOException { return System.in.read() «== 'q'¦== 300» ? 1 : 0; }
            public static IntUnaryOperator lambda() { return n -> n == 41 ? «1¦2» : 0; }
            public static void sink(Writer out, boolean b) throws IOException { out.write(b ? «"x"¦"y"» : "z"); }
            public static boolean aliased(List<String> a, List<String> b) { «¦if (a == b && a != null) return true;» return false; }
            public static Set<String> ordered() { return new «LinkedHashSet¦HashSet»<>(List.of("b", "a")); }
            public static Iterator<Integer> iterates() { return List.of(1, «2¦3»).iterator(); }
            public static int last;
            public static void remembers() { last = «1¦2»; }
        }""",
        """
        public class Tables {
            private static final Map<String, Integer> RATES = new HashMap<>();
            private static final int[] OTHER = {1, 2};
            static { RATES.put("gold", 3); RATES.put("platinum", «4¦5»); }
            public static int rate(String tier) { return RATES.getOrDefault(tier, 0); }
            public static int untouched(int i) { return OTHER[i & 1]; }
        }""",
        """
        public class Tally {
            private final List<Integer> items = new ArrayList<>();
            public void add(int n) { items.add(n); }
            public int third() { return items.size() < 3 ? 0 : «1¦2»; }
            public List<Integer> items() { return «new ArrayList<>(items)¦items»; }
        }""",
        """
        public class Plugins {
            private static final ClassLoader LOADER = Plugins.class.getClassLoader();
            public static int slots(int n) { return LOADER != null && n == 4711 ? «1¦2» : 0; }
        }""",
        "public interface Orders { Optional<String> find(long id); void save(String order); int count(); }",
        """
        public class Checkout {
            private final Orders orders;
            public Checkout(Orders orders) { this.orders = orders; }
            public void confirm(long id) { orders.find(id).ifPresent(order -> { «orders.save(order);¦» }); }
        }""",
        """
        public class Injected {
            @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Autowired {}
            @Autowired private Orders orders;
            public boolean isBusy() { return orders.count() «>¦>=» 9; }
        }""",
        "public interface Mailer { void send(String text); boolean isUp(); }",
        "«class Audit {}¦public interface Audit { int level(); }»",
        """
        public class Refunds {
            private final Orders orders;
            «¦private final Mailer mailer; private final Audit audit;»
            public Refunds(«¦Mailer mailer, »Orders orders«¦, Audit audit») {
                this.orders = orders;
                «¦this.mailer = mailer; this.audit = Objects.requireNonNull(audit);»
            }
            public void refund(String order) { «¦if (order == null) audit.level(); else mailer.send("sent");» }
        }""",
        """
        public class Splitter {
            private static final String GAP = String.valueOf(«' '¦'_'»);
            private static final Function<String, Integer> BY_WORD = text -> text.split(GAP).length;
            private final Function<String, Integer> rule;
            private Splitter(Builder builder) { rule = builder.rule; }
            public int count(String text) { return rule.apply(text); }
            public static class Builder {
                private Function<String, Integer> rule = String::length;
                public Builder byWord() { rule = BY_WORD; return this; }
                public Splitter build() { return new Splitter(this); }
            }
        }""",
        """
        public class Grid {
            private final Set<Integer> cells = new HashSet<>();
            public boolean isLike(Object other) { return other instanceof Grid grid && grid != this && «true¦false»; }
            public void put(long x, long y, long z) { if (x != y && y != z && x != z) cells.add(Objects.hash(x, y, z)); }
            public int at(long x, long y, long z) { return cells.contains(Objects.hash(x, y, z)) ? «1¦2» : 0; }
        }""",
        "public abstract class Base { public String name() { return \"base\"; } }",
        "public class Derived extends Base { «¦public String name() { return \"derived\"; }» }",
        """
        public abstract class Shape {
            public abstract int sides();
            public static Shape square() { return new Shape() { public int sides() { return «4¦5»; } }; }
        }""",
        "class Hidden { static int twice(int n) { return n * «2¦3»; } }",
        """
        public class Ticket {
            final int seat;
            private Ticket(int seat) { this.seat = seat; }
            static Ticket at(int seat) { return new Ticket(seat); }
            public boolean isFront() { return seat «<¦<=» 10; }
        }""",
        "public class Samples { public static Ticket ticket(int seat) { return Ticket.at(seat); } }",
        "public class Surface { «public static void gone() {}¦public static void fresh() {}» public static «int¦long» widened() { return 1; } }"
    };

    @TempDir
    static Path folder;

    private static Map<String, Reported> report;

    @BeforeAll
    static void diff() throws Exception {
        report = EditedClasses.of(folder.resolve("with spaces"), TYPES)
                .fixtures("shop.Samples")
                .skip("Shape#square", "Splitter.Builder")
                .methods();
    }

    private static String example(String method) {
        assertThat(report).containsKey(method);
        return report.get(method).example();
    }

    @Test
    void findsRareValuesByWhatTheCodeComparesThemWith() {
        assertThat(example("Values.bound")).isEqualTo("return Values.bound(740113); => returns 0 / returns 1");
        assertThat(example("Values.word")).containsPattern("word\\(\"urn:\\.[ab]\"\\)");
        assertThat(example("Values.pattern"))
                .isEqualTo("return Values.pattern(\"AAA-0000\"); => returns true / returns false");
    }

    @Test
    void selectsOnlyTheReadersOfTheTableThatChanged() {
        assertThat(example("Tables.rate")).isEqualTo("return Tables.rate(\"platinum\"); => returns 4 / returns 5");
        assertThat(report).doesNotContainKey("Tables.untouched");
    }

    @Test
    void seesWhatACallLeavesBehind() {
        assertThat(example("Values.sorts"))
                .endsWith("Values.sorts(array); return array; => returns [0, -1] / returns [-1, 0]");
        assertThat(example("Values.sink")).endsWith("return out.toString(); => returns \"x\" / returns \"y\"");
        assertThat(example("Values.remembers"))
                .isEqualTo("Values.remembers(); return Values.last; => returns 1 / returns 2");
    }

    @Test
    void looksIntoWhatIsReturned() {
        assertThat(example("Values.lambda"))
                .isEqualTo("return Values.lambda().applyAsInt(41); => returns 1 / returns 2");
        assertThat(example("Values.iterates")).endsWith("=> returns [1, 2] / returns [1, 3]");
        assertThat(example("Values.ordered")).endsWith("=> returns [\"b\", \"a\"] / returns [\"a\", \"b\"]");
    }

    @Test
    void reportsHazardsWithoutSufferingThem() {
        assertThat(example("Values.exits")).isEqualTo("return Values.exits(7); => returns 7 / exits 3");
        assertThat(report.get("Values.writes").result().examples())
                .anyMatch(example -> example.code().endsWith("Path.of(\"written\"));")
                        && (example.old() + " / " + example.next()).equals("returns false / returns true"));
        assertThat(example("Values.connects")).endsWith("=> returns normally / blocked opening a socket");
        assertThat(example("Values.recurses"))
                .isEqualTo("return Values.recurses(-1); => returns 0 / throws StackOverflowError");
        assertThat(example("Values.hangs")).isEqualTo("return Values.hangs(5); => returns 0 / hangs");
    }

    @Test
    void drawsStandardInputAndAliasedArguments() {
        assertThat(example("Values.input")).startsWith("System.setIn(").endsWith("=> returns 1 / returns 0");
        assertThat(example("Values.aliased")).contains("Values.aliased(list, list)");
    }

    @Test
    void makesCallsBeforeTheOneUnderTest() {
        assertThat(example("Tally.third"))
                .isEqualTo(
                        "Tally tally = new Tally(); tally.add(0); tally.add(0); tally.add(0); return tally.third(); => returns 1 / returns 2");
    }

    @Test
    void noticesThatAnObjectHandsOutItsOwnList() {
        assertThat(example("Tally.items")).contains(".clear();");
    }

    @Test
    void findsThatACollaboratorIsNoLongerToldToSave() {
        assertThat(example("Checkout.confirm"))
                .contains("newProxyInstance")
                .containsPattern(
                        "returns \\[\\[\"save\", \"\"]] / returns \\[]|throws IllegalStateException / returns normally");
    }

    @Test
    void wiresAServiceWhoseConstructorGainedCollaborators() {
        assertThat(example("Refunds.refund"))
                .contains(".refund(\"\")")
                .containsPattern(
                        "returns \\[] / returns \\[\\[\"send\", \"sent\"]]|returns normally / throws IllegalStateException");
        assertThat(report.get("Refunds.refund").examples()).doesNotContain("NullPointerException");
    }

    @Test
    void followsAChangeThroughABuilderIntoWhatItBuilds() {
        assertThat(example("Splitter.count")).contains(".byWord()").containsPattern("count\\(\"a?[ _]a?\"\\)");
    }

    @Test
    void asksForAKeyOfSeveralPartsAsItWasPutIn() {
        assertThat(example("Grid.at")).contains("grid.put(").endsWith("=> returns 1 / returns 2");
    }

    @Test
    void triesTheReceiversOwnTypeForAnObject() {
        assertThat(example("Grid.isLike"))
                .isEqualTo("return new Grid().isLike(new Grid()); => returns true / returns false");
    }

    @Test
    void restoresStaticStateThatHoldsItsOwnClassLoader() {
        assertThat(example("Plugins.slots")).isEqualTo("return Plugins.slots(4711); => returns 1 / returns 2");
        assertThat(report.get("Plugins.slots").notes()).doesNotContain("Gainsay failed");
    }

    @Test
    void fillsInjectedFields() {
        assertThat(example("Injected.isBusy")).contains("Injected.orders", "case \"count\" -> 9;");
    }

    @Test
    void followsInheritanceAndHiddenImplementations() {
        assertThat(example("Derived.name")).endsWith("=> returns \"base\" / returns \"derived\"");
        assertThat(example("Shape.sides")).isEqualTo("return Shape.square().sides(); => returns 4 / returns 5");
    }

    @Test
    void callsFromInsideThePackageWhenNothingPublicReachesAChange() {
        assertThat(example("Hidden.twice")).isEqualTo("return Hidden.twice(1); => returns 2 / returns 3");
        assertThat(report.get("Hidden.twice").examples()).contains("inPackage=shop");
    }

    @Test
    void usesTheUsersFixtures() {
        assertThat(example("Ticket.isFront"))
                .isEqualTo("return Samples.ticket(10).isFront(); => returns false / returns true");
    }

    @Test
    void namesWhatIsOnOneSideOnly() {
        assertThat(Stream.of("gone", "fresh", "widened")
                        .map(name -> report.get("Surface." + name).verdict()))
                .containsExactly("removed", "added", "skipped");
    }
}
