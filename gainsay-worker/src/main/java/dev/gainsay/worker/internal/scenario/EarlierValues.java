package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario holds so far, which its later parts may use again: what was put in is then asked for, and a ticket is
 * made for {@code member.getId()}. Each use is one choice, so that changing it moves no other.
 */
final class EarlierValues {
    private static final int REACH = 12;
    private static final int CALLS_BACK = 4;

    /** For an argument of a call. */
    static final Weights OFTEN = weights(0.18, 0.06);

    /** For a part of another value. */
    static final Weights SELDOM = weights(0.06, 0.06);

    /** For the argument that a stub answers differently. */
    static final Weights MOSTLY = weights(0.5, 0.1);

    /** For a value of the type that an earlier object's id has. */
    private static final Weights IDENTIFYING = weights(0.12, 0.3);

    /** So many of the likeliest picks of a part go to ids, if there are any. */
    private static final int PICKS_OF_IDS = 4;

    private static final Weights ECHOES = new Weights(24, 4, 2, 1, 1);

    /** A value with its full type. */
    record Held(Local local, Shape shape) {}

    /** A method that shows a part of an object, and the type of that part. */
    record Getter(Method method, Shape result, boolean identifies) {}

    private final Function<Shape, List<Getter>> getters;
    private final List<Literal> literals = new ArrayList<>();
    private final List<Held> objects = new ArrayList<>();
    private final Set<Class<?>> idTypes = new HashSet<>();
    private final List<List<Expr>> argumentLists = new ArrayList<>();

    EarlierValues(Function<Shape, List<Getter>> getters) {
        this.getters = getters;
    }

    /** First the value as drawn, then the earlier values, then their parts. The latest of each is the likeliest. */
    private static Weights weights(double values, double parts) {
        double total = IntStream.rangeClosed(1, REACH).mapToDouble(i -> 1.0 / i).sum();
        double[] weights = new double[1 + 2 * REACH];
        weights[0] = 1 - values - parts;
        for (int i = 1; i <= REACH; i++) {
            weights[i] = values / i / total;
            weights[REACH + i] = parts / i / total;
        }
        return new Weights(weights);
    }

    void clear() {
        literals.clear();
        objects.clear();
        idTypes.clear();
        argumentLists.clear();
    }

    void add(Literal literal) {
        if (literal.value() != null && !(literal.value() instanceof Boolean)) {
            literals.add(literal);
        }
    }

    void add(Local local, Shape shape) {
        if (objects.stream().noneMatch(held -> held.local() == local)) {
            objects.add(new Held(local, shape));
            for (Getter getter : getters.apply(shape)) {
                if (getter.identifies()) {
                    idTypes.add(Members.boxed(getter.result().raw()));
                }
            }
        }
    }

    /** The oldest first. */
    List<Held> objects() {
        return objects;
    }

    /** An earlier value or a part of one, to stand in the place of one just drawn; mostly null. */
    @Nullable
    Expr draw(Shape wanted, Weights weights, Tape tape) {
        boolean identifying = idTypes.contains(wanted.raw());
        int pick = tape.pick(identifying && !MOSTLY.equals(weights) ? IDENTIFYING : weights);
        if (pick == 0) {
            return null;
        }
        List<Expr> fitting =
                pick <= REACH ? values(wanted) : parts(wanted, identifying && pick <= REACH + PICKS_OF_IDS);
        return fitting.isEmpty() ? null : fitting.get((pick - 1) % REACH % fitting.size());
    }

    private List<Expr> values(Shape wanted) {
        List<Expr> fitting = new ArrayList<>();
        for (int i = objects.size() - 1; i >= 0 && fitting.size() < REACH / 2; i--) {
            Held held = objects.get(i);
            if (fits(held.shape(), wanted)) {
                fitting.add(held.local());
            }
        }
        for (int i = literals.size() - 1; i >= 0 && fitting.size() < REACH; i--) {
            if (wanted.raw() == Members.boxed(literals.get(i).type()) || wanted.raw() == Object.class) {
                fitting.add(literals.get(i));
            }
        }
        return fitting;
    }

    private List<Expr> parts(Shape wanted, boolean onlyIds) {
        List<Expr> fitting = new ArrayList<>();
        for (int i = objects.size() - 1; i >= 0 && fitting.size() < REACH && wanted.raw() != Object.class; i--) {
            Held held = objects.get(i);
            for (Getter getter : getters.apply(held.shape())) {
                if ((getter.identifies() || !onlyIds) && fits(getter.result(), wanted)) {
                    fitting.add(Call.on(held.local(), getter.method()));
                }
            }
        }
        return fitting;
    }

    /** A raw {@code Comparable} or {@code Class} gets nothing, since its callee expects more than its type says. */
    private static boolean fits(Shape given, Shape wanted) {
        if (wanted.raw().getTypeParameters().length > 0) {
            return given.equals(wanted);
        }
        return wanted.raw().isAssignableFrom(Members.boxed(given.raw()));
    }

    /**
     * Some arguments, sometimes with the literals of an earlier call in their places, or all but one of those. So a key
     * of several parts is asked for as it was put in, or nearly.
     */
    List<Expr> echo(List<Expr> arguments, Tape tape) {
        if (arguments.size() < 2) {
            return arguments;
        }
        int back = tape.pick(ECHOES);
        int own = tape.pick(2 * arguments.size()) - arguments.size();
        List<Expr> echoed = arguments;
        if (back > 0 && !argumentLists.isEmpty()) {
            int count = Math.min(CALLS_BACK, argumentLists.size());
            List<Expr> earlier = argumentLists.get(argumentLists.size() - 1 - (back - 1) % count);
            echoed = IntStream.range(0, arguments.size())
                    .mapToObj(i -> i != own && i < earlier.size() && areAlike(earlier.get(i), arguments.get(i))
                            ? earlier.get(i)
                            : arguments.get(i))
                    .toList();
        }
        argumentLists.add(echoed);
        return echoed;
    }

    private static boolean areAlike(Expr one, Expr other) {
        return one instanceof Literal first
                && other instanceof Literal second
                && first.value() != null
                && second.value() != null
                && first.value().getClass() == second.value().getClass();
    }
}
