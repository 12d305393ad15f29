package dev.gainsay;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.catalog.DeclaredShapes;
import dev.gainsay.internal.catalog.PropertyCatalog;
import dev.gainsay.internal.derive.BigNumbers;
import dev.gainsay.internal.derive.Constant;
import dev.gainsay.internal.derive.Containers;
import dev.gainsay.internal.derive.Ints;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Scalar;
import dev.gainsay.internal.derive.Scalars;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.derive.SizeRange;
import dev.gainsay.internal.derive.Times;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.expr.Literals;
import dev.gainsay.internal.gen.FilePlan;
import dev.gainsay.internal.gen.Letters;
import dev.gainsay.internal.gen.Plans;
import dev.gainsay.internal.gen.Text;
import dev.gainsay.internal.regex.Matching;
import dev.gainsay.internal.tape.Weights;
import dev.gainsay.internal.trial.Frames;
import java.lang.reflect.AnnotatedParameterizedType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The generators. Ranges include both ends, and values lean to edges, to small values and to each other. Collections are
 * mutable and iterate in a stable order.
 */
public final class Gens {
    private static final Weights MOSTLY_BRANCHES = new Weights(1, 2);

    private Gens() {}

    private static <T extends @Nullable Object> Gen<T> gen(String kind, Plan<T> plan, Gen<?>... parts) {
        return new PlannedGen<>(plan, PlannedGen.sort(kind, Arrays.asList(parts)));
    }

    private static void requireRange(boolean inhabited, Object min, Object max) {
        if (!inhabited) {
            throw new IllegalArgumentException(
                    "No value lies from " + Literals.of(min) + " to " + Literals.of(max) + ": give min <= max.");
        }
    }

    public static Gen<Boolean> booleans() {
        return gen("booleans", new Scalar<>(boolean.class, tape -> tape.flag(0.5)));
    }

    public static Gen<Short> shorts() {
        return shorts(Short.MIN_VALUE, Short.MAX_VALUE);
    }

    /** The bounds are ints, so that literals need no cast. */
    public static Gen<Short> shorts(int min, int max) {
        requireRange(min <= max, min, max);
        if (min != (short) min || max != (short) max) {
            throw new IllegalArgumentException("A short cannot hold all of " + min + " to " + max + ": use ints.");
        }
        return gen("shorts", new Scalar<>(short.class, tape -> (short) tape.integer(min, max)));
    }

