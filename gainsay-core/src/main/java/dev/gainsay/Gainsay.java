package dev.gainsay;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.store.StoredFailure;
import dev.gainsay.internal.trial.CallResult;
import dev.gainsay.internal.trial.PinnedChoices;
import org.jspecify.annotations.Nullable;

/**
 * States properties, for any test framework or none.
 *
 * <pre>{@code
 * Gainsay.forAll(Gens.strings(), text -> assertEquals(text, decode(encode(text)))).check();
 * }</pre>
 */
public final class Gainsay {
    private Gainsay() {}

    /** A property that draws its own inputs. */
    public static Check property(Body<? super Trial> body) {
        CheckOrigin.refusePredicate(body);
        return ConfiguredCheck.of(body, attempt -> body.accept(LiveTrial.of(attempt)));
    }

    /** A property of one generator's values. For a body that answers with a boolean, there is {@link Laws#valid}. */
    public static <T extends @Nullable Object> Check forAll(Gen<T> gen, Body<? super T> body) {
        CheckOrigin.refusePredicate(body);
        Plan<T> plan = PlannedGen.plan(gen);
        return ConfiguredCheck.of(body, attempt -> {
            T value = attempt.draw(plan, null);
            if (attempt.tape().worthRunning()) {
                body.accept(value);
            }
        });
    }

    /**
     * Stands in a pinned input for the value that the draw's generator makes from these choices. A report writes it for a
     * value that no Java describes.
     */
    public static Object choices(String choices) {
        try {
            return new PinnedChoices(StoredFailure.choices(choices));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "\"" + choices + "\" lists no choices: paste them as the report has them.", e);
        }
    }

    /**
     * The property that two definitions return equal values, or throw the same class of exception. Each gets its own
     * copy of the input. Arrays are compared by content.
     */
    public static <T extends @Nullable Object> Check agree(
            Gen<T> gen, Definition<? super T, ?> reference, Definition<? super T, ?> candidate) {
        Plan<T> plan = PlannedGen.plan(gen);
        return ConfiguredCheck.of(candidate, attempt -> {
            T value = attempt.draw(plan, null);
            if (attempt.tape().worthRunning()) {
                T copy = attempt.again(plan);
                attempt.pinResult();
                CallResult.of(() -> reference.apply(value))
                        .require(CallResult.of(() -> candidate.apply(copy)), "agree", "reference", "candidate");
            }
        });
    }
}
