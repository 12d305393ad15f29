package dev.gainsay;

import dev.gainsay.internal.derive.Converted;
import dev.gainsay.internal.derive.SizeRange;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.gen.VirtualList;
import dev.gainsay.internal.gen.VirtualText;
import dev.gainsay.internal.tape.Span;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Huge inputs that take no memory, because each element is computed from its index. They shrink and print without being
 * expanded. The plural names are generators; the singular ones make one value, and are what a report prints.
 */
public final class Virtual {
    private static final int LABEL = Span.label("virtual");

    private Virtual() {}

    /** Lists whose elements are their own indices. */
    public static Gen<List<Integer>> indexLists(int minSize, int maxSize) {
        return sizes(minSize, maxSize).map(Virtual::indexList);
    }

    /** Lists that repeat one value. */
    public static <T extends @Nullable Object> Gen<List<T>> constantLists(
            Gen<? extends T> element, int minSize, int maxSize) {
        return Gens.combine(
                sizes(minSize, maxSize),
                element,
                (size, value) -> new VirtualList<T>(
                        size,
                        index -> value,
                        Expr.Call.of(
                                Members.method(Collections.class, "nCopies", int.class, Object.class),
                                ValueExprs.of(size),
                                ValueExprs.of(value))));
    }

    /** Ascending lists, with and without gaps and repeats. */
    public static Gen<List<Long>> sortedLists(int minSize, int maxSize) {
        Gen<Integer> sizes = sizes(minSize, maxSize);
        return Gens.from(source -> sortedList(
                source.draw(sizes),
                source.draw(Gens.ints()),
                source.draw(Gens.ints(1, 1 << 20)),
                source.draw(Gens.ints(1, 1 << 20))));
    }

    /** Lists whose elements a function computes from the index. */
    public static <T extends @Nullable Object> Gen<List<T>> lists(
            int minSize, int maxSize, IntFunction<? extends T> element) {
        return sizes(minSize, maxSize).map(size -> new VirtualList<T>(size, element, null));
    }

    /** Texts that repeat a few characters. */
    public static Gen<CharSequence> texts(Gen<Character> characters, int minLength, int maxLength) {
        return Gens.combine(sizes(minLength, maxLength), Gens.strings(characters, 1, 16), Virtual::text);
    }

    /** Streams whose elements a function computes from the index. */
    public static <T extends @Nullable Object> Gen<Stream<T>> streams(
            long minSize, long maxSize, LongFunction<? extends T> element) {
        if (minSize < 0) {
            throw new IllegalArgumentException("A stream cannot have " + minSize + " elements.");
        }
        return new PlannedGen<>(
                new Converted<Long, Stream<T>>(
                        PlannedGen.plan(Gens.longs(minSize, maxSize)),
                        size -> LongStream.range(0, size).mapToObj(element),
                        size -> new Expr.Opaque(
                                "a stream of "
                                        + VirtualList.outline(
                                                (Long) Objects.requireNonNull(((Expr.Literal) size).value()), element),
                                Stream.class)),
                LABEL);
    }

    /** {@code [0, 1, 2, …]}. */
    public static List<Integer> indexList(int size) {
        return new VirtualList<>(
                size,
                index -> index,
                Expr.Call.of(Members.method(Virtual.class, "indexList", int.class), ValueExprs.of(size)));
    }

    /** A list that starts at {@code first}, holds each value {@code repeats} times, and then rises by {@code step}. */
    public static List<Long> sortedList(int size, int first, int step, int repeats) {
        if (step < 0 || repeats < 1) {
            throw new IllegalArgumentException(
                    "A sorted list needs a step of 0 or more, and each value at least once.");
        }
        Method maker = Members.method(Virtual.class, "sortedList", int.class, int.class, int.class, int.class);
        return new VirtualList<>(
                size,
                index -> first + (long) step * (index / repeats),
                new Expr.Call(
                        maker,
                        null,
                        Stream.of(size, first, step, repeats)
                                .map(ValueExprs::of)
                                .toList()));
    }

    /** A pattern, repeated up to a length. Only its {@code toString} spells it out. */
    public static CharSequence text(int length, String pattern) {
        return new VirtualText(length, pattern, Members.method(Virtual.class, "text", int.class, String.class));
    }

    private static Gen<Integer> sizes(int min, int max) {
        SizeRange extent = new SizeRange(min, max, false);
        return Gens.ints(extent.min(), extent.max());
    }
}
