package dev.gainsay.internal.store;

import static dev.gainsay.Gens.among;
import static dev.gainsay.Gens.booleans;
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

import dev.gainsay.Check;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.TypeOf;
import dev.gainsay.Virtual;
import dev.gainsay.constraint.Between;
import dev.gainsay.constraint.Chars;
import dev.gainsay.constraint.InRange;
import dev.gainsay.constraint.Matches;
import dev.gainsay.constraint.OrNull;
import dev.gainsay.constraint.Size;
import dev.gainsay.constraint.Unique;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.schedule.Schedules;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.InternalAccess;
import dev.gainsay.internal.trial.Subject;
import dev.gainsay.state.StateMachine;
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
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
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

    static final class Open {
        public boolean b;
        public int a;

        Open() {}

        Open(char c) {}

        void setZ(long z) {}
    }

    static final class Built {
        private Built() {}

        static Builder builder() {
            return new Builder();
        }

        static final class Builder {
            Builder width(int width) {
                return this;
            }

            Builder bold(boolean bold) {
                return this;
            }

            Built build() {
                return new Built();
            }
        }
    }

    static final class Constructed {
        Constructed(int a) {}

        Constructed(boolean a, char b) {}
    }

    static final class Manufactured {
        private Manufactured() {}

        static Manufactured of(short a) {
            return new Manufactured();
        }

        static Manufactured empty() {
            return new Manufactured();
        }
    }

    record Bounded(
            @InRange(min = -2, max = 2) float ratio,
            @InRange(min = 10) BigInteger big,
            @Between(min = "2020-01-01", max = "2020-03-01") LocalDate day,
            @Between(min = "PT1S", max = "PT5M") Duration pause,
            @Size(min = 1, max = 3) String text,
            @Matches("[a-c]{2}") String code) {}

    record Held(
            @Size(max = 2) TreeSet<Byte> sorted,
            @Size(max = 2) Deque<Boolean> deque,
            @Size(max = 2) EnumSet<DayOfWeek> days,
            @Size(max = 2) EnumMap<DayOfWeek, Boolean> open) {}

    static Map<String, Gen<?>> generators() {
        Map<String, Gen<?>> all = new LinkedHashMap<>();
        Gen<Integer> digits = ints(0, 9);
        all.put("booleans", booleans());
        all.put("bytes", Gens.of(Byte.class));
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
        all.put("EnumSet", Gens.of(new TypeOf<EnumSet<DayOfWeek>>() {}));
        all.put("Supplier", Gens.of(new TypeOf<Supplier<Integer>>() {}));
        all.put("any doubles", doubles().map(Double::doubleToLongBits));
        all.put("any floats", Gens.of(Float.class).map(Float::floatToIntBits));
        all.put("from", Gens.from(source -> source.draw(digits) + " " + source.draw(booleans())));
        all.put("virtual index lists", Virtual.indexLists(0, 1000));
        all.put("virtual constant lists", Virtual.constantLists(digits, 0, 1000));
        all.put("virtual computed lists", Virtual.lists(0, 1000, index -> index).map(List::size));
        all.put("virtual streams", Virtual.streams(0, 1000, index -> index).map(Stream::count));
        all.put(
                "Function",
                Gens.of(new TypeOf<Function<Integer, Byte>>() {})
                        .map(f -> List.of(f.apply(7), f.apply(8), f.apply(7))));
        Stream.of(
                        Built.class,
                        Constructed.class,
                        Manufactured.class,
                        Bounded.class,
                        Held.class,
                        Character.class,
                        Number.class,
                        ZoneOffset.class,
                        Shape.class,
                        Narrow.class,
                        Bean.class,
                        Open.class,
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
        Plan<?> plan = InternalAccess.of(gen, Plan.class);
        return JavaPrinter.brief(plan.expression(tape));
    }

    @Test
    void aSequenceOfCommandsStillReadsTheSame() {
        List<String> calls = new ArrayList<>();
        Check machine = StateMachine.of(ints(1, 9), size -> calls, size -> new ArrayList<String>())
                .action("clear", system -> system.add("clear"), model -> {})
                .action("put", ints(0, 9), booleans(), (system, a, b) -> system.add(a + " " + b), (model, a, b) -> {})
                .property();
        Tape tape = new Tape();
        Choices stored = StoredFailure.parse("gainsay failure 1\ni3 b1 p1 i7 b1 b1 p0 b0\n-\nend")
                .choices();
        tape.replay(stored);
        new Attempt(InternalAccess.of(machine, Subject.class), new Schedules(1, 1)).run(tape);

        assertThat(calls).containsExactly("7 true", "clear");
        assertThat(tape.choices()).isEqualTo(stored);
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
