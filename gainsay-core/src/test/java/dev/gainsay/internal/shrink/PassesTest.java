package dev.gainsay.internal.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each pass alone, on the example in its comment. */
class PassesTest {
    private static List<Long> numbers(Tape tape) {
        return list(tape, 0, 100, PassesTest::number);
    }

    private static List<Long> pair(Tape tape) {
        return List.of(number(tape), number(tape));
    }

    private static String text(Tape tape) {
        return tape.text(0, 1000);
    }

    private static List<String> texts(Tape tape) {
        return List.of(text(tape), text(tape));
    }

    private static long number(Tape tape) {
        return tape.integer(-10_000, 10_000);
    }

    private static <T> List<T> list(Tape tape, int min, int max, Function<Tape, T> element) {
        List<T> values = new ArrayList<>();
        tape.open(Span.LIST);
        while (tape.more(values.size(), 0, min, max)) {
            values.add(element.apply(tape));
            tape.close();
        }
        tape.close();
        return values;
    }

    private static String term(Tape tape) {
        tape.open(Span.label("term"));
        int pick = tape.pick(3);
        String term = pick == 0 ? "" + number(tape) : "(" + term(tape) + " +/".charAt(pick) + term(tape) + ")";
        tape.close();
        return term;
    }

    /** Words are choices: T and F booleans, p2 a pick, 'abc a text, 1.5 a float, and otherwise integers. */
    private static Choices tape(String words) {
        Choices all = Choices.NONE;
        for (String word : words.split(" ", -1)) {
            Choices next = switch (word.charAt(0)) {
                case 'T', 'F' -> Choices.of(Kind.BOOLEAN, word.equals("T") ? 1 : 0);
                case 'p' -> Choices.of(Kind.PICK, Long.parseLong(word.substring(1)));
                case '\'' -> Choices.ofText(word.substring(1));
                default ->
                    word.contains(".")
                            ? Choices.of(Kind.FLOAT, Double.doubleToLongBits(Double.parseDouble(word)))
                            : Choices.of(Kind.INTEGER, Long.parseLong(word));
            };
            all = all.splice(all.size(), all.size(), next);
        }
        return all;
    }

    private static <T> String shrunk(Pass pass, Function<Tape, T> reader, String start, Predicate<T> fails) {
        TrialBody body = tape -> fails.test(reader.apply(tape)) ? new Outcome.Failed("wrong", "") : Outcome.PASSED;
        Tape tape = new Tape();
        tape.replay(Shrinker.shrink(body, tape(start), () -> true, List.of(List.of(pass))));
        return reader.apply(tape).toString();
    }

    @Test
    void deletesElements() {
        assertThat(shrunk(
                        new DeleteElements(), PassesTest::numbers, "T 3 T 900 T 5 T 1 F", list -> list.contains(900L)))
                .isEqualTo("[900]");
    }

    @Test
    void deletesBothBrackets() {
        assertThat(shrunk(new DeleteRuns(), PassesTest::text, "'(x)", text -> text.matches("x|\\(x\\)")))
                .isEqualTo("x");
    }

    @Test
    void deletesFromTextsThatHoldEachOther() {
        Predicate<List<String>> holds =
                two -> !two.get(1).isEmpty() && two.get(0).startsWith(two.get(1));
        assertThat(shrunk(new DeleteFromTwins(true), PassesTest::texts, "'xxx 'xxx", holds))
                .isEqualTo("[x, x]");
        assertThat(shrunk(new DeleteFromTwins(true), PassesTest::texts, "'xyb 'xy", holds))
                .isEqualTo("[yb, y]");
    }

    @Test
    void deletesWithTheCount() {
        Function<Tape, List<Long>> counted = tape -> {
            int size = (int) tape.integer(1, 100);
            return list(tape, size, size, PassesTest::number);
        };
        Function<Tape, List<Long>> looped = tape -> LongStream.range(0, tape.integer(1, 100))
                .mapToObj(any -> number(tape))
                .toList();
        assertThat(shrunk(new DeleteCounted(), counted, "3 T 0 T 0 T 900 F", list -> list.contains(900L)))
                .isEqualTo("[900]");
        assertThat(shrunk(new DeleteCounted(), looped, "3 0 0 900", list -> list.contains(900L)))
                .isEqualTo("[900]");
    }

