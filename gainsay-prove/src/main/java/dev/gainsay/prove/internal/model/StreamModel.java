package dev.gainsay.prove.internal.model;

import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/**
 * A sequential stream over a collection, as one loop. Each element is pushed through the stages to a <em>sink</em>,
 * which answers null to go on, or else the result with which to stop.
 */
public final class StreamModel {
    /** A new list, or else a walk that has begun: some collections, such as those that copy on write, bind at once. */
    private final Object source;

    /** Puts all the stages in front of a sink. */
    private final UnaryOperator<Function<Object, Object>> stages;

    private final boolean filtered;
    private boolean used;

    StreamModel(Object source) {
        this(source instanceof ListModel ? source : Walk.of(source, Walk.STREAM), sink -> sink, false);
    }

    private StreamModel(Object source, UnaryOperator<Function<Object, Object>> stages, boolean filtered) {
        this.source = source;
        this.stages = stages;
        this.filtered = filtered;
    }

    private void use() {
        Primitives.require(!used, "uses a stream twice");
        used = true;
    }

    private StreamModel then(UnaryOperator<Function<Object, Object>> stage, boolean filters) {
        use();
        UnaryOperator<Function<Object, Object>> earlier = stages;
        return new StreamModel(source, sink -> earlier.apply(stage.apply(sink)), filtered || filters);
    }

    private Object drain(int way, Function<Object, Object> sink) {
        Function<Object, Object> first = stages.apply(sink);
        Iterator<Object> walk = source instanceof Walk begun ? begun.by(way) : Walk.of(source, way);
        while (walk.hasNext()) {
            Object result = first.apply(walk.next());
            if (result != null) {
                return result;
            }
        }
        return null;
    }

    private void feed(Consumer<Object> action) {
        drain(Walk.STREAM, element -> {
            action.accept(element);
            return null;
        });
    }

    public StreamModel filter(Predicate<Object> wanted) {
        Objects.requireNonNull(wanted);
        return then(sink -> element -> wanted.test(element) ? sink.apply(element) : null, true);
    }

    public StreamModel map(Function<Object, Object> mapper) {
        Objects.requireNonNull(mapper);
        return then(sink -> element -> sink.apply(mapper.apply(element)), false);
    }

    public Object mapToInt(ToIntFunction<Object> mapper) {
        Objects.requireNonNull(mapper);
        return new Ints(map(mapper::applyAsInt));
    }

    public Object mapToLong(ToLongFunction<Object> mapper) {
        Objects.requireNonNull(mapper);
        return new Longs(map(mapper::applyAsLong));
    }

    public void forEach(Consumer<Object> action) {
        use();
        Objects.requireNonNull(action);
        feed(action);
    }

    public boolean anyMatch(Predicate<Object> test) {
        Objects.requireNonNull(test);
        use();
        return drain(Walk.STREAM_THAT_MAY_STOP, element -> test.test(element) ? "" : null) != null;
    }

    public boolean noneMatch(Predicate<Object> test) {
        return !anyMatch(test);
    }

    public boolean allMatch(Predicate<Object> test) {
        return !anyMatch(Objects.requireNonNull(test).negate());
    }

    public Object findFirst() {
        use();
        return Optional.ofNullable(drain(Walk.STREAM_THAT_MAY_STOP, Objects::requireNonNull));
    }

    /** Without a filter, the JDK may answer from the size of the source and run no stage. */
    public long count() {
        Primitives.require(filtered, "counts a stream that has no filter");
        Total total = new Total();
        forEach(element -> total.ofLongs++);
        return total.ofLongs;
    }

    public Object reduce(Object identity, BinaryOperator<Object> operator) {
        Objects.requireNonNull(operator);
        Total total = new Total();
        total.ofObjects = identity;
        forEach(element -> total.ofObjects = operator.apply(total.ofObjects, element));
        return total.ofObjects;
    }

    public Object toList() {
        FixedListModel list = new FixedListModel(true);
        forEach(list::append);
        return list;
    }

    public Object collect(CollectorModel collector) {
        use();
        Object container = collector.start.get();
        feed(element -> collector.add.accept(container, element));
        return collector.finish.apply(container);
    }

    private static final class Total {
        int ofInts;
        long ofLongs;
        Object ofObjects;
    }

    /** {@code IntStream}. There is none for doubles, whose sum is compensated and so is not that of a loop. */
    public static final class Ints {
        private final StreamModel boxes;

        Ints(StreamModel boxes) {
            this.boxes = boxes;
        }

        public int sum() {
            Total total = new Total();
            boxes.forEach(element -> total.ofInts += (Integer) element);
            return total.ofInts;
        }
    }

    /** {@code LongStream}. */
    public static final class Longs {
        private final StreamModel boxes;

        Longs(StreamModel boxes) {
            this.boxes = boxes;
        }

        public long sum() {
            Total total = new Total();
            boxes.forEach(element -> total.ofLongs += (Long) element);
            return total.ofLongs;
        }
    }
}
