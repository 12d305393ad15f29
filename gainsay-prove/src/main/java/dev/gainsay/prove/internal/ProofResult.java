package dev.gainsay.prove.internal;

import dev.gainsay.prove.internal.run.Assumption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What came of an attempt at a proof. */
public sealed interface ProofResult {
    /**
     * No input can show the code wrong.
     *
     * @param ends whether the method was also shown to end; for two methods, to end on the same inputs
     */
    record Proved(Set<Assumption> assumptions, boolean ends) implements ProofResult {
        /** What it rests on, in words. */
        public List<String> conditions() {
            return Stream.concat(
                            assumptions.stream().map(Assumption::text),
                            ends ? Stream.empty() : Stream.of("it ends, which was not shown"))
                    .toList();
        }
    }

    /** Every input is out of scope. */
    record Vacuous() implements ProofResult {}

    /**
     * Nothing is proved.
     *
     * @param leads arguments that may show the code wrong, as {@link Inputs#read} gives them; only a real run can say
     */
    record Open(String reason, List<List<@Nullable Object>> leads) implements ProofResult {
        Open(String reason) {
            this(reason, List.of());
        }
    }
}
