package dev.gainsay.internal.derive;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One way to build a type.
 *
 * @param inputs the shapes that it needs
 * @param assemble makes the plan from theirs, which it may ask for only once values are read: types recurse
 */
public record Recipe(List<Shape> inputs, Function<Supplier<List<Plan<?>>>, Plan<?>> assemble) {
    /** A value of another shape, as it is. */
    public static Recipe as(Shape shape) {
        return new Recipe(
                List.of(shape), inputs -> new Deferred<>(() -> inputs.get().get(0)));
    }
}
