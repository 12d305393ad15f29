package dev.gainsay.worker.internal.cost;

import dev.gainsay.internal.cost.AbridgedInput;
import dev.gainsay.internal.cost.GrowthRate;
import dev.gainsay.internal.cost.InputFamily;
import dev.gainsay.internal.cost.Meter;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.listing.ListingWriter;
import dev.gainsay.worker.internal.observe.Difference;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.protocol.CostResult;
import dev.gainsay.worker.internal.protocol.CostResult.Sample;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.run.RunRequest;
import dev.gainsay.worker.internal.run.RunResult;
import dev.gainsay.worker.internal.run.SideRunner;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.trial.WorkerState.MethodRunners;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compares one method's cost. It tries many families of inputs at two small sizes, and follows those in which the new side
 * falls furthest behind up to large ones. Both sides get the same inputs, and must answer them alike.
 *
 * <p>Only a worse worst case is a finding: a merge sort is not slower than an insertion sort for being so on sorted input.
 */
final class CostComparison {
    private static final int LARGEST = 1024;
    private static final int SMALL = 16;
    private static final int LARGER = 64;
    private static final int ROUNDS = 12;
    private static final int FOLLOWED = 3;
    private static final long MOST_STEPS = 10_000_000;

    /** The probes count in a way of their own, and are not to end a call before the meter does. */
    private static final long MOST_PROBES = 4 * MOST_STEPS;

    /** How much the new side's steps over the old side's must rise from an eighth of the size, and what they must reach. */
    private static final double LEAST_RISE = 1.25;

    private static final double LEAST_RATIO = 1.5;
    private static final double NOTED_RATIO = 2;
    private static final long NOTED_STEPS = 1000;

    private record Point(int size, Scenario scenario, long old, long next) {
        double ratio() {
            return (double) next / (double) Math.max(1, old);
        }
    }

    /** A family with its largest point so far. */
    private record Lead(InputFamily family, Point point, double promise) {}

    private final MethodRunners runners;
    private final long seed;
    private final long end;

    /** No new family is looked at after {@code end}, which is in {@link System#nanoTime}. */
    CostComparison(MethodRunners runners, Meter meter, long seed, long end) {
        this.runners = runners;
        this.seed = seed;
        this.end = end;
        runners.sides().forEach(side -> side.count(meter, MOST_STEPS));
    }

    CostResult weigh() {
        List<Lead> leads = new ArrayList<>();
        Set<Choices> seen = new HashSet<>();
        boolean grows = false;
        for (int round = 0; round < ROUNDS && (round == 0 || System.nanoTime() - end < 0); round++) {
            for (InputFamily.Pattern pattern : InputFamily.Pattern.values()) {
                InputFamily family = new InputFamily(
                        pattern, Chance.mix(seed + round) + pattern.name().hashCode(), false);
                Choices choices = choices(family, SMALL);
                if (seen.add(choices) && !choices.equals(choices(family, LARGER))) {
                    grows = true;
                    Point small = measure(family, SMALL, 2);
                    Point larger = small == null ? null : measure(family, LARGER, 2);
                    if (small != null) {
                        // A side that cannot finish the larger size may have exploded.
                        Point last = larger == null ? small : larger;
                        leads.add(new Lead(family, last, last.ratio() * last.ratio() / small.ratio()));
                    }
                }
            }
        }
        if (leads.isEmpty()) {
            return grows
                    ? CostResult.unknown("no large input was found for which both sides return, and alike")
                    : CostResult.ALIKE;
        }
        return follow(leads);
    }

    private CostResult follow(List<Lead> leads) {
        Lead oldWorst = Collections.max(
                leads, Comparator.comparingLong(lead -> lead.point().old()));
        Lead newWorst = Collections.max(
                leads, Comparator.comparingLong(lead -> lead.point().next()));
        leads.sort(Comparator.comparingDouble(lead -> -lead.promise()));
        Set<Lead> followed = new LinkedHashSet<>(List.of(newWorst));
        followed.addAll(leads.subList(0, Math.min(leads.size(), FOLLOWED)));
        CostResult weight = CostResult.ALIKE;
        for (Lead lead : followed) {
            List<Point> points = series(lead.family(), 1);
            boolean costlier = lead.equals(newWorst)
                    && lead.point().next() > oldWorst.point().old()
                    && isCostlier(points);
            if (!costlier && !isSlower(points)) {
                continue;
            }
            points = series(lead.family(), 2);
            if (isSlower(points)) {
                String growth =
                        "its steps grow as " + rate(points, true) + ", where they grew as " + rate(points, false);
                List<Point> before = lead.equals(oldWorst) ? points : series(oldWorst.family(), 2);
                if (before.size() == GrowthRate.SIZES && rate(points, true).compareTo(rate(before, false)) > 0) {
                    return new CostResult(
                            growth, List.of(sample(points.get(0)), sample(points.get(GrowthRate.SIZES - 1))));
                }
                weight = CostResult.note("its worst case grows no faster, but for some inputs " + growth);
            } else if (costlier && isCostlier(points)) {
                Point last = points.get(points.size() - 1);
                weight = CostResult.note(String.format(
                        Locale.ROOT,
                        "it takes %.1f times the steps for an input of size %,d, with no worse growth",
                        last.ratio(),
                        last.size()));
            }
        }
        return weight;
    }

