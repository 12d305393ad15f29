package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the code's constants, their neighbours and awkward texts into small inputs.
 *
 * <p>Each input features one number, one text and one date, which take turns. Some inputs have them in every place
 * where they fit. Others have them in some, and fill the rest with further constants, with chance, or with ones, so
 * that a sum or product comes out at the featured number.
 */
final class ConstantDice extends SampleDice implements InputSource {
    /** Past so many values an input is left to chance, or a filter or a set would meet the same one for ever. */
    private static final int FEATURED_PLACES = 24;

    private static final int TRIES_PER_CONSTANT = 24;
    private static final BigDecimal CENT = new BigDecimal("0.01");

    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.SECONDS, ChronoUnit.MINUTES, ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MILLIS);

    /** What fills the places where the featured value does not go. */
    private enum Rest {
        NONE,
        ONES,
        CONSTANTS,
        /** The constants that follow the featured one in the code, in order, as in {@code a == 4711 && b == 815}. */
        FOLLOWING,
        CHANCE
    }

    private static final List<Rest> RESTS =
            List.of(Rest.NONE, Rest.NONE, Rest.ONES, Rest.ONES, Rest.CONSTANTS, Rest.FOLLOWING, Rest.CHANCE);

    private final Chance chance = chance();
    private final ConstantsByType mentions;
    private final RoundRobin<BigDecimal> numbers;
    private final RoundRobin<LocalDateTime> moments;
    private @Nullable TextChooser texts;
    private int inputs;
    private int places;
    private int followers;

    /** Whether inputs have had fractions, beside which a whole number is likelier a count than an amount. */
    private boolean hasFractions;

    private Rest rest = Rest.NONE;
    private BigDecimal number = BigDecimal.ONE;

    /** Whether the featured number is the constant itself (0), or its neighbour above or below. */
    private int side;

    /** Whether a neighbour of a whole number is a cent away, or else 1. */
    private boolean fine;

    private @Nullable String text;

    /** The code points of the text that is being read, and how many have been. */
    private int[] spelling = {};

    private int spelled;

    /** Whether the featured text is a string of the code's on its first turn, which goes into every place as it is. */
    private boolean verbatim;

    /** The depth of the sequences that have been seen to hold bytes, which are spelled as texts are. */
    private int depthOfBytes = -1;

    ConstantDice(long seed, ConstantsByType mentions) {
        super(seed);
        this.mentions = mentions;
        numbers = new RoundRobin<>(mentions.numbers(), chance);
        moments = new RoundRobin<>(mentions.moments(), chance);
        typicalSize(2);
    }

    @Override
    public boolean prepare(Tape tape) {
        // A few inputs show whether there is any text.
        if (texts == null
                && inputs
                        >= TRIES_PER_CONSTANT
                                * (1 + numbers.size() + mentions.texts().size())) {
            return false;
        }
        inputs++;
        boolean isSingle = places == 1;
        places = 0;
        followers = 0;
        text = null;
        spelled = spelling.length;
        rest = isSingle ? Rest.NONE : chance.among(RESTS);
        if (!numbers.isEmpty()) {
            number = numbers.next();
            int use = numbers.earlierUses();
            side = use % 2 == 0 ? 0 : use % 4 - 2;
            fine = use % 8 < 4;
            if (use == 0 || use == 2) {
                rest = use == 0 ? Rest.NONE : Rest.FOLLOWING;
            }
        }
        tape.roll(this);
        return true;
    }

    private boolean features() {
        return places++ < FEATURED_PLACES && (rest == Rest.NONE || rest == Rest.FOLLOWING || chance.oneIn(2));
    }

    private boolean restIs(Rest wanted) {
        return rest == wanted && places <= FEATURED_PLACES;
    }

    /** Of two cases the second is mostly taken: the first tends to be null or empty, with no place for a constant. */
    @Override
    int alternative(int count, @Nullable Weights weights) {
        boolean present = count == 2 && weights != null && places < FEATURED_PLACES && chance.below(5) < 3;
        return present ? 1 : super.alternative(count, weights);
    }

    @Override
    int length(int min, int max, Tape drawn) {
        boolean isText = drawn.nesting().label() == Span.TEXT;
        spelled = spelling.length;
        if (isText || (drawn.depth() == depthOfBytes && !chance.oneIn(3))) {
            String word = word();
            if (word == null) {
                return super.length(min, max, drawn);
            }
            spelling = isText ? word.codePoints().toArray() : bytes(word);
            spelled = 0;
            return spelling.length;
        }
        int size = rest == Rest.ONES || chance.oneIn(3) ? 1 : 1 + chance.early(8);
        return Math.max(min, Math.min(max, size));
    }

    private static int[] bytes(String word) {
        byte[] bytes = word.getBytes(StandardCharsets.UTF_8);
        return IntStream.range(0, bytes.length).map(i -> bytes[i]).toArray();
    }

    /** A text of one fixed length is not asked for its length. */
    @Override
    void fixedLength(int length, Tape drawn) {
        length(length, length, drawn);
    }

    private @Nullable String word() {
        if (texts == null) {
            texts = new TextChooser(mentions, chance);
        }
        boolean isFirst = text == null;
        if (text == null) {
            text = texts.next();
            verbatim = texts.isFirstTurn();
        }
        if (verbatim && places++ < FEATURED_PLACES) {
            return text;
        } else if (!isFirst && chance.oneIn(4)) {
            return texts.respelled(text);
        } else if (features() || (isFirst && chance.oneIn(2))) {
            return text;
        }
        return restIs(Rest.CONSTANTS) || chance.oneIn(4) ? texts.any() : null;
    }

    @Override
    protected int codePoint(int min, int max, Tape drawn) {
        long wanted = -1;
        if (drawn.nesting().isInText() && spelled < spelling.length) {
            wanted = spelling[spelled++];
        } else if (!numbers.isEmpty() && !drawn.nesting().isInText() && features()) {
            wanted = number.longValue() + side;
        }
        return wanted >= min && wanted <= max ? (int) wanted : super.codePoint(min, max, drawn);
    }

    @Override
    protected long integer(long min, long max, Tape drawn) {
        if (min == Byte.MIN_VALUE && max == Byte.MAX_VALUE && drawn.nesting().label() == Span.ELEMENT) {
            depthOfBytes = drawn.depth() - 1;
            if (spelled < spelling.length) {
                return (byte) spelling[spelled++];
            }
        }
        return orConstant(min, max, super.integer(min, max, drawn));
    }

    @Override
    protected long suggested(long min, long max, long suggestion, Tape drawn) {
        long usual = super.suggested(min, max, suggestion, drawn);
        return chance.oneIn(2) ? usual : orConstant(min, max, usual);
    }

    private long orConstant(long min, long max, long otherwise) {
        if (numbers.isEmpty()) {
            return otherwise;
        }
        long featured =
                ConstantsByType.asInteger(restIs(Rest.FOLLOWING) ? numbers.following(followers++) : number) + side;
        boolean isCount = hasFractions && rest == Rest.ONES;
        if (features() && !isCount && featured >= min && featured <= max) {
            return featured;
        }
        long other = otherwise;
        if (restIs(Rest.ONES)) {
            other = 1;
        } else if (restIs(Rest.CONSTANTS) || (restIs(Rest.NONE) && chance.oneIn(2))) {
            other = ConstantsByType.asInteger(numbers.any()) + (chance.oneIn(4) ? chance.below(3) - 1 : 0);
        }
        return other >= min && other <= max ? other : otherwise;
    }

    @Override
    protected double real(double min, double max, boolean nan, Tape drawn) {
        BigDecimal decimal = decimal();
        double value = decimal == null ? Double.NaN : decimal.doubleValue();
        if (decimal != null && side != 0 && chance.oneIn(4)) {
            value = Math.nextAfter(number.doubleValue(), side * Double.POSITIVE_INFINITY);
        }
        return Tape.fits(value, min, max, false) ? value : super.real(min, max, nan, drawn);
    }

    private @Nullable BigDecimal decimal() {
        hasFractions = true;
        if (numbers.isEmpty()) {
            return null;
        } else if (features() || (restIs(Rest.ONES) && followers++ == 0)) {
            BigDecimal step = fine ? CENT.min(number.ulp()) : BigDecimal.ONE;
            return side == 0 ? number : number.add(step.multiply(BigDecimal.valueOf(side)));
        } else if (restIs(Rest.CONSTANTS)) {
            return numbers.any();
        }
        return restIs(Rest.ONES) ? BigDecimal.valueOf(chance.below(2)) : null;
    }

    @Override
    protected @Nullable Object whole(Class<?> type) {
        if (type == String.class) {
            return word();
        } else if (type == BigDecimal.class) {
            BigDecimal decimal = decimal();
            // BigDecimal.valueOf(4999, 2) mentions only whole numbers.
            return decimal != null && decimal.scale() == 0 && chance.oneIn(6) ? decimal.movePointLeft(2) : decimal;
        } else if (type == Duration.class && !numbers.isEmpty() && features()) {
            ChronoUnit unit = UNITS.get(numbers.earlierUses() / 2 % UNITS.size());
            return Duration.of(number.longValue() % Integer.MAX_VALUE, unit).plusSeconds(side);
        } else if (type == UUID.class && !mentions.ids().isEmpty() && features()) {
            return chance.among(mentions.ids());
        } else if (type != LocalDateTime.class || !features()) {
            return null;
        } else if (!moments.isEmpty() && !chance.oneIn(4)) {
            LocalDateTime moment = moments.next();
            int use = moments.earlierUses();
            return use % 2 == 0 ? moment : moment.plusSeconds((use % 4 - 2) * (use % 8 < 4 ? 1L : 86_400L));
        }
        return numbers.isEmpty() ? null : dateOfConstants();
    }

    /** For code that compares a date's fields one by one. */
    private LocalDateTime dateOfConstants() {
        return LocalDateTime.of((int) field(1900, 2200), (int) field(1, 12), 1, (int) field(0, 23), (int) field(0, 59))
                .plusDays(field(1, 31) - 1);
    }

    private long field(int min, int max) {
        for (int i = 0; i < 4; i++) {
            long constant = numbers.any().longValue();
            if (constant >= min && constant <= max) {
                return constant;
            }
        }
        return chance.between(min, max);
    }
}
