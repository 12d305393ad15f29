package dev.gainsay.internal.trial;

import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.tape.Discard;
import org.jspecify.annotations.Nullable;

/** What one of two definitions did: it returned a value, or threw. */
public record CallResult(@Nullable Object value, @Nullable Throwable thrown) {
    /** What a call without a result returns. */
    public static final Object NOTHING = new Object() {
        @Override
        public String toString() {
            return "normally";
        }
    };

    /** A call that may throw anything. */
    @FunctionalInterface
    public interface Call {
        @Nullable
        Object make() throws Throwable;
    }

    /** A failed assertion, a discard and an exhausted JVM are no answers: they end the try. */
    public static CallResult of(Call call) {
        try {
            return new CallResult(call.make(), null);
        } catch (Discard | Abort | AssertionError | VirtualMachineError | LinkageError e) {
            throw e;
        } catch (Throwable t) {
            if (Attempt.isAssumption(t) && t instanceof RuntimeException assumption) {
                throw assumption;
            }
            return new CallResult(null, t);
        }
    }

    /** Equal values, with arrays compared by content, or exceptions of the same class. */
    public boolean agreesWith(CallResult other) {
        if (thrown != null && other.thrown != null) {
            return thrown.getClass() == other.thrown.getClass();
        }
        return thrown == null && other.thrown == null && Equality.holds(value, other.value);
    }

    /** Fails the try unless {@code actual} agrees with this. Failures of different calls are distinct. The other names say who gave each answer. */
    public void require(CallResult actual, String call, String expectedFrom, String actualFrom) {
        if (!agreesWith(actual)) {
            throw new Contradiction(
                    call + ": " + kind() + " against " + actual.kind(),
                    "The " + expectedFrom + " " + this + ", but the " + actualFrom + " " + actual + ".",
                    actual.thrown != null ? actual.thrown : thrown);
        }
    }

    private String kind() {
        return thrown == null ? "a value" : thrown.getClass().getName();
    }

    @Override
    public String toString() {
        return thrown == null ? "returns " + JavaPrinter.brief(ValueExprs.of(value)) : "throws " + thrown;
    }
}
