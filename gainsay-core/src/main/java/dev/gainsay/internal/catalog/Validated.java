package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Frames;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Another plan's values that meet the constraints which can only be checked afterwards. It refuses the others. */
record Validated<T extends @Nullable Object>(Plan<T> source, List<Requirement> requirements) implements Plan<T> {
    /** Something that a finished value must meet. */
    interface Requirement {
        /** The constraint that the value breaks, as {@code @Iban on Account.number}, or null. */
        @Nullable
        String brokenBy(Object value) throws ReflectiveOperationException;
    }

    @Override
    public T value(Tape tape) {
        T value = source.value(tape);
        for (Requirement requirement : requirements) {
            String broken = value == null ? null : brokenBy(requirement, value);
            if (broken != null) {
                throw new Discard(broken, true);
            }
        }
        return value;
    }

    /** A validator that throws, as on an overflow in {@code isBalanced}, has not accepted the value. */
    private static @Nullable String brokenBy(Requirement requirement, Object value) {
        try {
            return requirement.brokenBy(value);
        } catch (InvocationTargetException e) {
            List<Throwable> causes = Frames.chain(e);
            Throwable root = causes.get(causes.size() - 1);
            return "the validation of " + value.getClass().getSimpleName() + " throwing "
                    + root.getClass().getSimpleName()
                    + Frames.ofUser(root).stream()
                            .findFirst()
                            .map(frame -> " at " + frame)
                            .orElse("");
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Cannot validate a " + value.getClass().getName(), e);
        }
    }

    @Override
    public Expr expression(Tape tape) {
        return source.expression(tape);
    }
}