    /** The largest sizes in a row at which the sides could be compared. */
    private List<Point> series(InputFamily family, int runs) {
        List<Point> points = new ArrayList<>();
        for (int size = 2; size <= LARGEST; size *= 2) {
            Point point = measure(family, size, runs);
            if (point != null) {
                points.add(point);
            } else if (size > SMALL) {
                break;
            } else {
                points.clear();
            }
        }
        return points.subList(Math.max(0, points.size() - GrowthRate.SIZES), points.size());
    }

    private static boolean isSlower(List<Point> points) {
        if (points.size() < GrowthRate.SIZES) {
            return false;
        }
        double ratio = points.get(GrowthRate.SIZES - 1).ratio();
        return rate(points, true).compareTo(rate(points, false)) > 0
                && ratio >= LEAST_RATIO
                && ratio >= LEAST_RISE * points.get(0).ratio();
    }

    private static boolean isCostlier(List<Point> points) {
        Point last = points.isEmpty() ? null : points.get(points.size() - 1);
        return last != null && last.ratio() >= NOTED_RATIO && last.next() - last.old() >= NOTED_STEPS;
    }

    private static GrowthRate rate(List<Point> points, boolean ofNew) {
        return GrowthRate.of(
                points.get(GrowthRate.SIZES - 1).size(),
                points.stream().mapToLong(ofNew ? Point::next : Point::old).toArray());
    }

    /** The code makes the call and looks at nothing, as for one that does not finish. */
    private static Sample sample(Point point) {
        Observation call = Observation.of(SideRunner.routeOfResult(point.scenario()), Observation.Kind.UNFINISHED, "");
        Listing listing = new ListingWriter(
                        point.scenario(), new Difference(call, call), call, Observation.Form.OPAQUE, any -> true)
                .listing();
        String brief = listing.brief().lines().map(AbridgedInput::of).collect(Collectors.joining("\n"));
        return new Sample(point.size(), listing.code(), brief, point.old(), point.next());
    }

    private @Nullable Scenario draw(InputFamily family, int size, Tape tape) {
        tape.roll(family.dice(size));
        try {
            return runners.scenarios().draw(tape);
        } catch (Discard | Underivable | LinkageError | TypeNotPresentException unbuildable) {
            return null;
        }
    }

    private Choices choices(InputFamily family, int size) {
        Tape tape = new Tape();
        return draw(family, size, tape) == null ? Choices.NONE : tape.choices();
    }

    /** Of several runs the least counts, since the JDK fills its caches in the first. */
    private @Nullable Point measure(InputFamily family, int size, int runs) {
        Tape tape = new Tape();
        Scenario scenario = draw(family, size, tape);
        if (scenario == null) {
            return null;
        }
        long[] steps = {Long.MAX_VALUE, Long.MAX_VALUE};
        for (int i = 0; i < runs; i++) {
            RunRequest order = new RunRequest(
                    scenario, tape, MOST_PROBES, i == 0 ? RunRequest.Scope.ALL : RunRequest.Scope.CALL, null, null);
            List<List<Observation>> observations = new ArrayList<>();
            for (int side = 0; side < steps.length; side++) {
                RunResult run = runners.sides().get(side).run(order);
                Meter.Usage usage = runners.sides().get(side).usage();
                if (!run.outcome().returned() || usage == null || usage.cut()) {
                    return null;
                }
                steps[side] = Math.min(steps[side], usage.steps());
                observations.add(run.observations());
            }
            if (Difference.between(observations.get(0), observations.get(1), false, any -> false, note -> {}) != null) {
                return null;
            }
        }
        return new Point(size, scenario, steps[0], steps[1]);
    }
}
