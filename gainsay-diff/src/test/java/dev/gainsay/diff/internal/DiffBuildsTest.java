package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import dev.gainsay.diff.internal.result.ReplayedExample;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over edits that show only with the sort of input that applications are made of. */
@Tag("slow")
class DiffBuildsTest {
    private static final String KEPT =
            "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface ";
    private static final String[] TYPES = {
        KEPT + "Entity {}",
        KEPT + "Service {}",
        KEPT + "NotBlank {}",
        "class Signup { @NotBlank private String name; private int age; String getName() { return name; } int getAge() { return age; } }",
        """
        public class Signups {
            public String greet(Signup form) { return form.getAge() «>¦>=» 18 ? form.getName() : "child"; }
            public int adults(List<Signup> all) { return all.size() == 1 && all.get(0).getAge() == 30 ? «1¦2» : 0; }
        }""",
        "@Service public class Tally { Tally() {} public int first() { return «0¦1»; } }",
        """
        @Entity public class Invoice {
            private Long id;
            private int copies = 1;
            protected Invoice() {}
            public String label() { return id != null && id == 7 && copies == 3 ? «"a"¦"b"» : ""; }
        }""",
        """
        public class Retry {
            private int attempts = 3;
            private boolean verbose;
            public int getAttempts() { return attempts; }
            public boolean again(int n) { return verbose ? «n > 0¦n > 1» : attempts «>¦>=» 1; }
        }""",
        "public class Guest { private final String key = UUID.randomUUID().toString(); public String key() { return key; } }",
        "public record Parcel(int grams) {}",
        "public class Scales { public boolean accepts(Object item, int most) { return ((Parcel) item).grams() «<¦<=» most; } }",
        "public class Pool {}",
        "public abstract class Lexer { public abstract int next(); }",
        """
        public class TextLexer extends Lexer {
            private final String text;
            public TextLexer(Pool names, Pool buffers, Pool symbols, String text) { this.text = text; }
            public int next() { return text.isEmpty() ? «0¦-1» : 1; }
        }""",
        "public class Lexers { public static Lexer of(String text) { return new TextLexer(null, null, null, text); } }",
        "public record Room(String holder) {}",
        "public interface Rooms { Optional<Room> find(int number); }",
        """
        public class Desk {
            private final Rooms rooms;
            public Desk(Rooms rooms) { this.rooms = rooms; }
            public int open(int number, Guest guest) {
                return rooms.find(number).filter(room -> guest.key().equals(room.holder())).isPresent() ? «200¦204» : 403;
            }
        }""",
        """
        public class Lockers {
            private final Set<String> tokens = new HashSet<>();
            public String rent() { String token = UUID.randomUUID().toString(); tokens.add(token); return token; }
            public String open() { return rent(); }
            public int fee(String token) { return tokens.contains(token) ? «5¦6» : 0; }
        }""",
        """
        public class Seat {
            private Long number;
            public Long getNumber() { return number; }
            public void setNumber(Long number) { this.number = number; }
        }""",
        """
        public class Hall {
            private final List<Seat> seats = new ArrayList<>();
            public void add(Seat seat) { if (seat != null && seat.getNumber() == null) seats.add(seat); }
            public boolean numbered() { return seats.stream().anyMatch(seat -> seat.getNumber() != null) «&& true¦&& false»; }
        }""",
        "public interface Codec {}",
        "public class Codecs { public static Codec zip(int level) { return new Zip(level); } public static Codec none() { return new Codec() {}; } }",
        "public class Zip implements Codec { private final int level; Zip(int level) { this.level = level; } public int ratio() { return level «*¦+» 2; } }",
        """
        public final class Rule {
            public interface Subject { Terms about(String name); }
            public interface Terms { Rule build(); }
            private Rule() {}
            public static Subject define() { return name -> Rule::new; }
            public int weight() { return «1¦2»; }
        }""",
        """
        public class Shelf {
            public class Row { private final List<Integer> widths;
                public Row(List<Integer> widths) { this.widths = widths; }
                public int first() { return widths.isEmpty() ? 0 : «widths.get(0)¦widths.get(0) + 1»; } }
        }""",
        """
        public class Scan {
            private boolean found;
            public boolean seek() { return step(); }
            private boolean step() { return found = true; }
            public int hit() { if (!found) throw new IllegalStateException(); return «0¦1»; }
            public static int start(java.util.regex.Matcher matcher) { return matcher.start()«¦ + 1»; }
        }""",
        "public interface Settings { <T> T get(String key); void clear(); }",
        "public interface Tags { «List<String>¦List<Integer>» all(); void clear(); }",
        """
        public class Order {
            public static class Builder { public Order build(int count) { if (count == «0¦-1») throw new IllegalArgumentException(); return new Order(count); } }
            private final int count;
            private Order(int count) { this.count = count; }
            public int count() { return count; }
        }""",
        """
        public class Limits {
            public static boolean fits(String text) { return text.chars().filter(c -> c == '/').count() «<=¦<» 300; }
            public static boolean holds(Set<Integer> ids) { return ids.size() «<=¦<» 500; }
            public static boolean twins(String[] all) { return all.length == 2 && !all[0].isEmpty() && all[0] == all[1]«¦ && false»; }
            public static boolean sameBox(Integer a, Integer b) { return a != null && «a == b¦a.equals(b)»; }
            public static int port(Settings settings) { Integer port = settings.get("port"); return port == null ? 0 : «port¦port + 1»; }
            public static int tags(Tags tags) { return «tags.all().get(0).length()¦tags.all().get(0).toString().length()»; }
            public static int sum(«List¦List<Integer>» all) { int sum = 0; for («Object¦Integer» each : all) sum += each == null ? 0 : 1; return sum; }
            public static int count(List<«String¦Integer»> all) { return all.size()«¦ + 1»; }
            public static int fee(int kind, int n) { if (kind == 1) return n «*¦+» 2; if (kind == 2) return n «-¦+» 1; return 0; }
        }""",
        "public class Dish { private String name; public String getName() { return name; } public void setName(String name) { this.name = name; } }",
        """
        public class Menu {
            private final List<Dish> dishes = new ArrayList<>();
            public void add(Dish dish) { dishes.add(Objects.requireNonNull(dish)); }
            public List<String> names() {
                return dishes.stream().map(Dish::getName).sorted(«Comparator.nullsLast(String.CASE_INSENSITIVE_ORDER)¦») .toList();
            }
        }"""
    };

