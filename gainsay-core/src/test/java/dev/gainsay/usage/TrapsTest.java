package dev.gainsay.usage;

import static dev.gainsay.Gens.chars;
import static dev.gainsay.Gens.combine;
import static dev.gainsay.Gens.doubles;
import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.just;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.oneOf;
import static dev.gainsay.Gens.recursive;
import static dev.gainsay.Gens.sets;
import static dev.gainsay.Gens.shorts;
import static dev.gainsay.Gens.strings;
import static dev.gainsay.Gens.uniformInts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Failure;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.Result;
import dev.gainsay.Status;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Faults that other libraries have had. */
class TrapsTest {
    enum Suit {
        CLUBS,
        DIAMONDS,
        HEARTS,
        SPADES
    }

    record Hand(Set<Suit> suits, Map<Suit, Set<Card>> cards, Function<Suit, Integer> worth) {}

    record Card(Suit suit, int rank) {}

    record Node(int value, List<Node> children) {
        int size() {
            return 1 + children.stream().mapToInt(Node::size).sum();
        }
    }

    record Six(int a, long b, String c, List<Integer> d, double e, Optional<Suit> f) {}

    record Wide(Six a, Six b, Six c, Six d, Six e, Six f, Six g, Six h) {}

    @Test
    void shrinkingStaysWithinTheRange() {
        List<Short> seen = new ArrayList<>();
        Result result = Gainsay.forAll(shorts(100, 200), n -> {
                    seen.add(n);
                    assertThat(n).isLessThan((short) 150);
                })
                .tries(50)
                .seed(1)
                .run();
        assertThat(result.counterexample()).containsExactly((short) 150);
        assertThat(seen).allMatch(n -> n >= 100 && n <= 200);
    }

    @Test
    void shrinksToTheExactBoundary() {
        for (int seed = 0; seed < 20; seed++) {
            assertThat(Gainsay.forAll(ints(), n -> assertThat(n).isLessThan(8))
                            .seed(seed)
                            .run()
                            .counterexample())
                    .containsExactly(8);
        }
    }

    @Test
    void reportsAnArrayAsItWasGenerated() {
        Result result = Gainsay.forAll(Gens.of(int[].class), array -> {
                    Arrays.fill(array, 42);
                    assertThat(array.length).isLessThan(2);
                })
                .run();
        assertThat(result.counterexample()).containsExactly(new int[] {0, 0});
        assertThat(result.toString()).contains("new int[] {0, 0}");
    }

    @Test
    void oneSeedGivesTheSameValuesInAnotherJvm() throws Exception {
        assertThat(Jvm.run(Hands.class, "-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=3"))
                .isEqualTo(Hands.digest());
    }

    static class Hands {
        static String digest() {
            StringBuilder all = new StringBuilder();
            Gen<Object> mixed = recursive(
                    Gens.of(Hand.class),
                    self -> oneOf(lists(self), combine(self, ints(), List::of), sets(Gens.of(Suit.class))));
            Gainsay.forAll(mixed, all::append).tries(300).seed(5).check();
            return all.length() + " " + all.toString().hashCode();
        }

        public static void main(String[] args) {
            System.out.print(digest());
        }
    }

    @Test
    void recursionEndsAtABoundedSize() {
        Gen<Integer> bushy = recursive(
                just(1),
                self -> lists(self, 5, 5)
                        .map(sizes -> 1 + sizes.stream().mapToInt(n -> n).sum()));
        for (Gen<Integer> sizes : List.of(Gens.of(Node.class).map(Node::size), bushy, branchFirst())) {
            List<Integer> seen = new ArrayList<>();
            assertThat(Gainsay.forAll(sizes, seen::add).seed(1).run().status()).isEqualTo(Status.PASSED);
            assertThat(Collections.max(seen)).isBetween(20, 1500);
        }
    }

    private static Gen<Integer> branchFirst() {
        return oneOf(Gens.from(source -> 1 + source.draw(branchFirst()) + source.draw(branchFirst())), just(1));
    }

    @Test
    void memoryStaysFlatForATypeWithDozensOfFields() throws Exception {
        assertThat(Jvm.run(ManyTries.class, "-Xmx16m")).isEqualTo("Passed 100,000 tries.");
    }

    static class ManyTries {
        public static void main(String[] args) {
            System.out.print(Gainsay.forAll(Gens.of(Wide.class), any -> {})
                    .tries(100_000)
                    .run());
        }
    }

    @Test
    void aGeneratorThatThrowsWhileShrinkingCostsOnlyThatCandidate() {
        Gen<Integer> fragile = uniformInts(0, 1_000_000).map(n -> Objects.checkIndex(n - 3, Integer.MAX_VALUE) + 3);
        Result result = Gainsay.forAll(fragile, n -> assertThat(n).isLessThan(1000))
                .seed(1)
                .run();
        assertThat(result.failures()).singleElement().extracting(Failure::cause).isInstanceOf(AssertionError.class);
        assertThat(result.counterexample()).containsExactly(1000);
    }

    @Test
    void defaultStringsSurviveUtf8AndLoneSurrogatesAreOptIn() {
        Function<Gen<String>, Status> roundTrip =
                gen -> Laws.roundTrip(gen, text -> text.getBytes(UTF_8), bytes -> new String(bytes, UTF_8))
                        .tries(10_000)
                        .seed(1)
                        .run()
                        .status();
        assertThat(roundTrip.apply(strings())).isEqualTo(Status.PASSED);
        assertThat(roundTrip.apply(strings(Gens.of(Character.class), 0, 20))).isEqualTo(Status.PASSED);
        assertThat(roundTrip.apply(strings(chars('\0', '\uffff'), 0, 20))).isEqualTo(Status.FAILED);
    }

    @Test
    void subnormalsAppear() {
        for (int seed = 0; seed < 10; seed++) {
            assertThat(doubles().samples(1000, seed)).anyMatch(x -> x != 0 && Math.abs(x) < Double.MIN_NORMAL);
            assertThat(Gens.of(Float.class).samples(1000, seed))
                    .anyMatch(x -> x != 0 && Math.abs(x) < Float.MIN_NORMAL);
        }
    }

    @Test
    void bothSidesOfADaylightSavingOverlapAppear() {
        assertThat(Gens.of(ZonedDateTime.class).samples(1000, 1))
                .anyMatch(time -> !time.equals(time.withEarlierOffsetAtOverlap()))
                .anyMatch(time -> !time.equals(time.withLaterOffsetAtOverlap()));
    }
}
