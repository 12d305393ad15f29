package dev.gainsay.diff.internal.schedule;

import dev.gainsay.worker.internal.protocol.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The weights by which methods share the budget. A method's time grows with the product of those that apply to it. */
final class TimeShares {
    /** Changed blocks are left that no input has reached. */
    static final double UNREACHED = 2.5;

    /** It has an example that a reviewer will care about. */
    static final double EXPLAINED = 0.03;

    /** It has a lesser example, or one that waits for its replay. */
    static final double SUSPECTED = 0.3;

    /** After {@link #FAIR_TRY_MILLIS}, not one call could be made. */
    static final double UNCALLED = 0.2;

    static final long FAIR_TRY_MILLIS = 200;

    /** Each worker that it ended divides its weight by this much more. */
    static final double PER_DEATH = 5;

    /** So long without news halves its weight. */
    static final double STALE_MILLIS = 1500;

    /** A worker that does not hold a method's corpus, or shares the method with another, counts so many times the time. */
    static final int COST_OF_MOVING = 3;

    /** The least part of all the time for the entry points through which the project's tests reach a change. */
    static final double CALLED_BY_TESTS = 0.5;

    /** The least part of all the time for the methods that reach the project's own changes, beside a changed dependency. */
    static final double OWN_CHANGES = 2 / 3.0;

    /** All internal methods together get at most so much of what the entry points get. */
    private static final double INTERNAL = 0.5;

    /** The powers by which weight falls with the calls beyond the nearest caller, those up to it, and equally near callers. */
    private static final double FURTHER = 1.6;

    private static final double DEEPER = 0.4;
    private static final double CROWDED = 0.6;

    private TimeShares() {}

    /** By target. Entry points are weighed among themselves, so that no number of nearer internal methods can crowd them out. */
    static Map<Integer, Double> of(List<Target> targets, Predicate<Target> isInternal) {
        Map<Boolean, List<Target>> split = targets.stream().collect(Collectors.partitioningBy(isInternal));
        Map<Integer, Double> weights = byNearness(split.getOrDefault(false, List.of()));
        Map<Integer, Double> internal = byNearness(split.getOrDefault(true, List.of()));
        double scale = weights.isEmpty() ? 1 : Math.min(1, INTERNAL * sum(weights) / sum(internal));
        internal.forEach((id, weight) -> weights.put(id, weight * scale));
        return weights;
    }

    private static double sum(Map<Integer, Double> weights) {
        return weights.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** The methods nearest to a change get most of its share, and forty callers of one helper do not get forty. */
    private static Map<Integer, Double> byNearness(List<Target> targets) {
        Map<Integer, Double> weights = new HashMap<>();
        targets.stream().collect(Collectors.groupingBy(Target::nearest)).forEach((change, callers) -> {
            int least = callers.stream().mapToInt(Target::distance).min().orElseThrow();
            Map<Integer, Long> equallyFar =
                    callers.stream().collect(Collectors.groupingBy(Target::distance, Collectors.counting()));
            for (Target target : callers) {
                double crowd = change >= 0 ? Math.pow(equallyFar.getOrDefault(target.distance(), 1L), CROWDED) : 1;
                weights.put(
                        target.id(),
                        1 / Math.pow(1 + target.distance() - least, FURTHER) / Math.pow(1 + least, DEEPER) / crowd);
            }
        });
        return weights;
    }
}