    @Test
    void renumbersPositions() {
        assertThat(shrunk(
                        new DeleteAndRenumber(),
                        PassesTest::numbers,
                        "T 0 T 2 T 1 F",
                        list -> list.size() > 1 && list.get(list.size() - 2) == list.size() - 1))
                .isEqualTo("[1, 0]");
    }

    @Test
    void deletesTurnsOfALoop() {
        Function<Tape, List<Long>> loop = tape -> Stream.generate(() -> tape.flag(0.5))
                .takeWhile(go -> go)
                .map(go -> number(tape))
                .toList();
        assertThat(shrunk(new DeleteChoices(), loop, "T 0 T 7 F", list -> list.contains(7L)))
                .isEqualTo("[7]");
    }

    @Test
    void promotesAndSimplifiesSubtrees() {
        assertThat(shrunk(
                        new PromoteDescendants(),
                        PassesTest::term,
                        "p1 p0 1 p2 p0 2 p0 0",
                        term -> term.contains("/0")))
                .isEqualTo("(2/0)");
        assertThat(shrunk(new SimplifySpans(), PassesTest::term, "p2 p1 p0 3 p0 4 p0 0", term -> term.contains("/0")))
                .isEqualTo("(0/0)");
    }

    @Test
    void picksAnEarlierAlternativeWithTheSimplestContents() {
        assertThat(shrunk(
                        new LowerAlternatives(), PassesTest::term, "p2 p0 0 p0 1", Set.of("(0/1)", "(0+0)")::contains))
                .isEqualTo("(0+0)");
    }

    @Test
    void joinsAndMovesBetweenSequences() {
        assertThat(shrunk(
                        new JoinSequences(),
                        tape -> list(tape, 0, 9, PassesTest::numbers),
                        "T T 0 T 1 F T T 2 F F",
                        lists -> true))
                .isEqualTo("[[0, 1, 2]]");
        assertThat(shrunk(new MoveElements(), PassesTest::texts, "'ab 'c", two -> true))
                .isEqualTo("[, abc]");
    }

    @Test
    void resetsALongTextInFewSteps() {
        AtomicInteger evaluations = new AtomicInteger();
        String start = "'" + "x".repeat(300) + "!" + "y".repeat(300);
        assertThat(shrunk(
                        new ResetValues(),
                        PassesTest::text,
                        start,
                        text -> evaluations.incrementAndGet() > 0 && text.contains("!")))
                .isEqualTo("a".repeat(300) + "!" + "a".repeat(300));
        assertThat(evaluations).hasValueLessThan(30);
    }

    @Test
    void lowersNumbersCharactersAndFloats() {
        Function<Tape, Double> real = tape -> tape.real(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true);
        assertThat(shrunk(new LowerValues(), PassesTest::number, "5000", n -> n >= 8))
                .isEqualTo("8");
        assertThat(shrunk(new LowerValues(), PassesTest::text, "'Q7", text -> text.matches("[A-Z][3-9]")))
                .isEqualTo("A3");
        assertThat(shrunk(new LowerValues(), real, "1.5e300", x -> x > 99.5)).isEqualTo("100.0");
        assertThat(shrunk(new LowerValues(), real, "0.73125", x -> x > 0.25 && x < 1))
                .isEqualTo("0.3");
    }

    @Test
    void lowersNearNumbersTogether() {
        assertThat(shrunk(
                        new LowerTogether(),
                        PassesTest::pair,
                        "5000 5001",
                        two -> two.get(0) >= 10 && two.get(1) == two.get(0) + 1))
                .isEqualTo("[10, 11]");
        assertThat(shrunk(
                        new LowerTogether(),
                        PassesTest::texts,
                        "'x 'x",
                        two -> two.get(0).equals(two.get(1))))
                .isEqualTo("[a, a]");
    }