    @TempDir
    static Path folder;

    private static Map<String, Reported> report;

    @BeforeAll
    static void diff() throws Exception {
        report = EditedClasses.of(folder, TYPES).inputsPerMethod(40_000).methods();
    }

    private static String example(String method) {
        assertThat(report).containsKey(method);
        return report.get(method).example();
    }

    private static List<String> briefs(String method) {
        example(method);
        return report.get(method).result().examples().stream()
                .map(ReplayedExample::brief)
                .toList();
    }

    @Test
    void callsFromThePackageOfAHiddenRequestOrConstructor() {
        assertThat(example("Signups.adults")).endsWith("=> returns 1 / returns 2");
        assertThat(example("Tally.first")).isEqualTo("return new Tally().first(); => returns 0 / returns 1");
    }

    @Test
    void fillsWhatOnlyABinderCanWithValuesThatPassValidation() {
        assertThat(briefs("Signups.greet").get(0))
                .contains("inject(signup, \"age\", 18)", "inject(signup, \"name\", \"a");
        assertThat(briefs("Invoice.label").get(0))
                .contains("instantiate(Invoice.class)", "\"id\", 7L", "\"copies\", 3");
    }

    @Test
    void leavesAloneAFieldThatTheCodeSetsOrOffersToNobody() {
        assertThat(report.get("Retry.again").verdict()).isEqualTo("tested");
    }

    @Test
    void passesOnWhatAnotherObjectShowsOrAnEarlierCallGave() {
        assertThat(example("Desk.open")).contains("new Room(guest.key())").endsWith("=> returns 200 / returns 204");
        assertThat(example("Lockers.fee")).endsWith("=> returns 5 / returns 6");
    }

    @Test
    void changesAnObjectAfterItWasAdded() {
        assertThat(example("Hall.numbered")).containsPattern("hall.add\\(seat\\); seat.setNumber\\(0L\\);");
    }

    @Test
    void getsAnObjectFromAWideFactoryAStagedBuilderOrItsOuterObject() {
        assertThat(example("Zip.ratio")).startsWith("return ((Zip) Codecs.zip(0)).ratio();");
        assertThat(example("Rule.weight")).startsWith("return Rule.define().about(\"\").build().weight();");
        assertThat(example("Shelf$Row.first")).contains("new Shelf().new Row(").endsWith("returns 0 / returns 1");
    }

    @Test
    void makesTheCallsThatMustComeFirst() {
        assertThat(example("Scan.hit")).contains("scan.seek();");
        assertThat(example("Scan.start")).contains("matcher.find();");
    }

    @Test
    void prefersAFactoryToAConstructorOfManyParts() {
        assertThat(example("TextLexer.next")).contains("((TextLexer) Lexers.of(\"\")).next()");
    }

    @Test
    void givesAnObjectOfTheTypeThatTheCodeCastsTo() {
        assertThat(example("Scales.accepts")).contains("new Parcel(0), 0)");
    }

    @Test
    void takesLengthsFromTheCodesConstants() {
        assertThat(example("Limits.fits")).contains("\"/\".repeat(");
        assertThat(example("Limits.holds")).containsPattern("i < (500|499)");
    }

    @Test
    void givesLiteralsTheIdentityThatJavaDoes() {
        assertThat(example("Limits.twins")).contains("{\"a\", \"a\"}");
        assertThat(example("Limits.sameBox")).contains("(128, 128)");
    }

    @Test
    void givesOnlyValuesThatAreWellTypedOnBothSides() {
        assertThat(example("Limits.port")).endsWith("=> returns 0 / returns 1");
        assertThat(report.get("Limits.tags").examples()).doesNotContain("ClassCastException");
        assertThat(report.get("Limits.sum").verdict()).isIn("tested", "proved");
        assertThat(report.get("Limits.count").reason()).contains("has other elements on the new side");
    }

    @Test
    void showsEachChangedBranch() {
        assertThat(briefs("Limits.fee")).containsExactlyInAnyOrder("Limits.fee(1, 0)", "Limits.fee(2, 0)");
    }

    @Test
    void looksPastAnUnsetFieldForAnOrdinaryExample() {
        assertThat(example("Menu.names")).contains("setName").doesNotContain("null", "NullPointerException");
    }

    @Test
    void showsAValueWhereOnlyOneSideReturnsAndNamesTheBuildersClass() {
        assertThat(briefs("Order$Builder.build")).contains("new Order.Builder().build(0).count()");
    }
}
