package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * After any edits, a cached run has the verdicts of one that is not. {@code -Dedits=1000} makes it the long check.
 *
 * <p>In the sample, {@code «a¦b»} is a place to edit. Its first text passes every test, and the others break some or none.
 */
class RandomEditsTest {
    private static final Pattern PLACE = Pattern.compile("«([^»]*)»");

    private static final List<String> SAMPLE = List.of(
            """
            public class Tax { «¦\n// Moved.\n»
                static final int BASE = «10¦11»;
                static final int[] STEPS = {1, «2¦3», step()};
                static final Map<String, Integer> RATES = new HashMap<>();
                static { RATES.put("food", «5¦6»); «¦RATES.put("toy", 1);» }
                static int step() { return «4¦2 + 2¦5»; }
                static int of(int n) { return n < «100¦50¦101» ? BASE : high(n); }
                static int high(int n) { «¦STEPS[0]++;¦n++;» return «20¦21»; }
                static int step(int i) { return STEPS[i]; }
                static int rate(String kind) { return RATES.getOrDefault(kind, «0¦1»); }
                static int all(List<Integer> ns) { «¦Runnable first = () -> {};» return ns.stream().mapToInt(n -> n * «2¦3»).sum(); }
                static int safe(int n) { try { return 6 / n; } catch («ArithmeticException¦IllegalStateException¦RuntimeException» e) { return 0; } }
            }""",
            "public interface Named { default String name() { return «\"item\"¦\"thing\"»; } }",
            "public class Item implements Named { int weight = «1¦2»; int price() { return «1¦2»; } «¦public String name() { return \"own\"; }» }",
            """
            public class Book extends Item «¦implements Serializable» {
                «¦int price() { return 3; }¦int price() { return super.price(); }»
                «¦public boolean equals(Object other) { return true; }»
                «¦static { if (true) throw new IllegalStateException(); }¦static { Tax.RATES.put("book", 7); }»
            }""",
            """
            @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.«RUNTIME¦CLASS»)
            public @interface Limit { int value() default «3¦4»; }
            «@Limit¦@Limit(3)¦@Limit(9)¦» class Cart { «@Limit(1)¦@Limit(2)» int size; «¦int extra;» }""",
            "public enum Size { «SMALL(1), LARGE(2)¦LARGE(2), SMALL(1)¦SMALL(1), LARGE(3)»; final int n; Size(int n) { this.n = n; } }",
            """
            public class Lazy {
                private static Integer value;
                static int get() { if (value == null) { value = make(); } return value; }
                static int make() { return «8¦9¦4 + 4»; }
                static class Holder { static final String TEXT = Texts.read("held.txt"); }
            }""",
            """
            public class Texts {
                static String read(String name) {
                    try (InputStream in = Texts.class.getResourceAsStream(name)) {
                        return in == null ? «"none"¦""» : new String(in.readAllBytes());
                    } catch (IOException e) { throw new UncheckedIOException(e); }
                }
                static int size(Size size) { return switch (size) { case SMALL -> «1¦0»; case LARGE -> 2; }; }
            }""",
            """
            class TaxTest {
                @Test void low() { assertEquals(«10¦11», Tax.of(60)); }
                @Test void high() { assertEquals(20, Tax.of(100)); }
                @Test void firstStep() { assertEquals(1, Tax.step(0)); }
                @Test void steps() { assertEquals(6, Tax.step(1) + Tax.step(2)); }
                @Test void food() { assertEquals(5, Tax.rate("food")); }
                @Test void untaxed() { assertEquals(0, Tax.rate("toy") + Tax.rate("book")); }
                @Test void safe() { assertEquals(0, Tax.safe(0)); }
                @Property(tries = 5, seed = 1) void doubles(@ForAll byte n) { assertEquals(2 * n, Tax.all(List.of((int) n))); }
                @org.junit.jupiter.params.ParameterizedTest
                @org.junit.jupiter.params.provider.ValueSource(ints = {1, «2¦200»})
                void small(int n) { assertTrue(Tax.of(n) < 15); }
            }""",
            """
            class ItemTest {
                static Item made;
                @BeforeAll static void make() { made = new Item(); }
                @Test void weight() { assertEquals(1, made.weight); }
                @Test void price() { assertEquals(1, made.price()); }
            }""",
            """
            class BookTest {
                final Item book = new Book();
                @Test void inherits() { assertEquals(1, book.price()); }
                @Test void named() { assertEquals("item", book.name()); }
                @Test void differs() { assertFalse(List.of(book).contains(new Book())); }
                @Nested class Inner { @Test void plain() { assertFalse(book instanceof Serializable); } }
            }""",
            """
            class OtherTest {
                @Test void onClass() { assertEquals(3, Cart.class.getAnnotation(Limit.class).value()); }
                @Test void onField() throws Exception { assertEquals(1, Cart.class.getDeclaredField("size").getAnnotation(Limit.class).value()); }
                @Test void fields() throws Exception { assertEquals(1, Class.forName("shop.Cart").getDeclaredFields().length); }
                @Test void ordinal() { assertEquals(0, Size.SMALL.ordinal()); }
                @Test void large() { assertEquals(2, Enum.valueOf(Size.class, "LARGE").n); }
                @Test void switches() { assertEquals(1, Texts.size(Size.SMALL)); }
                @Test void lazy() { assertEquals(8, Lazy.get()); }
                @Test void lazyAgain() { assertEquals(0, Lazy.get() % 2); }
                @Test void held() { assertEquals("a", Lazy.Holder.TEXT); }
                @Test void heldAgain() { assertEquals(1, Lazy.Holder.TEXT.length()); }
                @Test void resource() { assertEquals("a", Texts.read("plain.txt")); }
                @Test void absent() { assertEquals("none", Texts.read("absent.txt")); }
                @Test void inPool() { assertEquals(4, java.util.concurrent.CompletableFuture.supplyAsync(Tax::step).join()); }
            }""",
            "held.txt:«a¦b¦bb¦»",
            "plain.txt:«a¦b¦»",
            "absent.txt:«¦here»");