    @Test
    void reorders() {
        assertThat(shrunk(new SortSiblings(), PassesTest::numbers, "T 1 T 0 F", list -> true))
                .isEqualTo("[0, 1]");
        assertThat(shrunk(
                        new SwapValues(),
                        PassesTest::numbers,
                        "T 1 T 0 T 1 F",
                        list -> list.get(0).equals(list.get(2))))
                .isEqualTo("[0, 1, 0]");
    }

    @Test
    void tradesBetweenNumbers() {
        assertThat(shrunk(new ShiftBetweenNumbers(), PassesTest::pair, "40 61", two -> two.get(0) + two.get(1) == 101))
                .isEqualTo("[0, 101]");
        assertThat(shrunk(new LowerAndRaise(), PassesTest::pair, "10 11", two -> two.get(0) * two.get(1) > 100))
                .isEqualTo("[1, 110]");
    }

    @Test
    void renumbersInOrder() {
        assertThat(shrunk(
                        new RenumberValues(),
                        PassesTest::numbers,
                        "T -3 T -2 T 0 T 70 F",
                        list -> list.equals(list.stream().sorted().distinct().toList())))
                .isEqualTo("[0, 1, 2, 3]");
    }

    @Test
    void renumbersALongSequenceAroundWhatMustStay() {
        String start =
                LongStream.range(0, 40).mapToObj(i -> "T " + (900 + i) + " ").collect(Collectors.joining());
        assertThat(shrunk(
                        new RenumberElements(),
                        PassesTest::numbers,
                        start + "F",
                        list -> Set.copyOf(list).size() == 40 && list.contains(917L)))
                .containsOnlyOnce("917")
                .doesNotContainPattern("9(?!17)\\d\\d");
    }

    @Test
    void shiftsNumbersTogether() {
        assertThat(shrunk(
                        new ShiftTogether(),
                        PassesTest::numbers,
                        "T -5 T 0 T 5 F",
                        list -> list.get(2) - list.get(0) == 10))
                .isEqualTo("[0, 5, 10]");
    }

    @Test
    void mergesNumbers() {
        assertThat(shrunk(
                        new MergeNumbers(),
                        PassesTest::numbers,
                        "T 4000 T -3100 T 57 F",
                        list -> list.stream().mapToLong(n -> n).sum() == 957))
                .isEqualTo("[0, 0, 957]");
    }

    @Test
    void splitsCharacters() {
        assertThat(shrunk(new SplitCharacters(), PassesTest::text, "'\uD83D\uDE00a", text -> text.length() >= 3))
                .isEqualTo("aaa");
    }

    @Test
    void lowersInProportion() {
        assertThat(shrunk(
                        new LowerInProportion(),
                        PassesTest::pair,
                        "1000 3007",
                        pair -> pair.get(1) == 3 * pair.get(0) + 7))
                .isEqualTo("[0, 7]");
    }

    @Test
    void lowersBothCases() {
        assertThat(shrunk(
                        new LowerBothCases(),
                        PassesTest::texts,
                        "'Q 'q",
                        two -> two.get(0).equalsIgnoreCase(two.get(1))
                                && !two.get(0).equals(two.get(1))))
                .isEqualTo("[a, A]");
    }

    @Test
    void lowersInStrides() {
        assertThat(shrunk(new LowerUnevenly(), PassesTest::number, "1237", n -> n > 20 && n % 10 == 7))
                .isEqualTo("27");
    }

    @Test
    void keepsTheCauseAndStopsWhenTold() {
        TrialBody body = tape -> new Outcome.Failed(number(tape) >= 100, "");
        assertThat(Shrinker.shrink(body, tape("5000"), () -> true)).isEqualTo(tape("100"));
        assertThat(Shrinker.shrink(body, tape("5000"), () -> false)).isEqualTo(tape("5000"));
    }
}
