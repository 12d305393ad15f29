package dev.gainsay;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.trial.Contradiction;
import dev.gainsay.internal.trial.Equality;
import java.util.Comparator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Properties that many types should have. */
public final class Laws {
    private Laws() {}

    private static void require(boolean holds, String law) {
        if (!holds) {
            throw new Contradiction(law, law, null);
        }
    }

    /** Every value that a generator makes is valid, the edges among them. */
    public static <T extends @Nullable Object> Check valid(Gen<T> gen, Predicate<? super T> rule) {
        return Gainsay.forAll(gen, value -> require(rule.test(value), "The generator made a value that is not valid."));
    }

    /** Decoding what was encoded gives an equal value. */
    public static <T extends @Nullable Object, E extends @Nullable Object> Check roundTrip(
            Gen<T> gen, Definition<? super T, ? extends E> encode, Definition<? super E, ?> decode) {
        Plan<T> plan = PlannedGen.plan(gen);
        return ConfiguredCheck.of(encode, attempt -> {
            E encoded = encode.apply(attempt.draw(plan, null));
            Object decoded = decode.apply(encoded);
            if (!Equality.holds(attempt.again(plan), decoded)) {
                throw new Contradiction(
                        "round trip",
                        "It is encoded as " + JavaPrinter.brief(ValueExprs.of(encoded)) + " and comes back as "
                                + JavaPrinter.brief(ValueExprs.of(decoded)) + ".",
                        null);
            }
        });
    }

    /** {@code equals} is an equivalence, values that are built alike are equal, and equal values have equal hash codes. */
    @SuppressWarnings({"SelfEquals", "EqualsNull"})
    public static <T> Check equalsAndHashCode(Gen<T> gen) {
        Plan<T> plan = PlannedGen.plan(gen);
        return ConfiguredCheck.of(gen, attempt -> {
            T a = attempt.draw(plan, "a");
            T twin = attempt.again(plan);
            require(a.equals(a), "a does not equal itself.");
            require(!a.equals(null) && !a.equals(new Object()), "a equals null, or an object of another class.");
            require(a.equals(twin), "a does not equal another value that was built in the same way.");
            require(
                    a.hashCode() == twin.hashCode(),
                    "a equals another value that was built in the same way, but their hash codes differ.");
            T b = attempt.draw(plan, "b");
            require(a.equals(b) == b.equals(a), "a.equals(b) and b.equals(a) differ.");
            require(!a.equals(b) || a.hashCode() == b.hashCode(), "a equals b, but their hash codes differ.");
            T c = attempt.draw(plan, "c");
            require(!(a.equals(b) && b.equals(c)) || a.equals(c), "a equals b and b equals c, but a does not equal c.");
        });
    }

    /** A comparator keeps its contract, without which sorting may throw and sorted collections lose elements. */
    public static <T extends @Nullable Object> Check comparator(Gen<T> gen, Comparator<? super T> comparator) {
        return ConfiguredCheck.of(comparator, attempt -> {
            T a = attempt.draw(PlannedGen.plan(gen), "a");
            require(comparator.compare(a, a) == 0, "compare(a, a) is not 0.");
            T b = attempt.draw(PlannedGen.plan(gen), "b");
            int ab = Integer.signum(comparator.compare(a, b));
            require(
                    ab == -Integer.signum(comparator.compare(b, a)),
                    "compare(a, b) and compare(b, a) do not have opposite signs.");
            T c = attempt.draw(PlannedGen.plan(gen), "c");
            int bc = Integer.signum(comparator.compare(b, c));
            require(
                    ab * bc < 0 || Integer.signum(comparator.compare(a, c)) == Integer.signum(ab + bc),
                    "compare(a, c) contradicts compare(a, b) and compare(b, c).");
        });
    }
}
