package dev.gainsay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Reduction.Answer;
import dev.gainsay.Reduction.Reduced;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReductionTest {
    private static final List<Integer> TWENTY = IntStream.range(0, 20).boxed().toList();

    private static Answer failsIf(boolean condition) {
        return condition ? Answer.FAILS : Answer.PASSES;
    }

    @Test
    void leavesTheElementsThatMatterInTheirOrder() {
        Reduced<String> reduced = Reduction.<String>of(
                        Arrays.asList("a", null, "b", "c", "d"),
                        some -> failsIf(some.contains("c") && some.contains(null)))
                .jobs(2)
                .run();
        assertThat(reduced.elements()).containsExactly(null, "c");
        assertThat(reduced.minimal()).isOne();
        assertThat(reduced.isGlobalMinimum()).isFalse();
    }

    @Test
    void aGreaterDepthRemovesWhatCanOnlyGoTogether() {
        Reduction<Integer> reduction = Reduction.of(
                TWENTY,
                some -> some.size() == 20 || (some.size() == 18 && !some.contains(3) && !some.contains(11))
                        ? Answer.FAILS
                        : Answer.CANNOT_TELL);
        assertThat(reduction.run().elements()).hasSize(20);
        assertThat(reduction.minimal(2).run().elements()).hasSize(18);
    }

    @Test
    void theGlobalMinimumMayLieOutsideWhatWasLeft() {
        Reduction<Integer> reduction =
                Reduction.of(TWENTY, some -> failsIf(some.containsAll(List.of(0, 1, 2)) || some.contains(19)));
        assertThat(reduction.run().elements()).containsExactly(0, 1, 2);
        Reduced<Integer> smallest = reduction.globalMinimum().run();
        assertThat(smallest.elements()).containsExactly(19);
        assertThat(smallest.isGlobalMinimum()).isTrue();
    }

    private record Event(int id) {}

    private static boolean crashes(List<Event> events) {
        return events.containsAll(List.of(new Event(4), new Event(17)));
    }

    @Test
    void findsTheEventsThatCrashTogether() {
        List<Event> events = TWENTY.stream().map(Event::new).toList();
        Reduction.Reduced<Event> reduced = Reduction.of(events, some -> crashes(some) ? Answer.FAILS : Answer.PASSES)
                .minimal(2)
                .jobs(4)
                .run();
        List<Event> culprits = reduced.elements();
        assertThat(culprits).containsExactly(new Event(4), new Event(17));
    }

    @Test
    void aSpentBudgetClaimsNothing() {
        Reduced<Integer> reduced = Reduction.<Integer>of(TWENTY, some -> Answer.FAILS)
                .budget(Duration.ZERO)
                .run();
        assertThat(reduced.elements()).isEqualTo(TWENTY);
        assertThat(reduced.minimal()).isZero();
        assertThat(reduced.runs()).isOne();
    }

    @Test
    void refusesAListThatPassesAndHandsOnWhatTheTestThrows() {
        assertThatIllegalArgumentException().isThrownBy(Reduction.of(TWENTY, some -> Answer.PASSES)::run);
        assertThatThrownBy(Reduction.<Integer>of(TWENTY, some -> failsIf(some.get(0) == 0))
                        .jobs(2)::run)
                .isInstanceOf(IndexOutOfBoundsException.class);
    }
}