    private static final String ORDERED =
            "junit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$ClassName";
    private static final int EDITS_PER_TRY = 10;

    private record Place(int file, int index, int texts) {}

    private final List<Place> places = IntStream.range(0, SAMPLE.size())
            .boxed()
            .flatMap(file -> PLACE.matcher(SAMPLE.get(file))
                    .results()
                    .map(place -> new Place(file, place.start(), place.group(1).split("¦", -1).length)))
            .toList();

    private final Map<Place, Integer> edited = new LinkedHashMap<>();
    private Project project;
    private int edits;
    private int hits;
    private int breaks;

    @Test
    void noEditGivesAWrongHit(@TempDir Path folder) throws IOException {
        project = new Project(folder);
        project.write(IntStream.range(0, SAMPLE.size() - 3).mapToObj(this::text).toArray(String[]::new));
        reset();
        project.test(CacheTest.ON, ORDERED).passed();
        int wanted = Integer.getInteger("edits", 30);
        Gainsay.forAll(Gens.longs(), this::editAndCompare)
                .tries(wanted / EDITS_PER_TRY)
                .seed(Long.getLong("seed", 1))
                .timeout(Duration.ofMinutes(20))
                .check();
        System.out.println(edits + " edits, " + hits + " hits, " + breaks + " tests broken");
        assertThat(edits).isGreaterThanOrEqualTo(wanted);
        assertThat(hits).isGreaterThan(5 * edits);
        assertThat(breaks).isGreaterThan(edits / 3);
    }

    private void reset() throws IOException {
        Set<Integer> files = new TreeSet<>(List.of(SAMPLE.size() - 3, SAMPLE.size() - 2, SAMPLE.size() - 1));
        edited.keySet().forEach(place -> files.add(place.file));
        edited.clear();
        for (int file : files) {
            write(file);
        }
    }

    /** The store goes on from try to try, as it does in a project. */
    private void editAndCompare(long seed) throws IOException {
        reset();
        Set<String> failed = project.test(CacheTest.ON, ORDERED).passed().with("failed");
        for (int number : new Random(seed).ints(EDITS_PER_TRY, 0, 1 << 20).toArray()) {
            // Undoing keeps most tests passing, and so in the cache.
            edits++;
            Place place = edited.size() > 2 ? edited.keySet().iterator().next() : places.get(number % places.size());
            if (edited.remove(place) == null) {
                edited.put(place, 1 + number / places.size() % (place.texts - 1));
            }
            write(place.file);
            Jvm.Results cached = project.test(CacheTest.ON, ORDERED);
            Jvm.Results plain = project.test("gainsay.store=off", ORDERED);
            assertThat(cached.with("failed")).as(text(place.file)).isEqualTo(plain.with("failed"));
            assertThat(cached.all().keySet()).isEqualTo(plain.all().keySet());
            hits += cached.with("cached").size();
            Set<String> broken = plain.with("failed");
            broken.removeAll(failed);
            breaks += broken.size();
            failed = plain.with("failed");
        }
    }

    private String text(int file) {
        return PLACE.matcher(SAMPLE.get(file)).replaceAll(place -> {
            String[] texts = place.group(1).split("¦", -1);
            return Matcher.quoteReplacement(
                    texts[edited.getOrDefault(new Place(file, place.start(), texts.length), 0)]);
        });
    }

    private void write(int file) throws IOException {
        String[] resource = text(file).split("(?<=^\\w{1,9}\\.txt):", -1);
        if (resource.length == 1) {
            project.write(text(file));
        } else if (resource[1].isEmpty()) {
            Files.deleteIfExists(project.folder().resolve("classes/shop/" + resource[0]));
        } else {
            project.put("classes/shop/" + resource[0], resource[1]);
        }
    }
}
