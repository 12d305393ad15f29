package dev.gainsay;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.trial.Reply;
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
        return ConfiguredCheck.of(body, attempt -> body.accept(LiveTrial.of(attempt)));
    }

    /** A property of one generator's values. */
    public static <T extends @Nullable Object> Check forAll(Gen<T> gen, Body<? super T> body) {
        Plan<T> plan = PlannedGen.plan(gen);
        return ConfiguredCheck.of(body, attempt -> {
            T value = attempt.draw(plan, null);
            if (attempt.tape().worthRunning()) {
                body.accept(value);
            }
        });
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
                Reply.of(() -> reference.apply(value))
                        .require(Reply.of(() -> candidate.apply(copy)), "agree", "reference", "candidate");
            }
        });
    }
}
