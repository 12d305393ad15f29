package dev.gainsay.internal.guide;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a solver's arguments into a tape. Plans cannot be run backwards, so each choice in turn is given the value that
 * makes the drawn arguments agree furthest with the wanted ones.
 */
public final class ArgumentsToTape {
    private static final int MAX_CHOICES = 400;
    private static final int MAX_ALTERNATIVES = 24;

    /** What stands between the leaves when a value is written out flat. */
    private enum Mark {
        NULL,
        ELEMENT,
        END
    }

    /** An object, by its class and the values of its fields in order; or an enum constant, with its name as only part. */
    public record Instance(String type, List<@Nullable Object> parts) implements java.io.Serializable {}

    private final Function<Tape, List<Expr>> draw;
    private final List<List<Object>> wanted;
    private final Tape tape = new Tape();

    /** Steers {@code draw} towards the wanted {@code arguments}: boxes, strings, lists for arrays, instances and nulls. */
    public ArgumentsToTape(Function<Tape, List<Expr>> draw, List<@Nullable Object> arguments) {
        this.draw = draw;
        wanted = arguments.stream()
                .map(argument -> flatten(argument, new ArrayList<>()))
                .toList();
    }

    public Choices choices() {
        int[] agreed = agreement(Choices.NONE);
        Choices best = tape.choices();
        for (int i = 0; i < Math.min(best.size(), MAX_CHOICES); i++) {
            Choices prefix = best.slice(0, i + 1);
            for (long value : candidates(prefix, i, agreed)) {
                int[] score = agreement(prefix.with(i, value));
                if (Arrays.compare(score, agreed) > 0) {
                    agreed = score;
                    best = tape.choices();
                }
            }
        }
        return best;
    }

    private long[] candidates(Choices choices, int index, int[] agreed) {
        Kind kind = choices.kind(index);
        if (kind == Kind.BOOLEAN || kind == Kind.PICK) {
            return LongStream.rangeClosed(0, Math.min(choices.max(index), MAX_ALTERNATIVES))
                    .toArray();
        }
        return IntStream.range(0, agreed.length)
                .filter(argument -> agreed[argument] < wanted.get(argument).size())
                .mapToObj(argument -> wanted.get(argument).get(agreed[argument]))
                .filter(leaf -> kind == Kind.FLOAT ? leaf instanceof Double : leaf instanceof Long)
                .mapToLong(leaf -> leaf instanceof Double real ? Double.doubleToLongBits(real) : (Long) leaf)
                .toArray();
    }

    /** For each argument, how many of its leaves are as wanted before one is not. */
    private int[] agreement(Choices choices) {
        tape.replay(choices);
        int[] agreed = new int[wanted.size()];
        try {
            List<Expr> drawn = draw.apply(tape);
            for (int i = 0; i < agreed.length; i++) {
                int mismatch = Arrays.mismatch(
                        flatten(drawn.get(i), new ArrayList<>()).toArray(),
                        wanted.get(i).toArray());
                agreed[i] = mismatch < 0 ? wanted.get(i).size() : mismatch;
            }
        } catch (Discard unbuildable) {
            Arrays.fill(agreed, 0);
        }
        return agreed;
    }

    /** The {@code value} is a solver's or an expression. */
    private static List<Object> flatten(@Nullable Object value, List<Object> leaves) {
        if (value instanceof Expr expression) {
            return flatten(contents(expression), leaves);
        } else if (value instanceof Instance instance) {
            instance.parts().forEach(part -> flatten(part, leaves));
        } else if (value instanceof String text) {
            flatten(text.codePoints().boxed().toList(), leaves);
        } else if (value instanceof List<?> elements) {
            for (Object element : elements) {
                leaves.add(Mark.ELEMENT);
                flatten(element, leaves);
            }
            leaves.add(Mark.END);
        } else if (value instanceof Double || value instanceof Float) {
            leaves.add(((Number) value).doubleValue());
        } else if (value instanceof Number number) {
            leaves.add(number.longValue());
        } else {
            leaves.add(
                    value instanceof Character character
                            ? (Object) (long) character
                            : value == null ? Mark.NULL : value);
        }
        return leaves;
    }

    /** An object is taken to hold the arguments that it was made of, as a record does. */
    private static @Nullable Object contents(Expr expression) {
        if (expression instanceof Expr.Literal literal) {
            return literal.value();
        } else if (expression instanceof Expr.Local local) {
            return local.initial();
        } else if (expression instanceof Expr.Cast cast) {
            return cast.value();
        } else if (expression instanceof Expr.ArrayOf array) {
            return array.elements();
        } else if (expression instanceof Expr.Call call) {
            return new Instance("", new ArrayList<>(call.arguments()));
        }
        return expression instanceof Expr.Read read ? read.field().getName() : "";
    }
}
