package dev.gainsay.usage;

import static dev.gainsay.Gens.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Body;
import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.Status;
import jakarta.validation.constraints.NotNull;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** What compiles as a property and would test nothing. */
@SuppressWarnings("ReturnValueIgnored")
class SilentPassTest {
    private static boolean isValid(int n) {
        return n != n + 0;
    }

    @Test
    void aBodyThatOnlyAnswersWithABooleanIsRefused() {
        Predicate<Integer> rule = SilentPassTest::isValid;
        List<Body<Integer>> bodies = List.of(
                n -> isValid(n),
                SilentPassTest::isValid,
                rule::test,
                n -> rule.negate().test(n),
                n -> n.equals(1));
        assertThat(bodies)
                .allSatisfy(
                        body -> assertThatThrownBy(
                                        () -> Gainsay.forAll(ints(), body).check())
                                .isInstanceOf(AssertionError.class)
                                .hasMessageMatching(
                                        "The property at SilentPassTest.java:\\d+ ignores what (isValid|test|equals) returns.*"));
        assertThatThrownBy(() ->
                        Gainsay.property(trial -> isValid(trial.draw(ints()))).check())
                .hasMessageContaining("Laws.valid");
    }

    @Test
    void aCommandOrABlockMayDropItsBoolean() {
        Set<Integer> seen = new HashSet<>();
        List<Body<Integer>> bodies = List.of(seen::add, n -> seen.remove(n), n -> {
            isValid(n);
        });
        assertThat(bodies)
                .allMatch(body -> Gainsay.forAll(ints(), body).tries(5).run().status() == Status.PASSED);
    }

    @Test
    void aCheckThatIsDroppedFailsAtOnce() {
        List<Runnable> statements = List.of(
                () -> Gainsay.forAll(ints(), n -> {}),
                () -> Gainsay.property(trial -> {}).tries(5).seed(1),
                () -> Gainsay.forAll(ints(), n -> {}).checkCoverage(10),
                () -> Laws.equalsAndHashCode(Gens.strings()));
        assertThat(statements)
                .allSatisfy(statement -> assertThatThrownBy(statement::run)
                        .isInstanceOf(AssertionError.class)
                        .hasMessageMatching("The Check at SilentPassTest.java:\\d+ is never run: .*"));
    }

    @Test
    void aFailureWhoseResultIsDroppedIsThrown() {
        Check failing = Gainsay.forAll(ints(), n -> assertThat(n).isLessThan(8));
        assertThatThrownBy(() -> {
                    failing.run();
                })
                .hasMessageContaining("the Result of run() is ignored")
                .hasMessageContaining("8");
        assertThat(failing.run().status()).isEqualTo(Status.FAILED);
    }

    public static final class Invoice {
        private final List<Integer> amounts = new ArrayList<>();
        private final List<String> audit = new ArrayList<>();
        public int number;

        public List<Integer> getAmounts() {
            return amounts;
        }

        public List<String> getAudit() {
            return List.copyOf(audit);
        }
    }

    @Test
    void aCollectionThatABeanHandsOutIsFilled() {
        assertThatThrownBy(() -> Gainsay.forAll(Gens.of(Invoice.class), invoice -> {
                            assertThat(invoice.getAudit()).isEmpty();
                            assertThat(invoice.getAmounts()).hasSizeLessThan(2);
                        })
                        .check())
                .hasMessageContaining("invoice.getAmounts().add(0); invoice.getAmounts().add(0);");
    }

    public static final class Ticket {
        @NotNull
        private String code;

        public int seat;

        public String getCode() {
            return code;
        }
    }

    @Test
    void aRequiredFieldThatNothingFillsIsNamed() {
        assertThatThrownBy(() -> Gens.of(Ticket.class).samples(1, 1)).hasMessageContaining("@NotNull on Ticket.code");
    }

    @Test
    void aCopyOfAKeptCheckMayBeDropped() {
        Check check = Gainsay.forAll(ints(), n -> {}).tries(7);
        check.tries(5);
        assertThat(check.run().tries()).isEqualTo(7);
    }
}
