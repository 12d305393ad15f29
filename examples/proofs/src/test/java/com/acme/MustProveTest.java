package com.acme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Trial;
import dev.gainsay.constraint.Between;
import dev.gainsay.constraint.InRange;
import dev.gainsay.constraint.Size;
import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

class MustProveTest {
    record Price(@InRange(min = 0, max = 1_000_000) int cents) {}

    @Property(mustProve = true)
    void anAverageLiesBetween(@ForAll int a, @ForAll int b, Trial trial) {
        trial.assume(a <= b);
        int average = Bits.average(a, b);
        assertTrue(a <= average && average <= b);
    }

    @Property(mustProve = true)
    void aMagnitudeIsPositiveAwayFromTheEdge(@ForAll @InRange(min = -1_000_000_000) int x) {
        assertEquals(Math.max(x, -x), Arithmetic.magnitude(x));
    }

    @Property(mustProve = true)
    void constraintsReachIntoRecordsAndArrays(
            @ForAll Price price,
            @ForAll @Size(min = 1) @InRange(min = 0, max = 99) int[] discounts,
            @ForAll @Between(min = "0", max = "1") double share) {
        assertTrue(price.cents() + discounts[0] >= 0);
        assertTrue(share < 2);
    }

    @Property(mustProve = true)
    void aFilterNeverAddsToAList(@ForAll List<String> words) {
        assertTrue(words.stream().filter(word -> word != null).toList().size() <= words.size());
    }

    /** Surefire does not run a static nested class, so these run only from the test below. */
    static class Unproved {
        @Property(mustProve = true)
        void refuted(@ForAll int id, @ForAll int unused) {
            assertNotEquals(0x5eed1e55, (id ^ id >>> 15) * 0x2c1b3c6d);
        }

        @Property(mustProve = true)
        void beyondTheModel(@ForAll List<Integer> numbers) {
            assertTrue(numbers.toString().startsWith("["));
        }

        @Property(mustProve = true)
        void fromAGeneratorThatCouldMakeAnything(@ForAll("large") int x) {
            assertTrue(x > 0);
        }

        static Gen<Integer> large() {
            return Gens.ints(1, Integer.MAX_VALUE);
        }
    }

    @Test
    void aPropertyWithoutAProofSaysWhatStoppedIt() {
        Map<String, String> messages = EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(Unproved.class))
                .configurationParameter("gainsay.store", "off")
                .execute()
                .testEvents()
                .failed()
                .stream()
                .collect(Collectors.toMap(
                        event -> event.getTestDescriptor().getDisplayName().replaceFirst("\\(.*", ""),
                        event -> event.getRequiredPayload(TestExecutionResult.class)
                                .getThrowable()
                                .orElseThrow()
                                .getMessage()));
        assertThat(messages.get("refuted")).contains("Fails for this input", "unused = 0");
        assertThat(messages.get("beyondTheModel")).contains("must be proved", "#toString");
        assertThat(messages.get("fromAGeneratorThatCouldMakeAnything")).contains("must be proved", "was not proved");
    }
}
