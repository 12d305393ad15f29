package dev.gainsay.worker.internal.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.worker.internal.observe.Observer.Reach;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LookBudgetTest {
    private final LookBudget budget = new LookBudget();

    @Test
    void aLookIntoAnEndlessGraphIsPaidForByTenTimesItsTime() {
        budget.charge(new Reach(20_000, true), Duration.ofSeconds(1).toNanos());
        budget.earn(Duration.ofSeconds(9).toNanos());
        assertThat(budget.affordsWholeLook()).isFalse();
        budget.earn(Duration.ofSeconds(1).toNanos());
        assertThat(budget.affordsWholeLook()).isTrue();
    }

    @Test
    void anUrgentLookMayRunUpABoundedDebt() {
        budget.charge(new Reach(20_000, false), 0);
        assertThat(budget.affordsWholeLook()).isFalse();
        assertThat(budget.affordsUrgentLook()).isTrue();
        budget.charge(new Reach(200_000, false), 0);
        assertThat(budget.affordsUrgentLook()).isFalse();
    }

    @Test
    void aSlowCallWithASmallResultAlwaysGetsAWholeLook() {
        budget.charge(new Reach(3, false), Duration.ofSeconds(1).toNanos());
        assertThat(budget.affordsWholeLook()).isTrue();
    }
}
