package dev.gainsay.diff.internal.cost;

import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.result.Ending;
import dev.gainsay.diff.internal.result.Example;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Proof;
import dev.gainsay.diff.internal.result.Verdict;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of comparing one method's cost.
 *
 * @param text how the growth is worse if there are samples, and otherwise a note or empty
 */
record Weight(String text, List<Sample> samples) implements Serializable {
    static final Weight ALIKE = note("");

    /** One input, and the steps that each side takes for it. */
    record Sample(int size, String code, String brief, long old, long next) implements Serializable {
        Example example(@Nullable String inPackage) {
            return new Example(code, brief, inPackage, ending(old), ending(next), false, null);
        }

        private Ending ending(long steps) {
            return Ending.of(Ending.Kind.RETURNS, String.format(Locale.ROOT, "in %,d steps at size %,d", steps, size));
        }
    }

    static Weight note(String text) {
        return new Weight(text, List.of());
    }

    static Weight unknown(String why) {
        return note("its cost was not compared: " + why);
    }

    /** No finding unless its examples run as they are printed. */
    Weight confirmed(Confirmer confirmer, @Nullable String inPackage) {
        return samples.stream().allMatch(sample -> confirmer.returns(sample.code(), inPackage))
                ? this
                : note(text + ", but the example did not replay");
    }

    MethodResult amend(MethodResult result, @Nullable String inPackage) {
        boolean slower = !samples.isEmpty();
        return text.isEmpty()
                ? result
                : new MethodResult(
                        result.method(),
                        slower ? Verdict.SLOWER : result.verdict(),
                        result.effort(),
                        samples.stream()
                                .map(sample -> sample.example(inPackage))
                                .toList(),
                        slower ? text : result.reason(),
                        slower
                                ? result.notes()
                                : Stream.concat(result.notes().stream(), Stream.of(text))
                                        .toList(),
                        result.signature(),
                        result.accepted(),
                        slower ? Proof.NONE : result.proof());
    }
}
