package dev.gainsay.internal.guide;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Hints;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The constants of the code under test, the most promising first, and the values that lie around and between them. */
public final class Vocabulary implements Hints {
    private static final int MAX_WORDS = 4096;
    private static final int MOST_LIMITS = 24;
    private static final int MAX_WORD_LENGTH = 256;

    private final Set<Object> known = new HashSet<>();
    private final List<Long> integers = new ArrayList<>();
    private final List<Double> reals = new ArrayList<>();
    private final List<Integer> codePoints = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final Formats formats = new Formats(this);

    /** Adds a number, character or string after those so far. Anything else is ignored. */
    public void add(Object constant) {
        if (known.size() >= MAX_WORDS || !known.add(constant)) {
            return;
        }
        if (constant instanceof String text && text.length() <= MAX_WORD_LENGTH) {
            texts.add(text);
            text.codePoints()
                    .filter(c -> text.length() <= 2 || c > '~' || !Character.isLetter(c))
                    .distinct()
                    .limit(8)
                    .forEach(this::addCodePoint);
        } else if (constant instanceof Character character) {
            addCodePoint(character);
        } else if (constant instanceof Double || constant instanceof Float) {
            reals.add(((Number) constant).doubleValue());
        } else if (constant instanceof Number number) {
            long value = number.longValue();
            integers.add(value);
            reals.add((double) value);
            if (value >= '\t' && value <= Character.MAX_VALUE) {
                addCodePoint((int) value);
            }
        }
    }

    /** Tells what the code is about, by its names, so that texts in a format that they mention become common. */
    public void mention(String names) {
        formats.mention(names);
    }

    boolean hasCodePoint(int codePoint) {
        return known.contains(List.of(codePoint));
    }

    private void addCodePoint(int codePoint) {
        if (known.add(List.of(codePoint))) {
            codePoints.add(codePoint);
        }
    }

    @Override
    public long integer(Chance chance, long otherwise) {
        if (integers.isEmpty() || !chance.oneIn(3)) {
            return otherwise;
        }
        long constant = pick(integers, chance);
        return switch (chance.below(10)) {
            case 0, 1 -> constant + (chance.oneIn(2) ? 1 : -1);
            case 2 -> -constant;
            case 3 -> chance.between(Math.min(0, constant), Math.max(0, constant));
            case 4 -> constant * (chance.oneIn(2) ? chance.below(34) : pick(integers, chance)) + chance.below(3) - 1;
            case 5 -> constant + (chance.oneIn(2) ? 1 : -1) * pick(integers, chance);
            default -> constant;
        };
    }

    @Override
    public double real(Chance chance, double otherwise) {
        if (reals.isEmpty() || !chance.oneIn(3)) {
            return otherwise;
        }
        double constant = pick(reals, chance);
        return switch (chance.below(8)) {
            case 0 -> chance.oneIn(2) ? Math.nextUp(constant) : Math.nextDown(constant);
            case 1 -> -constant;
            case 2, 3 -> constant + (chance.below(33) - 16) / 8.0;
            case 4 -> constant * (chance.fraction() * 4 - 2);
            default -> constant;
        };
    }

    @Override
    public int codePoint(Chance chance, int otherwise) {
        return codePoints.isEmpty() || !chance.oneIn(3) ? otherwise : pick(codePoints, chance);
    }

    @Override
    public @Nullable String text(Chance chance) {
        if (chance.oneIn(formats.odds())) {
            return formats.text(chance);
        } else if (texts.isEmpty() || !chance.oneIn(3)) {
            return null;
        }
        StringBuilder text = new StringBuilder(word(chance));
        for (int more = chance.early(4); more > 0; more--) {
            text.append(chance.oneIn(3) ? "a" : word(chance));
        }
        return text.toString();
    }

    /** A text in a common format, such as a URL or a date. */
    public String formatted(Chance chance) {
        return formats.text(chance);
    }

    /** One of the code's integers from 2 to {@code most}, or 2 if it has none. */
    int limit(Chance chance, int most) {
        List<Long> limits = integers.stream()
                .filter(value -> value > 1 && value <= most)
                .limit(MOST_LIMITS)
                .toList();
        return limits.isEmpty() ? 2 : chance.among(limits).intValue();
    }

    /** One of the code's texts, or a letter if it has none. */
    String word(Chance chance) {
        return texts.isEmpty() ? "a" : pick(texts, chance);
    }

    /** One of the code's characters, or now and then one of its texts. */
    String token(Chance chance) {
        return codePoints.isEmpty() || chance.oneIn(4) ? word(chance) : Character.toString(pick(codePoints, chance));
    }

    /** Half of the picks go to the first few, whatever the length of the list. */
    private static <T> T pick(List<T> values, Chance chance) {
        return values.get(chance.early(chance.oneIn(2) ? Math.min(values.size(), 12) : values.size()));
    }
}
