package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes the input with the highest score so far, a little at a time, and keeps each change that scores no lower. */
public final class HillClimber {
    private static final int MAX_INSERTED = 64;

    private final Dice dice;
    private final Chance chance;
    private Choices best = Choices.NONE;
    private List<Span> elements = List.of();
    private double bestScore = Double.NaN;
    private double bestAside = Double.NaN;

    /** The choice that is being moved along a line, or -1. Its stride doubles on success, and else turns and halves. */
    private int moving = -1;

    /** Elements that were inserted last, or null. While that helps, twice as many are inserted there. */
    private @Nullable Choices inserted;

    private int insertedAt;
    private double stride;
    private int misses;

    public HillClimber(long seed) {
        dice = new SampleDice(seed);
        chance = dice.chance();
    }

    boolean hasTarget() {
        return !Double.isNaN(bestScore);
    }

    public double bestScore() {
        return Double.isNaN(bestScore) || bestAside > bestScore ? bestAside : bestScore;
    }

    /** Learns of a score whose input is not to be climbed from. */
    void noteScore(double score) {
        bestAside = Double.isNaN(bestAside) || score > bestAside ? score : bestAside;
    }

    /** Learns of a try from any phase. A score of NaN is none. */
    public void observe(Tape tape, double score) {
        if (score > bestScore || (!hasTarget() && !Double.isNaN(score))) {
            adopt(tape, score);
            moving = -1;
            inserted = null;
        }
    }

    private void adopt(Tape tape, double score) {
        best = tape.choices();
        bestScore = score;
        elements = tape.spans().stream()
                .filter(span -> span.label() == Span.ELEMENT)
                .toList();
    }

    public void prepare(Tape tape) {
        tape.dissect(best.size() == 0 ? best : moving >= 0 ? stepped() : changed(), dice);
    }

    /** Learns what came of the input that was prepared last. */
    public void learn(Tape tape, double score) {
        boolean better = score > bestScore;
        if (better || (score == bestScore && (tape.size() <= best.size() || chance.oneIn(8)))) {
            adopt(tape, score);
        }
        inserted = better && inserted != null && insertedAt <= best.size() && inserted.size() < MAX_INSERTED
                ? inserted.splice(0, 0, inserted)
                : null;
        misses = better ? 0 : misses + 1;
        stride *= better ? 2 : misses % 2 == 1 ? -1 : 0.25;
        if (moving >= best.size()
                || misses > (elements.isEmpty() ? 40 : 3)
                || (moving >= 0 && best.kind(moving) != Kind.FLOAT && Math.abs(stride) < 0.3)) {
            moving = -1;
        }
    }

    private Choices changed() {
        if (inserted != null) {
            return best.splice(insertedAt, insertedAt, inserted);
        } else if (!elements.isEmpty() && !chance.oneIn(4)) {
            Span element = chance.among(elements);
            Choices other = best.slice(chance.among(elements));
            return switch (chance.below(5)) {
                case 0 -> best.splice(element.start(), element.end(), Choices.NONE);
                case 1 -> best.splice(element.start(), element.end(), other);
                default -> {
                    inserted = chance.oneIn(3) ? Choices.of(Kind.GAP, Span.ELEMENT) : best.slice(element);
                    insertedAt = element.start();
                    yield best.splice(insertedAt, insertedAt, inserted);
                }
            };
        }
        int index = chance.below(best.size());
        for (int i = 0; i < 4 && best.kind(index) == Kind.BOOLEAN && !elements.isEmpty(); i++) {
            index = chance.below(best.size());
        }
        Kind kind = best.kind(index);
        if (kind == Kind.BOOLEAN || kind == Kind.PICK) {
            return best.with(index, chance.between(best.min(index), best.max(index)));
        } else if (chance.oneIn(4)) {
            return best.with(index, chance.oneIn(2) ? best.min(index) : best.max(index));
        }
        moving = index;
        misses = 0;
        double range = Math.min(
                number(best.max(index)) - number(best.min(index)), 4 * Math.abs(number(best.value(index))) + 1024);
        stride = (chance.oneIn(2) ? 1 : -1) * Math.scalb(range, -1 - chance.early(12));
        return stepped();
    }

    private double number(long bits) {
        return best.kind(moving) == Kind.FLOAT ? Double.longBitsToDouble(bits) : (double) bits;
    }

    private Choices stepped() {
        long value = best.value(moving);
        double moved = number(value) + stride;
        if (moved <= number(best.min(moving)) || moved >= number(best.max(moving))) {
            return best.with(moving, stride < 0 ? best.min(moving) : best.max(moving));
        }
        return best.with(
                moving,
                best.kind(moving) == Kind.FLOAT
                        ? Double.doubleToLongBits(moved)
                        : value + (long) Math.copySign(Math.ceil(Math.abs(stride)), stride));
    }
}
