package dev.gainsay;

import dev.gainsay.internal.cost.GrowthRate;
import dev.gainsay.internal.cost.Meter;
import dev.gainsay.internal.cost.Meter.Usage;
import dev.gainsay.internal.cost.WorstCase;
import dev.gainsay.internal.cost.WorstCase.Point;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.schedule.Schedules;
import dev.gainsay.internal.search.PhasedSearch;
import dev.gainsay.internal.search.Settings;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.Drawn;
import dev.gainsay.internal.trial.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Cost}: the worst case at one size after another. */
final class CostSearch<T extends @Nullable Object> {
    private static final long MOST_STEPS = 50_000_000;

    private final IntFunction<Gen<T>> inputs;
    private final Body<? super T> body;
    private final boolean bytes;
    private final long seed;
    private final Meter meter = ServiceLoader.load(Meter.class, Cost.class.getClassLoader())
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(
                    "Counting steps needs Gainsay's agent: put dev.gainsay:gainsay-junit on the class path."));
    private @Nullable Usage usage;

    CostSearch(IntFunction<Gen<T>> inputs, Body<? super T> body, boolean bytes, long seed) {
        this.inputs = inputs;
        this.body = body;
        this.bytes = bytes;
        this.seed = seed;
    }

    Curve<T> upTo(int largest) {
        List<Point> points = new ArrayList<>();
        meter.open();
        try {
            Point last = null;
            for (int size = 1; size <= largest && (last == null || !last.usage().cut()); size *= 2) {
                Subject subject = subject(size);
                Attempt attempt = attempt(subject);
                last = new WorstCase(
                                size,
                                tape -> measure(attempt, subject, tape),
                                bytes ? Usage::bytes : Usage::steps,
                                seed)
                        .find(last);
                if (last != null) {
                    points.add(last);
                } else if (!points.isEmpty() || 2 * size > largest) {
                    throw new AssertionError("Every input of size " + size
                            + " was discarded. Generate valid inputs directly, or ask for smaller ones with upTo.");
                }
            }
        } finally {
            meter.close();
        }
        if (points.size() < GrowthRate.SIZES) {
            throw new AssertionError("A growth needs four sizes, but only "
                    + points.stream().map(Point::size).toList()
                    + " could be run within 50 million steps. Make the inputs of each size smaller.");
        }
        return new Curve<>(List.copyOf(points), this::input, bytes, seed);
    }

    private Attempt attempt(Subject subject) {
        return new Attempt(subject, new Schedules(seed, 1));
    }

    private Subject subject(int size) {
        Plan<T> plan = PlannedGen.plan(inputs.apply(size));
        return attempt -> {
            T value = attempt.draw(plan, null);
            Throwable thrown = null;
            meter.start(MOST_STEPS);
            try {
                body.accept(value);
            } catch (Throwable e) {
                thrown = e;
            }
            Usage used = meter.stop();
            usage = used;
            if (thrown != null && !used.cut()) {
                throw thrown;
            }
        };
    }

    /** An input for which the code throws is shrunk and reported as in any property. */
    private @Nullable Usage measure(Attempt attempt, Subject subject, Tape tape) {
        Outcome outcome = attempt.run(tape);
        if (outcome instanceof Outcome.Failed failed) {
            Settings settings = new Settings();
            settings.seed = seed;
            settings.tries(1);
            Result result = new Result(
                    new PhasedSearch(settings, subject).run(List.of(tape.choices()), (choices, draws) -> {}));
            throw result.failures().isEmpty()
                    ? new AssertionError("The code threw, but not when it was run again.", (Throwable) failed.detail())
                    : new AssertionError(
                            "Fails for this input: " + result.failures().get(0) + "\n\nTo repeat this: .seed(" + seed
                                    + "L)",
                            result.failures().get(0).cause());
        }
        return outcome instanceof Outcome.Passed ? usage : null;
    }

    private Drawn input(Point point) {
        Tape tape = new Tape();
        tape.replay(point.choices());
        List<Drawn> draws = new ArrayList<>();
        attempt(attempt -> attempt.draw(PlannedGen.plan(inputs.apply(point.size())), null))
                .tell(tape, null, draws);
        return draws.get(0);
    }
}
