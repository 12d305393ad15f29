package dev.gainsay.internal.cost;

import dev.gainsay.internal.cost.InputFamily.Pattern;
import dev.gainsay.internal.cost.Meter.Usage;
import dev.gainsay.internal.search.HillClimber;
import dev.gainsay.internal.search.SampleDice;
import dev.gainsay.internal.shrink.Shrinker;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Seeks the costliest input of one size: among patterns, the worst of half the size stretched, and random inputs, and then
 * by climbing from the best. Its effort is counted in steps, so the machine's load changes nothing.
 */
public final class WorstCase {
    /** An input, and what it costs. */
    public record Point(int size, Choices choices, List<Span> spans, Usage usage) {}

    /** An input gives way to one that is less simple only if that costs so much more. */
    private static final double MARGIN = 1.05;

    private static final int RANDOM_INPUTS = 6;
    private static final int CLIMBS = 1500;
    private static final long STEPS_TO_CLIMB = 10_000_000;
    private static final long STEPS_PER_CHOICE = 30;

    private final int size;
    private final Function<Tape, @Nullable Usage> trial;
    private final ToLongFunction<Usage> cost;
    private final long seed;
    private final Tape tape = new Tape();
    private @Nullable Point worst;
    private long spent;

    /** The {@code trial} runs an input, and gives null if that is out of scope. */
    public WorstCase(int size, Function<Tape, @Nullable Usage> trial, ToLongFunction<Usage> cost, long seed) {
        this.size = size;
        this.trial = trial;
        this.cost = cost;
        this.seed = seed;
    }

    /** Null if every input was out of scope. */
    public @Nullable Point find(@Nullable Point half) {
        for (Pattern pattern : Pattern.values()) {
            offer(Choices.NONE, new InputFamily(pattern, seed, true).dice(size), MARGIN);
        }
        Point patterned = worst;
        Dice dice = new SampleDice(seed + size);
        for (Choices stretched : half == null ? List.<Choices>of() : stretch(half)) {
            offer(stretched, dice, MARGIN);
        }
        for (int i = 0; i < RANDOM_INPUTS || (worst == null && i < CLIMBS); i++) {
            offer(Choices.NONE, dice, MARGIN);
        }
        if (worst != null && !worst.usage().cut()) {
            climb(worst, dice);
        }
        if (worst != null && !worst.equals(patterned) && !worst.usage().cut()) {
            simplify(worst, dice);
        }
        return worst;
    }

    private @Nullable Usage run(Tape input) {
        Usage usage = trial.apply(input);
        spent += (usage == null ? 0 : usage.steps()) + STEPS_PER_CHOICE * input.size();
        return usage;
    }

    /** An input is run again before it is believed, since a first run may fill a cache. */
    private void offer(Choices choices, Dice dice, double margin) {
        if (worst != null && worst.usage().cut()) {
            return;
        }
        tape.vary(choices, dice);
        if (exceeds(run(tape), margin)) {
            tape.dissect(tape.choices());
            Usage usage = run(tape);
            if (usage != null && exceeds(usage, margin)) {
                worst = new Point(size, tape.choices(), tape.spans(), usage);
            }
        }
    }

    private boolean exceeds(@Nullable Usage usage, double margin) {
        return usage != null
                && (worst == null
                        || usage.cut()
                        || cost.applyAsLong(usage) > margin * (double) cost.applyAsLong(worst.usage()));
    }

    /** Each element of the first sequence twice, the whole of it twice, and one element many times. */
    private static List<Choices> stretch(Point half) {
        List<Span> all = half.spans().stream()
                .filter(span -> span.label() == Span.ELEMENT)
                .toList();
        List<Span> elements = new ArrayList<>();
        for (Span span : all) {
            if (elements.isEmpty()
                    || span.start() == elements.get(elements.size() - 1).end()) {
                elements.add(span);
            }
        }
        if (elements.isEmpty()) {
            return List.of();
        }
        Choices choices = half.choices();
        int start = elements.get(0).start();
        int end = elements.get(elements.size() - 1).end();
        Span middle = elements.get(elements.size() / 2);
        Choices pumped = choices.slice(middle);
        for (int count = 1; count < elements.size(); count *= 2) {
            pumped = pumped.splice(0, 0, pumped);
        }
        return List.of(
                choices.splice(start, end, twice(choices, elements)),
                choices.splice(start, start, choices.slice(start, end)),
                choices.splice(middle.start(), middle.start(), pumped));
    }

    private static Choices twice(Choices choices, List<Span> elements) {
        int half = elements.size() / 2;
        if (half == 0) {
            Choices one = choices.slice(elements.get(0));
            return one.splice(0, 0, one);
        }
        return twice(choices, elements.subList(half, elements.size()))
                .splice(0, 0, twice(choices, elements.subList(0, half)));
    }

    private void climb(Point from, Dice dice) {
        HillClimber climber = new HillClimber(seed + size);
        tape.dissect(from.choices());
        Usage first = run(tape);
        climber.observe(tape, first == null ? 0 : (double) cost.applyAsLong(first));
        Choices highest = from.choices();
        spent = 0;
        for (int i = 0; i < Math.min(CLIMBS, 30L * from.choices().size()) && spent < STEPS_TO_CLIMB; i++) {
            climber.prepare(tape);
            Usage usage = run(tape);
            double score = usage == null ? Double.NaN : (double) cost.applyAsLong(usage);
            highest = score > climber.bestScore() ? tape.choices() : highest;
            climber.learn(tape, score);
        }
        offer(highest, dice, MARGIN);
    }

    private void simplify(Point found, Dice dice) {
        long least = cost.applyAsLong(found.usage());
        spent = 0;
        Choices simplest = Shrinker.shrink(
                input -> {
                    Usage usage = run(input);
                    return usage != null && cost.applyAsLong(usage) >= least
                            ? new Outcome.Failed(this, usage)
                            : Outcome.PASSED;
                },
                found.choices(),
                () -> spent < STEPS_TO_CLIMB / 4);
        offer(simplest, dice, 1 / MARGIN);
    }
}
