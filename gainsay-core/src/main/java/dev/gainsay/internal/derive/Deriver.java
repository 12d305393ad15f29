package dev.gainsay.internal.derive;

import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Weights;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Derives each type once into a plan. It is for one thread at a time. */
public final class Deriver {
    /** How many makers deep the simplest value of a type may be. */
    private static final int MAX_HEIGHT = 6;

    private final Catalog catalog;
    private final Map<Shape, Plan<?>> plans = new HashMap<>();
    private final Map<Shape, Plan<?>> adapted = new HashMap<>();
    private final Map<Shape, List<Maker>> makers = new HashMap<>();
    private final Map<Shape, Integer> reachableWithin = new HashMap<>();
    private final Map<Shape, Integer> unreachableWithin = new HashMap<>();
    private final Map<Shape, Optional<Plan<?>>> specials = new HashMap<>();

    public Deriver(Catalog catalog) {
        this.catalog = catalog;
    }

    /**
     * The plan for a shape.
     *
     * @throws Underivable if there is no way to build it
     */
    public Plan<?> plan(Shape shape) {
        Plan<?> plan = adapted.get(shape);
        if (plan == null) {
            plan = catalog.adapt(shape, plain(shape), this);
            adapted.put(shape, plan);
        }
        return plan;
    }

    /** As {@link #plan}, before the catalog has adapted it. */
    public Plan<?> plain(Shape shape) {
        Plan<?> plan = plans.get(shape);
        if (plan == null) {
            plan = derive(shape);
            plans.put(shape, plan);
        }
        return plan;
    }

    public boolean canDerive(Shape shape) {
        return IntStream.rangeClosed(0, MAX_HEIGHT).anyMatch(height -> isReachable(shape, height));
    }

    private Plan<?> derive(Shape shape) {
        Plan<?> plan = special(shape);
        if (plan == null) {
            plan = Scalars.plan(shape.raw());
        }
        if (plan == null) {
            plan = Containers.plan(shape, this);
        }
        return plan != null ? plan : made(shape);
    }

    /** The lowest maker comes first, so that the simplest tape ends however the type recurses. */
    private Plan<?> made(Shape shape) {
        List<Maker> ordered = new ArrayList<>();
        Set<Maker> left = new LinkedHashSet<>(makers(shape));
        for (int height = 0; height < MAX_HEIGHT && !left.isEmpty(); height++) {
            int below = height;
            List<Maker> found =
                    left.stream().filter(maker -> isReachable(maker, below)).toList();
            ordered.addAll(found);
            found.forEach(left::remove);
        }
        if (ordered.isEmpty()) {
            throw new Underivable(culprit(shape));
        }
        List<Plan<?>> cases = ordered.stream()
                .<Plan<?>>map(maker -> new Made(maker.member(), () -> inputs(maker)))
                .toList();
        Weights weights = new Weights(ordered.stream()
                .mapToDouble(maker -> catalog.weight(maker.member()))
                .toArray());
        return new OneOf<>(Span.label(shape.toString()), cases, weights);
    }

    /** A receiver is never adapted: nothing can be called on a null. */
    private List<Plan<?>> inputs(Maker maker) {
        List<Plan<?>> inputs = new ArrayList<>();
        for (Shape input : maker.inputs()) {
            inputs.add(inputs.isEmpty() && Made.hasReceiver(maker.member()) ? plain(input) : plan(input));
        }
        return inputs;
    }

    /** The innermost part of a shape that has no maker at all. */
    private Shape culprit(Shape shape) {
        return makers(shape).stream()
                .flatMap(maker -> maker.inputs().stream())
                .filter(input -> !canDerive(input) && makers(input).isEmpty())
                .findFirst()
                .orElse(shape);
    }

    private boolean isReachable(Maker maker, int height) {
        return maker.inputs().stream().allMatch(input -> isReachable(input, height));
    }

    private boolean isReachable(Shape shape, int height) {
        if (height >= reachableWithin.getOrDefault(shape, Integer.MAX_VALUE)) {
            return true;
        } else if (height <= unreachableWithin.getOrDefault(shape, -1)) {
            return false;
        }
        boolean reachable = special(shape) != null
                || Scalars.plan(shape.raw()) != null
                || Containers.isContainer(shape.raw())
                || (height > 0 && makers(shape).stream().anyMatch(maker -> isReachable(maker, height - 1)));
        (reachable ? reachableWithin : unreachableWithin).put(shape, height);
        return reachable;
    }

    private @Nullable Plan<?> special(Shape shape) {
        Optional<Plan<?>> special = specials.get(shape);
        if (special == null) {
            special = Optional.ofNullable(catalog.special(shape, this));
            specials.put(shape, special);
        }
        return special.orElse(null);
    }

    private List<Maker> makers(Shape shape) {
        return makers.computeIfAbsent(
                shape,
                wanted -> catalog.makers(wanted.raw()).stream()
                        .flatMap(member -> Maker.of(member, wanted).stream())
                        .toList());
    }
}
