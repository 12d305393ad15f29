package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rules by which types are derived. They decide which choice goes to which field, so a stored failure names its
 * edition and is read by it. A change that makes any type read other choices needs a new edition.
 */
public enum Edition {
    /** Only direct constraints, only the setters of builders and of beans, and none of {@link JdkObjects}. */
    FIRST,
    SECOND;

    /** That of the stored failures in a format, which counts from 1. */
    public static Edition ofFormat(int format) {
        return values()[format - 1];
    }

    public static final Edition LATEST = SECOND;

    /** A search may run on a thread that it starts. Threads that outlive it must go back to the latest edition. */
    private static final InheritableThreadLocal<AtomicReference<Edition>> READING = new InheritableThreadLocal<>();

    /** Runs some work in which every derived generator reads by this edition, whenever it was made. */
    public <T extends @Nullable Object> T during(Supplier<T> work) {
        AtomicReference<Edition> reading = new AtomicReference<>(this);
        READING.set(reading);
        try {
            return work.get();
        } finally {
            reading.set(LATEST);
            READING.remove();
        }
    }

    /** The plan that reads by whichever edition is in force. */
    static Plan<?> either(Plan<?> first, Plan<?> latest) {
        return new Plan<@Nullable Object>() {
            @Override
            @SuppressWarnings("NullAway") // It does not see that this Plan is of a nullable type.
            public @Nullable Object value(Tape tape) {
                return inForce().value(tape);
            }

            @Override
            public Expr expression(Tape tape) {
                return inForce().expression(tape);
            }

            private Plan<?> inForce() {
                AtomicReference<Edition> reading = READING.get();
                return reading != null && reading.get() == FIRST ? first : latest;
            }
        };
    }
}
