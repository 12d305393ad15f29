package com.acme;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.check.Asserts;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The budgets are for a slow machine: a check ends as soon as everything is settled. */
class AssertsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(6);

    @Test
    void searchKeepsItsInvariant() {
        Asserts.check(Search.class, PATIENCE);
    }

    @Test
    void bitsAgreeWithTheirDefinitionAndExample() {
        Asserts.check(Bits.class, PATIENCE);
    }

    @Test
    void arithmeticFailsForTwoValues() {
        assertThatThrownBy(() -> Asserts.check(Arithmetic.class, PATIENCE))
                .hasMessageContaining("Arithmetic.magnitude(Integer.MIN_VALUE)")
                .hasMessageContaining("Arithmetic.hash(-1033175372)")
                .hasMessageContaining("AssertionError: that hash is reserved")
                .hasMessageNotContaining("twice");
    }
}
