package dev.gainsay.internal.store;

import static dev.gainsay.Gens.among;
import static dev.gainsay.Gens.booleans;
import static dev.gainsay.Gens.bytes;
import static dev.gainsay.Gens.chars;
import static dev.gainsay.Gens.combine;
import static dev.gainsay.Gens.doubles;
import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.just;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.longs;
import static dev.gainsay.Gens.maps;
import static dev.gainsay.Gens.matching;
import static dev.gainsay.Gens.oneOf;
import static dev.gainsay.Gens.permutations;
import static dev.gainsay.Gens.recursive;
import static dev.gainsay.Gens.sets;
import static dev.gainsay.Gens.shorts;
import static dev.gainsay.Gens.strings;
import static dev.gainsay.Gens.subsets;
import static dev.gainsay.Gens.uniformInts;
import static dev.gainsay.Gens.weighted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.TypeOf;
import dev.gainsay.Virtual;
import dev.gainsay.constraint.Between;
import dev.gainsay.constraint.Chars;
import dev.gainsay.constraint.InRange;
import dev.gainsay.constraint.OrNull;
import dev.gainsay.constraint.Size;
import dev.gainsay.constraint.Unique;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Backed;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * A stored failure must read as the same values in every release. The golden file holds tapes for each built-in
 * generator, with what they print as. Add to it, and never change what it has.
 */
class GoldenTest {
    sealed interface Shape {}

    record Dot() implements Shape {}

    record Group(
            @Size(max = 2) List<Shape> parts,
            Optional<DayOfWeek> day,
            @OrNull Byte level) implements Shape {}

    @SuppressWarnings("ArrayRecordComponent")
    record Narrow(
            @InRange(min = 3, max = 9) long n,
            @Chars("x-z") String text,
            @Between(min = "1", max = "2", places = 2) BigDecimal price,
            @Unique @Size(max = 3) char[] letters) {}

    static final class Bean {
        void setB(int b) {}

        void setA(boolean a) {}
    }

    static Map<String, Gen<?>> generators() {
        Map<String, Gen<?>> all = new LinkedHashMap<>();
        Gen<Integer> digits = ints(0, 9);
        all.put("booleans", booleans());
        all.put("bytes", bytes());
        all.put("shorts", shorts());
        all.put("ints", ints());
        all.put("uniformInts", uniformInts(5, 500));
        all.put("longs", longs());
        all.put("doubles", doubles(-1, 1).map(x -> (int) (x * 1000)));
        all.put("chars", chars('a', 'z'));
        all.put("strings", strings());
        all.put("strings of chars", strings(chars('a', 'z'), 1, 4));
        all.put("matching", matching("(ab|c)+[0-9a-f]\\w?."));
        all.put("lists", lists(digits, 1, 4));
        all.put("sets", sets(digits, 1, 4));
        all.put("maps", maps(digits, booleans(), 1, 3));
        all.put("subsets", subsets(List.of(1, 2, 3, 4)));
        all.put("permutations", permutations(List.of(1, 2, 3, 4)));
        all.put("among", among(List.of("x", "y", "z")).orNull());
        all.put("oneOf", oneOf(just(-1), digits, weighted(Map.entry(1, just(-2)), Map.entry(2, just(-3)))));
        all.put(
                "filter and flatMap",
                digits.filter(n -> n > 0).flatMap(n -> ints(0, n).map(k -> k + "/" + n)));
        all.put(
                "recursive",
                recursive(
                        digits.map(String::valueOf), self -> combine(self, digits, (a, b) -> "(" + a + " " + b + ")")));
        all.put("virtual lists", Virtual.sortedLists(0, 1000));
        all.put("virtual texts", Virtual.texts(chars('a', 'c'), 0, 1000));
        all.put("Supplier", Gens.of(new TypeOf<Supplier<Integer>>() {}));
        Stream.of(
                        Shape.class,
                        Narrow.class,
                        Bean.class,
                        Object.class,
                        BigInteger.class,
                        BigDecimal.class,
                        UUID.class,
                        Locale.class,
                        java.util.Currency.class,
                        Charset.class,
                        OptionalInt.class,
                        LocalDate.class,
                        LocalTime.class,
                        LocalDateTime.class,
                        Instant.class,
                        java.time.Year.class,
                        YearMonth.class,
                        MonthDay.class,
                        OffsetTime.class,
                        OffsetDateTime.class,
                        ZonedDateTime.class,
                        ZoneId.class,
                        Duration.class,
                        java.time.Period.class)
                .forEach(type -> all.put(type.getSimpleName(), Gens.of(type)));
        return all;
    }

    static String printed(Gen<?> gen, Tape tape) {
        Plan<?> plan = Backed.of(gen, Plan.class);
        return JavaPrinter.brief(plan.expression(tape));
    }

    @Test
    void everyStoredTapeStillReadsTheSame() throws IOException {
        Map<String, Gen<?>> generators = generators();
        Set<String> covered = new HashSet<>();
        try (InputStream golden = GoldenTest.class.getResourceAsStream("golden.tsv")) {
            for (String line : new String(golden.readAllBytes(), UTF_8).lines().toList()) {
                String[] cells = line.split("\t", -1);
                StoredFailure stored =
                        StoredFailure.parse("gainsay failure 1\n" + cells[1] + "\n" + cells[2] + "\nend");
                Tape tape = new Tape();
                tape.replay(stored.choices());
                assertThat(printed(generators.get(cells[0]), tape)).as(line).isEqualTo(cells[2]);
                assertThat(tape.choices()).as(line).isEqualTo(stored.choices());
                covered.add(cells[0]);
            }
        }
        assertThat(covered).isEqualTo(generators.keySet());
    }
}
