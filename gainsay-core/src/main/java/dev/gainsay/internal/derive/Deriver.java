package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Weights;
import java.lang.reflect.Member;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives each type once into a plan. */
public final class Deriver {
    /** How many shapes {@link #complete} derives at most: {@code Nest<T>} may hold a {@code Nest<List<T>>}. */
    private static final int MAX_AHEAD = 1000;

    private final Catalog catalog;
    private final Map<Shape, Set<Shape>> needs = new HashMap<>();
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
    public synchronized Plan<?> plan(Shape shape) {
        Plan<?> plan = adapted.get(shape);
        if (plan == null) {
            plan = catalog.adapt(shape, plain(shape), this);
            adapted.put(shape, plan);
        }
        return plan;
    }

    /** Derives a shape and its parts now, so that one that cannot be built is found before any value is, and returns them. */
    public synchronized Set<Shape> complete(Shape shape) {
        Set<Shape> seen = new LinkedHashSet<>(Set.of(shape));
        Deque<Shape> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty() && seen.size() < MAX_AHEAD) {
            Shape next = waiting.remove();
            plan(next);
            needsOf(next).addAll(catalog.laterInputs(next));
            needsOf(next).stream().filter(seen::add).forEach(waiting::add);
        }
        return seen;
    }

    private Set<Shape> needsOf(Shape shape) {
        return needs.computeIfAbsent(shape, any -> new LinkedHashSet<>());
    }

    /** As {@link #plan}, before the catalog has adapted it. */
    public synchronized Plan<?> plain(Shape shape) {
        Plan<?> plan = plans.get(shape);
        if (plan == null) {
            plan = catalog.refine(shape, derive(shape));
            plans.put(shape, plan);
        }
        return plan;
    }

    public synchronized boolean canDerive(Shape shape) {
        return IntStream.rangeClosed(0, catalog.maxHeight()).anyMatch(height -> isReachable(shape, height));
    }

    private Plan<?> derive(Shape shape) {
        Plan<?> plan = special(shape);
        if (plan == null) {
            plan = Scalars.plan(shape.raw());
        }
        if (plan == null) {
            plan = JdkValues.plan(shape.raw());
        }
        if (plan == null && Containers.isContainer(shape.raw())) {
            plan = Containers.plan(shape, catalog.extent(shape), this);
            needsOf(shape).addAll(shape.arguments());
        }
        return plan != null ? plan : made(shape);
    }

    /** The lowest maker comes first, so that the simplest tape ends however the type recurses. */
    private Plan<?> made(Shape shape) {
        List<Maker> ordered = new ArrayList<>();
        List<Maker> left = new ArrayList<>(makers(shape));
        for (int height = 0; height < catalog.maxHeight() && !left.isEmpty(); height++) {
            int below = height;
            List<Maker> found =
                    left.stream().filter(maker -> isReachable(maker, below)).toList();
            ordered.addAll(found);
            left.removeIf(maker -> isReachable(maker, below));
        }
        if (ordered.isEmpty() || left.stream().anyMatch(maker -> maker.member() == null)) {
            throw new Underivable(culprit(shape, new HashSet<>()));
        }
        ordered.forEach(maker -> needsOf(shape).addAll(maker.inputs()));
        List<Plan<?>> cases = ordered.stream()
                .<Plan<?>>map(maker -> maker.recipe().assemble().apply(() -> inputs(maker)))
                .toList();
        Weights weights = new Weights(ordered.stream()
                .map(Maker::member)
                .mapToDouble(member -> member == null ? 1 : catalog.weight(shape, member))
                .toArray());
        Plan<?> plan = new OneOf<>(Span.label(shape.toString()), cases, weights);
        return catalog.buildsEveryValue(shape.raw()) ? plan : new Partial<>(plan);
    }

    /** A receiver or an enclosing object is never adapted: nothing can be called on a null. */
    private List<Plan<?>> inputs(Maker maker) {
        List<Plan<?>> inputs = new ArrayList<>();
        Member member = maker.member();
        boolean onObject = member != null && (MadeValue.hasReceiver(member) || Members.isInnerConstructor(member));
        for (Shape input : maker.inputs()) {
            inputs.add(inputs.isEmpty() && onObject ? plain(input) : plan(input));
        }
        return List.copyOf(inputs);
    }

    /** The innermost part of a shape that has no maker at all. */
    private Shape culprit(Shape shape, Set<Shape> seen) {
        seen.add(shape);
        return makers(shape).stream()
                .flatMap(maker -> maker.inputs().stream())
                .filter(input -> !seen.contains(input) && !canDerive(input))
                .findFirst()
                .map(input -> culprit(input, seen))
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
                || JdkValues.plan(shape.raw()) != null
                || Containers.isContainer(shape.raw())
                || (height > 0 && makers(shape).stream().anyMatch(maker -> isReachable(maker, height - 1)))
                || (catalog.admitsNull(shape) && holdsItself(shape));
        (reachable ? reachableWithin : unreachableWithin).put(shape, height);
        return reachable;
    }

    private boolean holdsItself(Shape shape) {
        Set<Shape> seen = new HashSet<>();
        Deque<Shape> waiting = new ArrayDeque<>(List.of(shape));
        while (!waiting.isEmpty() && seen.size() < MAX_AHEAD && !seen.contains(shape)) {
            for (Maker maker : makers(waiting.remove())) {
                maker.inputs().stream().filter(seen::add).forEach(waiting::add);
            }
        }
        return seen.contains(shape);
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
                wanted -> Stream.concat(
                                catalog.makers(wanted.raw()).stream()
                                        .flatMap(member -> Maker.of(member, wanted, catalog).stream()),
                                catalog.recipes(wanted).stream().map(recipe -> new Maker(recipe, null)))
                        .toList());
    }
}
