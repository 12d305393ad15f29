package com.example.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.example.Coin;
import com.example.Duplicates;
import dev.gainsay.Evidence;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.Provides;
import dev.gainsay.Result;
import dev.gainsay.Trial;
import dev.gainsay.constraint.Between;
import dev.gainsay.constraint.InRange;
import dev.gainsay.constraint.Matches;
import dev.gainsay.constraint.Size;
import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Pin;
import dev.gainsay.junit.Property;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;

/** The snippets of docs/properties.md. */
class PropertiesTest {
    static class Failing {
        @Property
        void findsEveryDuplicate(@ForAll List<Integer> list) {
            assertEquals(Duplicates.byEveryPair(list), Duplicates.byNeighbours(list));
        }

        @Property(guided = true, tries = 100_000)
        void nobodyIsAdmin(@ForAll String login) {
            assertFalse(login.startsWith("admin:") && login.length() > 10);
        }
    }

    private static String report(String property, Class<?> parameter) {
        return EngineTestKit.engine("junit-jupiter")
                .selectors(DiscoverySelectors.selectMethod(Failing.class, property, parameter))
                .configurationParameter("gainsay.store", "off")
                .configurationParameter("gainsay.seed", "1")
                .execute()
                .testEvents()
                .failed()
                .stream()
                .flatMap(event -> event.getRequiredPayload(TestExecutionResult.class).getThrowable().stream())
                .findFirst()
                .orElseThrow()
                .getMessage();
    }

    @Test
    void aFailureIsShrunk() {
        assertThat(report("findsEveryDuplicate", List.class))
                .contains("list = new ArrayList<>(Arrays.asList(0, 1, 0))");
    }

    @Test
    void guidanceFindsThePrefix() {
        assertThat(report("nobodyIsAdmin", String.class)).contains("login = \"admin:aaaaa\"");
    }

    record Line(
            @Matches("[A-Z]{3}-\\d{4}") String sku,
            @InRange(min = 1, max = 99) int quantity,
            @Between(min = "0.01", max = "500", places = 2) BigDecimal price) {}

    @Property
    void anOrderCostsSomething(@ForAll @Size(min = 1, max = 20) List<Line> lines) {
        BigDecimal total = BigDecimal.ZERO;
        for (Line line : lines) {
            total = total.add(line.price().multiply(BigDecimal.valueOf(line.quantity())));
        }
        assertTrue(total.signum() > 0);
    }

    @Property
    void addingCommutes(@ForAll("coins") Coin a, @ForAll("coins") Coin b) {
        assertEquals(a.add(b), b.add(a));
    }

    static Gen<Coin> coins() {
        return Gens.ints(0, Coin.MAX).map(Coin::new);
    }

    @Provides
    static Gen<Coin> anyCoin() {
        return Gens.ints(0, Coin.MAX).map(Coin::new);
    }

    @Property
    void registeredCoinsAreInRange(@ForAll Optional<Coin> coin) {
        coin.ifPresent(each -> assertThat(each.value()).isBetween(0, Coin.MAX));
    }

    static Gen<Line> bulkLines() {
        return Gens.of(Line.class, Map.of("quantity", Gens.ints(100, 999)));
    }

    record Page<T>(List<T> items, int total) {}

    @Provides
    static <T> Gen<Page<T>> pages(Gen<T> items) {
        return Gens.lists(items).map(list -> new Page<>(list, list.size()));
    }

    @Property(tries = 100)
    void givenFieldsAndGenericGeneratorsServe(@ForAll("bulkLines") Line line, @ForAll Page<Coin> page) {
        assertThat(line.quantity()).isBetween(100, 999);
        assertThat(page.items()).hasSize(page.total());
    }

    record Stay(int from, int to, String room) {}

    static Gen<Stay> stays() {
        return Gens.from(source -> {
            int from = source.draw(Gens.ints(1, 365));
            int to = source.draw(Gens.ints(from, 365));
            return new Stay(
                    from,
                    to,
                    source.draw(Gens.among(List.of("single", "double")).orNull()));
        });
    }

    @Test
    void staysAreValid() {
        stays().printSamples();
        Laws.valid(stays(), stay -> stay.from() <= stay.to()).check();
        assertThat(stays().samples(100, 1)).anyMatch(stay -> stay.from() == stay.to());
    }

    @Property
    void aSortedListHoldsEachOfItsElements(@ForAll List<Integer> list, Trial trial) {
        trial.assume(!list.isEmpty());
        int element = list.get(trial.draw("index", Gens.ints(0, list.size() - 1)));
        Collections.sort(list);
        assertTrue(Collections.binarySearch(list, element) >= 0);
    }

    @Pin("aSortedListHoldsEachOfItsElements")
    static List<?> aRepeatedElement() {
        return Arrays.asList(new ArrayList<>(Arrays.asList(0, 1, 0)), 2);
    }

    @Test
    void withoutTheAnnotation() {
        Gainsay.forAll(Gens.longs(), n -> assertEquals(n, Long.parseLong(Long.toString(n))))
                .tries(10_000)
                .check();
    }

    @Test
    void aSmallDomainIsExhausted() {
        Result result = Gainsay.forAll(Gens.of(DayOfWeek.class), day -> assertEquals(day, day.plus(7)))
                .run();
        assertEquals(Evidence.EXHAUSTED, result.evidence());
    }

    @Test
    void laws() {
        Laws.roundTrip(Gens.strings(), text -> URLEncoder.encode(text, UTF_8), text -> URLDecoder.decode(text, UTF_8))
                .check();
        Laws.equalsAndHashCode(Gens.of(Line.class)).check();
        Laws.comparator(Gens.of(Line.class), Comparator.comparing(Line::price)).check();
    }

    @Test
    void gainsayBringsNoLibraryThatCouldClash() {
        assertThat(List.of("org/objectweb/asm/ClassReader.class", "net/bytebuddy/agent/ByteBuddyAgent.class"))
                .allMatch(name -> ClassLoader.getSystemResource(name) == null);
    }
}
