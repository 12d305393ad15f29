package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a random input, and then a few variations of it that have a structure which chance does not give: a sequence in
 * a {@linkplain Arrangement pattern}, or one value that {@linkplain Echoes repeats} another.
 */
final class Variations implements InputSource {
    private static final int PER_ORIGINAL = 5;

    /** After so many random inputs in a row with nothing to vary, there is taken to be none. */
    private static final int PATIENCE = 6;

    private static final List<Arrangement> ARRANGEMENTS = List.of(Arrangement.values());

    private final OriginalDice dice;
    private final Chance chance;
    private Choices original = Choices.NONE;
    private List<Span> spans = List.of();
    private final List<Span> sequences = new ArrayList<>();
    private @Nullable RepeatedValues echoes;
    private int left;
    private int barren;
    private int arranged;
    private boolean fresh;

    Variations(long seed) {
        dice = new OriginalDice(seed);
        chance = dice.chance();
    }

    @Override
    public boolean prepare(Tape tape) {
        if (fresh) {
            study(tape);
        }
        fresh = left == 0;
        if (fresh && barren >= PATIENCE) {
            fresh = false;
            return false;
        } else if (fresh) {
            dice.advance();
            tape.dissect(Choices.NONE, dice);
        } else {
            left--;
            boolean echo = sequences.isEmpty() || chance.below(6) < echoesInSix();
            tape.vary(echoes != null && echo ? echoes.next() : arrange(), dice);
        }
        return true;
    }

    /** A list's elements are values of one sort too, but most of its turns are better spent on its order. */
    private int echoesInSix() {
        if (sequences.size() == 1) {
            return 1;
        }
        return sequences.get(0).end() >= sequences.get(sequences.size() - 1).end() ? 2 : 4;
    }

    private void study(Tape tape) {
        original = tape.choices();
        spans = tape.spans();
        sequences.clear();
        for (Span span : spans) {
            if (span.isSequence() && span.length() > 3) {
                sequences.add(span);
            }
        }
        echoes = RepeatedValues.of(original, spans, chance);
        left = echoes == null && sequences.isEmpty() ? 0 : PER_ORIGINAL;
        barren = left == 0 ? barren + 1 : 0;
    }

    /** Half the time all sequences at the chosen one's depth get the pattern, as two sorted lists do for a merge. */
    private Choices arrange() {
        Arrangement arrangement = ARRANGEMENTS.get(arranged++ % ARRANGEMENTS.size());
        Span chosen = sequences.get(chance.below(5) < 3 ? 0 : chance.below(sequences.size()));
        boolean all = chance.oneIn(2);
        Choices choices = original;
        for (int i = sequences.size() - 1; i >= 0; i--) {
            Span span = sequences.get(i);
            if (span.equals(chosen) || (all && span.depth() == chosen.depth())) {
                List<Choices> elements = span.elements(original, spans);
                if (elements.size() > 1) {
                    arrangement.apply(elements, chance);
                    choices = choices.splice(span.start(), span.end() - 1, Choices.join(elements));
                }
            }
        }
        return choices;
    }

    /** Inputs whose sequences are long enough to show a pattern, and whose values are often all different or all plain. */
    private static final class OriginalDice extends SampleDice {
        private static final int[] LONGEST = {6, 16, 40, 16};

        private int inputs;

        OriginalDice(long seed) {
            super(seed);
            typicalSize(2);
        }

        void advance() {
            inputs++;
        }

        @Override
        int length(int min, int max, Tape drawn) {
            int longest = LONGEST[drawn.nesting().isInSequence() ? 0 : inputs % LONGEST.length];
            return Math.max(min, Math.min(max, longest - chance().below(longest / 2 + 2)));
        }

        @Override
        protected long integer(long min, long max, Tape drawn) {
            long small = chance().below(100);
            return switch (inputs % 3) {
                case 0 -> chance().between(min, max);
                case 1 -> small >= min && small <= max ? small : super.integer(min, max, drawn);
                default -> super.integer(min, max, drawn);
            };
        }

        @Override
        protected double real(double min, double max, boolean nan, Tape drawn) {
            double plain = chance().below(10_000) / 8.0;
            return inputs % 3 < 2 && Tape.fits(plain, min, max, nan) ? plain : super.real(min, max, nan, drawn);
        }

        @Override
        protected int codePoint(int min, int max, Tape drawn) {
            int letter = 'a' + chance().below(26);
            return inputs % 3 < 2 && letter >= min && letter <= max ? letter : super.codePoint(min, max, drawn);
        }
    }
}
