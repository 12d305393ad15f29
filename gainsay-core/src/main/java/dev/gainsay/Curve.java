package dev.gainsay;

import dev.gainsay.internal.cost.AbridgedInput;
import dev.gainsay.internal.cost.GrowthRate;
import dev.gainsay.internal.cost.WorstCase.Point;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.trial.Drawn;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The worst input that a {@link Cost} found at each size, and what it costs. */
public final class Curve<T extends @Nullable Object> {
    private static final int LEAST_SHOWN = 4;

    private final List<Point> points;
    private final Function<Point, Drawn> inputs;
    private final boolean bytes;
    private final long seed;

    Curve(List<Point> points, Function<Point, Drawn> inputs, boolean bytes, long seed) {
        this.points = points;
        this.inputs = inputs;
        this.bytes = bytes;
        this.seed = seed;
    }

    /** The slowest growth that the costs at the four largest sizes keep to. */
    public Growth growth() {
        return Growth.valueOf(rate().name());
    }

    /** A run that was cut short shows only that the cost is at least so much. */
    private GrowthRate rate() {
        long[] costs = points.stream().mapToLong(this::cost).toArray();
        Point last = points.get(costs.length - 1);
        GrowthRate rate = GrowthRate.of(last.size(), costs);
        GrowthRate before = last.usage().cut() && costs.length > GrowthRate.SIZES
                ? GrowthRate.of(last.size() / 2, Arrays.copyOf(costs, costs.length - 1))
                : rate;
        return before.compareTo(rate) > 0 ? before : rate;
    }

    private long cost(Point point) {
        return bytes ? point.usage().bytes() : point.usage().steps();
    }

    /** They end early at a size that takes more than 50 million steps. */
    public List<Integer> sizes() {
        return points.stream().map(Point::size).toList();
    }

    public long steps(int size) {
        return at(size).usage().steps();
    }

    public long bytes(int size) {
        return at(size).usage().bytes();
    }

    /** A new copy of the worst input of a size. */
    @SuppressWarnings({"unchecked", "NullAway"}) // It was drawn from a generator of that type.
    public T input(int size) {
        return (T) inputs.apply(at(size)).value();
    }

    private Point at(int size) {
        return points.stream()
                .filter(point -> point.size() == size)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "Size " + size + " was not searched: give one of " + sizes() + "."));
    }

    String against(Growth bound) {
        return report(", but at most " + GrowthRate.valueOf(bound.name()) + " was claimed")
                + "\n\nTo repeat this: .seed(" + seed + "L)";
    }

    private String report(String claim) {
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "The %s grow as %s%s.\n\n%10s %14s %14s   worst input",
                bytes ? "bytes" : "steps",
                rate(),
                claim,
                "size",
                "steps",
                "bytes"));
        for (Point point : points) {
            if (point.size() >= LEAST_SHOWN) {
                String over = point.usage().cut() ? "> " : "";
                text.append(String.format(
                        Locale.ROOT,
                        "\n%,10d %14s %14s   %s",
                        point.size(),
                        over + String.format(Locale.ROOT, "%,d", point.usage().steps()),
                        over + String.format(Locale.ROOT, "%,d", point.usage().bytes()),
                        AbridgedInput.of(new JavaPrinter(JavaPrinter.Style.SHORT)
                                .print(inputs.apply(point).expression()))));
            }
        }
        return text.toString();
    }

    /** The growth, and a table of sizes, costs and inputs. */
    @Override
    public String toString() {
        return report("");
    }
}
