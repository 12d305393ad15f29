package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Tape;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes each number or time follow from an earlier one of its sort by a constant, as in {@code b == a + 3600}, whether
 * they are parameters, fields or elements. A decimal may also repeat an earlier one with more places.
 */
final class OffsetDice extends SampleDice implements InputSource {
    /** Offsets that code has without spelling them out, as through {@code TimeUnit}. */
    private static final long[] USUAL = {1, 2, 3, 7, 10, 24, 60, 100, 256, 1000, 1024, 3600, 86_400};

    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.SECONDS, ChronoUnit.SECONDS, ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES);

    /** After so many inputs in a row with no two numbers, there are taken to be none. */
    private static final int PATIENCE = 6;

    private enum Relation {
        PLUS,
        MINUS,
        TIMES,
        REST_TO
    }

    /** The relations for one constant, in the order of its turns. */
    private static final List<Relation> TURNS = List.of(
            Relation.PLUS,
            Relation.MINUS,
            Relation.REST_TO,
            Relation.PLUS,
            Relation.TIMES,
            Relation.MINUS,
            Relation.PLUS);

    private final Chance chance = chance();
    private final RoundRobin<BigDecimal> own;
    private final RoundRobin<BigDecimal> usual;
    private final List<BigDecimal> earlier = new ArrayList<>();
    private @Nullable LocalDateTime earlierMoment;
    private BigDecimal constant = BigDecimal.ONE;
    private Relation relation = Relation.PLUS;
    private int inputs;
    private int barren;

    /** Whether a number follows the one just before it, or any earlier one. */
    private boolean chained;

    OffsetDice(long seed, ConstantsByType mentions) {
        super(seed);
        own = new RoundRobin<>(mentions.numbers(), chance);
        List<BigDecimal> offsets = new ArrayList<>();
        for (long offset : USUAL) {
            offsets.add(BigDecimal.valueOf(offset));
        }
        usual = new RoundRobin<>(offsets, chance);
        typicalSize(2);
    }

    @Override
    public boolean prepare(Tape tape) {
        if (barren == PATIENCE) {
            return false;
        }
        barren++;
        RoundRobin<BigDecimal> offsets = own.isEmpty() || ++inputs % 6 == 0 ? usual : own;
        constant = offsets.next();
        relation = TURNS.get(offsets.earlierUses() % TURNS.size());
        chained = offsets.earlierUses() < 2 || chance.oneIn(2);
        earlier.clear();
        earlierMoment = null;
        tape.roll(this);
        return true;
    }

    @Override
    int length(int min, int max, Tape drawn) {
        return Math.max(min, Math.min(max, chance.oneIn(3) ? 3 + chance.early(6) : 2));
    }

    /** What follows from an earlier number, or null for the first of an input and, lest a filter starve, a late one. */
    private @Nullable BigDecimal follower(BigDecimal by) {
        if (earlier.isEmpty() || earlier.size() > 64) {
            return null;
        }
        barren = 0;
        BigDecimal from = chained ? earlier.get(earlier.size() - 1) : chance.among(earlier);
        return switch (relation) {
            case PLUS -> from.add(by);
            case MINUS -> from.subtract(by);
            case TIMES -> from.multiply(by);
            case REST_TO -> by.subtract(from);
        };
    }

    /** Mostly positive and not tiny, since the relation tends to sit behind a guard such as {@code a >= 50}. */
    private long start(long min, long max, long offset) {
        long low = Math.max(min, Math.min(max, 1));
        long high = Math.max(low, max / 4);
        if (relation == Relation.REST_TO && offset > low && !chance.oneIn(8)) {
            high = Math.min(max, offset);
        } else if (relation == Relation.TIMES) {
            high = Math.max(low, max / Math.max(2, Math.abs(offset)));
        } else if (chance.oneIn(2)) {
            high = Math.max(low, Math.min(max, 100_000));
        }
        return chance.between(low, high);
    }

    @Override
    protected long integer(long min, long max, Tape drawn) {
        long offset = ConstantsByType.asInteger(constant);
        BigDecimal follower = follower(BigDecimal.valueOf(offset));
        long value = follower == null ? 0 : follower.longValue();
        if (follower == null || value < min || value > max) {
            value = chance.oneIn(6) ? super.integer(min, max, drawn) : start(min, max, offset);
        }
        // A count or a flag between two amounts must not break their chain.
        if (Long.compareUnsigned(max - min, Math.abs(offset)) >= 0) {
            earlier.add(BigDecimal.valueOf(value));
        }
        return value;
    }

    @Override
    protected double real(double min, double max, boolean nan, Tape drawn) {
        double value = decimal().doubleValue();
        return Tape.fits(value, min, max, false) ? value : super.real(min, max, nan, drawn);
    }

    private BigDecimal decimal() {
        BigDecimal follower = follower(constant);
        BigDecimal value = follower == null || follower.precision() > 18
                ? BigDecimal.valueOf(1 + chance.below(chance.oneIn(2) ? 4 : 400))
                : follower;
        earlier.add(value);
        return value;
    }

    @Override
    protected @Nullable Object whole(Class<?> type) {
        if (type == BigDecimal.class && !earlier.isEmpty() && chance.oneIn(3)) {
            barren = 0;
            BigDecimal same = chance.among(earlier);
            return same.setScale(same.scale() + 1 + chance.below(2));
        } else if (type == BigDecimal.class) {
            return decimal();
        } else if (type == LocalDateTime.class) {
            earlierMoment = earlierMoment == null ? firstMoment() : laterMoment(earlierMoment);
            return earlierMoment;
        }
        return null;
    }

    private LocalDateTime firstMoment() {
        return LocalDateTime.of(2019, 1, 1, 0, 0).plusMinutes(chance.below(4_000_000));
    }

    private LocalDateTime laterMoment(LocalDateTime from) {
        barren = 0;
        long amount = constant.longValue() % 1_000_000;
        return from.plus(relation == Relation.MINUS ? -amount : amount, chance.among(UNITS));
    }
}