    public static Gen<Integer> ints() {
        return ints(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    public static Gen<Integer> ints(int min, int max) {
        requireRange(min <= max, min, max);
        return gen("ints", Scalars.ints(min, max));
    }

    /** Each value is as likely as any other, in every phase of the search. */
    public static Gen<Integer> uniformInts(int min, int max) {
        requireRange(min <= max, min, max);
        return gen("ints", new Ints(min, max, true));
    }

    public static Gen<Long> longs() {
        return longs(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    public static Gen<Long> longs(long min, long max) {
        requireRange(min <= max, min, max);
        return gen("longs", new Scalar<>(long.class, tape -> tape.integer(min, max)));
    }

    /** Any double: NaN, the infinities, -0.0 and subnormals too. */
    public static Gen<Double> doubles() {
        return gen(
                "doubles",
                new Scalar<>(
                        double.class, tape -> tape.real(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true)));
    }

    /** Never NaN. */
    public static Gen<Double> doubles(double min, double max) {
        requireRange(min <= max && Double.compare(min, max) <= 0, min, max);
        return gen("doubles", new Scalar<>(double.class, tape -> tape.real(min, max, false)));
    }

    /** Decimals of at most so many places, such as prices. */
    public static Gen<BigDecimal> decimals(BigDecimal min, BigDecimal max, int places) {
        if (min.compareTo(max) > 0) {
            throw new IllegalArgumentException("No value lies from " + min + " to " + max + ": give min <= max.");
        } else if (places < 0) {
            throw new IllegalArgumentException("A decimal cannot have " + places + " places: give 0 or more.");
        }
        return gen("decimals", BigNumbers.decimals(min, max, places));
    }

    /** Dates lean to leap days and the ends of months, and shrink towards 1 January 2000. */
    @SuppressWarnings("unchecked") // It is the plan for that class.
    public static Gen<LocalDate> dates(LocalDate min, LocalDate max) {
        return gen("dates", (Plan<LocalDate>)
                Objects.requireNonNull(Times.between(LocalDate.class, min.toString(), max.toString())));
    }

    /** Lone surrogates too, if the range covers them. */
    public static Gen<Character> chars(char min, char max) {
        requireRange(min <= max, min, max);
        return gen("chars", new Letters(min, max, true));
    }

    /** Any well-formed text: it has no lone surrogates, so it survives UTF-8. */
    public static Gen<String> strings() {
        return gen("strings", new Scalar<>(String.class, tape -> tape.text(0, Integer.MAX_VALUE)));
    }

    public static Gen<String> strings(Gen<Character> characters, int minLength, int maxLength) {
        SizeRange length = new SizeRange(minLength, maxLength, false);
        return gen("strings", new Text(PlannedGen.plan(characters), length.min(), length.max()), characters);
    }

    /** Strings that a regular expression matches as a whole. */
    public static Gen<String> matching(String regex) {
        return gen(regex, Matching.plan(Pattern.compile(regex), 0, Integer.MAX_VALUE));
    }

    /** Real files with this content, each in a new folder that is deleted after the try. */
    public static Gen<Path> files(Gen<byte[]> content) {
        return gen("files", FilePlan.of(FilePlan.Entry.FILE, PlannedGen.plan(content)), content);
    }

    /** As {@link #files}, in UTF-8. */
    public static Gen<Path> textFiles(Gen<String> content) {
        return gen("files", FilePlan.of(FilePlan.Entry.FILE, PlannedGen.plan(content)), content);
    }

    /** Real folders of {@linkplain #textFiles text files} and further folders, up to three deep. */
    public static Gen<Path> folders(Gen<String> content) {
        return gen("folders", FilePlan.of(FilePlan.Entry.FOLDER, PlannedGen.plan(content)), content);
    }

    public static <T extends @Nullable Object> Gen<List<T>> lists(Gen<? extends T> element) {
        return lists(element, 0, Integer.MAX_VALUE);
    }

    public static <T extends @Nullable Object> Gen<List<T>> lists(Gen<? extends T> element, int minSize, int maxSize) {
        return gen(
                "lists", Containers.<T>list(PlannedGen.plan(element), new SizeRange(minSize, maxSize, false)), element);
    }

    /** Lists in which no two elements have equal keys: {@code uniqueLists(users, User::id, 0, 20)}. */
    public static <T extends @Nullable Object> Gen<List<T>> uniqueLists(
            Gen<T> element, Function<? super T, ?> key, int minSize, int maxSize) {
        return gen(
                "lists",
                Containers.list(PlannedGen.plan(element), new SizeRange(minSize, maxSize, true), key),
                element);
    }

    public static <T extends @Nullable Object> Gen<Set<T>> sets(Gen<? extends T> element) {
        return sets(element, 0, Integer.MAX_VALUE);
    }

    public static <T extends @Nullable Object> Gen<Set<T>> sets(Gen<? extends T> element, int minSize, int maxSize) {
        return gen("sets", Containers.<T>set(PlannedGen.plan(element), new SizeRange(minSize, maxSize, true)), element);
    }

    public static <K extends @Nullable Object, V extends @Nullable Object> Gen<Map<K, V>> maps(
            Gen<? extends K> key, Gen<? extends V> value) {
        return maps(key, value, 0, Integer.MAX_VALUE);
    }

    @SuppressWarnings("unchecked") // It is filled from those generators.
    public static <K extends @Nullable Object, V extends @Nullable Object> Gen<Map<K, V>> maps(
            Gen<? extends K> key, Gen<? extends V> value, int minSize, int maxSize) {
        Plan<?> map = Containers.map(
                LinkedHashMap.class,
                PlannedGen.plan(key),
                PlannedGen.plan(value),
                new SizeRange(minSize, maxSize, true));
        return gen("maps", (Plan<Map<K, V>>) map, key, value);
    }

    /** Sets of some of the given values. They shrink towards the empty set. */
    public static <T extends @Nullable Object> Gen<Set<T>> subsets(List<? extends T> values) {
        return gen("subsets", Plans.subsets(new ArrayList<T>(values)));
    }

    /** The given values in any order. They shrink towards the given order. */
    public static <T extends @Nullable Object> Gen<List<T>> permutations(List<? extends T> values) {
        return gen("permutations", Plans.permutations(new ArrayList<T>(values)));
    }

    /** Always this very object, so no try should change it. */
    public static <T extends @Nullable Object> Gen<T> just(T value) {
        return gen("just", new Constant<>(value));
    }

    /** One of the given objects, of which the earlier are simpler. */
    public static <T extends @Nullable Object> Gen<T> among(List<? extends T> values) {
        requireSome(values);
        return gen("among", Plans.among(new ArrayList<T>(values)));
    }

    /** A value from one of the generators, of which the earlier are simpler. */
    @SafeVarargs
    public static <T extends @Nullable Object> Gen<T> oneOf(Gen<? extends T>... gens) {
        double[] weights = new double[gens.length];
        Arrays.fill(weights, 1);
        return choice(List.of(gens), weights);
    }

    /** As {@link #oneOf}, with each generator as likely as its weight says: {@code weighted(entry(9, a), entry(1, b))}. */
    @SafeVarargs
    public static <T extends @Nullable Object> Gen<T> weighted(
            Map.Entry<Integer, ? extends Gen<? extends T>>... choices) {
        List<Gen<? extends T>> gens = new ArrayList<>();
        double[] weights = new double[choices.length];
        for (Map.Entry<Integer, ? extends Gen<? extends T>> choice : choices) {
            if (choice.getKey() < 1) {
                throw new IllegalArgumentException(
                        "A weight of " + choice.getKey() + " is never chosen: give at least 1.");
            }
            weights[gens.size()] = choice.getKey();
            gens.add(choice.getValue());
        }
        return choice(gens, weights);
    }

    private static <T extends @Nullable Object> Gen<T> choice(List<Gen<? extends T>> gens, double[] weights) {
        requireSome(gens);
        List<Plan<T>> plans = new ArrayList<>();
        for (Gen<? extends T> gen : gens) {
            plans.add(PlannedGen.plan(gen));
        }
        int sort = PlannedGen.sort("oneOf", gens);
        return new PlannedGen<>(new OneOf<>(sort, plans, new Weights(weights)), sort);
    }

    private static void requireSome(List<?> choices) {
        if (choices.isEmpty()) {
            throw new IllegalArgumentException("There is nothing to choose from: give at least one alternative.");
        }
    }

    /** Values made from two others. For more, use {@link #from}. */
    public static <A extends @Nullable Object, B extends @Nullable Object, T extends @Nullable Object> Gen<T> combine(
            Gen<A> first, Gen<B> second, BiFunction<? super A, ? super B, ? extends T> make) {
        Objects.requireNonNull(first, "A generator is null.");
        Objects.requireNonNull(second, "A generator is null.");
        int label = Plans.labelOf(make);
        return new PlannedGen<>(
                new Scripted<T>(label, source -> make.apply(source.draw(first), source.draw(second))), label);
    }

    /** Values that a function makes from whatever it draws. It must use no other randomness. */
    public static <T extends @Nullable Object> Gen<T> from(Function<? super Source, ? extends T> make) {
        int label = Plans.labelOf(make);
        return new PlannedGen<>(new Scripted<>(label, make), label);
    }

    /** Trees of bounded size. The function is given the finished generator, and returns that of a branch. */
    public static <T extends @Nullable Object> Gen<T> recursive(
            Gen<? extends T> leaf, Function<Gen<T>, ? extends Gen<? extends T>> branch) {
        int label = Plans.labelOf(branch);
        List<Plan<T>> cases = new ArrayList<>(List.of(PlannedGen.<T>plan(leaf)));
        Gen<T> self = new PlannedGen<>(new OneOf<>(label, cases, MOSTLY_BRANCHES), label);
        cases.add(PlannedGen.plan(branch.apply(self)));
        return self;
    }

    /**
     * Values derived from a type.
     *
     * @throws IllegalArgumentException if the type, or a part of it, cannot be built
     */
    public static <T> Gen<T> of(Class<T> type) {
        return derived(Shape.of(type));
    }

    /**
     * As {@link #of(Class)}, with the named fields taken from the given generators, whatever their constraints say:
     * {@code Gens.of(Order.class, Map.of("status", Gens.just(PAID)))}.
     */
    public static <T> Gen<T> of(Class<T> type, Map<String, ? extends Gen<?>> fields) {
        Map<String, Plan<?>> plans = new TreeMap<>();
        fields.forEach((name, gen) -> plans.put(name, PlannedGen.plan(gen)));
        return derived(Shape.of(type), catalog -> catalog.plan(type, plans));
    }

    /** As {@link #of(Class)}, for a generic type. */
    public static <T extends @Nullable Object> Gen<T> of(TypeOf<T> type) {
        if (!(type.getClass().getAnnotatedSuperclass() instanceof AnnotatedParameterizedType named)) {
            throw new IllegalArgumentException("The TypeOf names no type: write new TypeOf<List<String>>() {}.");
        }
        return derived(DeclaredShapes.of(named.getAnnotatedActualTypeArguments()[0]));
    }

    private static <T extends @Nullable Object> Gen<T> derived(Shape shape) {
        return derived(shape, catalog -> catalog.plan(shape));
    }

    @SuppressWarnings("unchecked") // The plan was derived from that type.
    private static <T extends @Nullable Object> Gen<T> derived(Shape shape, Function<PropertyCatalog, Plan<?>> derive) {
        try {
            return gen(shape.toString(), (Plan<T>) derive.apply(PropertyCatalog.of(Frames.callerClass())));
        } catch (Underivable e) {
            throw new IllegalArgumentException(
                    e.getMessage() + (e.type().equals(shape.toString()) ? "" : " for " + shape)
                            + ": register a generator for it with @Provides, or build the value with Gens.from.",
                    e);
        } catch (BadInput e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
