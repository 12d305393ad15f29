package dev.gainsay.internal.guide;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Blind changes to an input that respect its structure. Each returns null where it does not apply. */
final class Mutations {
    private static final int MAX_NESTING = 256;
    private static final List<String> BRACKETS = List.of("[]", "()", "{}");
    private static final List<String> FILLERS = List.of("a", "a", "a", " ", "\n", "1");
    private static final int MOST_TOKENS = 20;

    private final Chance chance;
    private final Vocabulary vocabulary;
    private final SharedParts parts;

    Mutations(Chance chance, Vocabulary vocabulary, SharedParts parts) {
        this.chance = chance;
        this.vocabulary = vocabulary;
        this.parts = parts;
    }

    @Nullable
    Choices mutate(CorpusEntry specimen) {
        if (specimen.choices().size() == 0) {
            return null;
        }
        int move = chance.below(16);
        if (move < 5) {
            return switch (chance.below(12)) {
                case 0, 1, 2 -> rewriteText(specimen);
                case 3 -> nest(specimen);
                default -> editText(specimen);
            };
        } else if (move < 9 || specimen.spans().isEmpty()) {
            return changeValues(specimen);
        }
        int index = chance.below(specimen.spans().size());
        Span span = specimen.spans().get(index);
        // Most spans are characters, which editing serves better: take the text or list around one instead.
        while (span.label() == Span.ELEMENT
                && index > 0
                && span.length() == 2
                && specimen.choices().kind(span.end() - 1) == Kind.CODE_POINT) {
            span = specimen.spans().get(--index);
        }
        if (span.label() == Span.LIST && span.length() > 0 && move < 14) {
            return specimen.choices().splice(span.end() - 1, span.end() - 1, gap(Span.ELEMENT));
        }
        return span.label() == Span.ELEMENT ? editElement(specimen, span) : replaceSpan(specimen, span);
    }

    /** Joins a text of one input, or its start, to one of another input, or its end. */
    @Nullable
    Choices cross(CorpusEntry specimen, CorpusEntry other) {
        if (specimen.texts().isEmpty() || other.texts().isEmpty()) {
            return null;
        }
        Span span = chance.among(specimen.texts());
        String own = specimen.choices().text(span);
        String theirs = other.choices().text(chance.among(other.texts()));
        int cut = chance.oneIn(2) ? own.stripTrailing().length() : chance.below(own.length() + 1);
        int from = chance.oneIn(2) ? 0 : chance.below(theirs.length() + 1);
        int to = chance.oneIn(2) ? theirs.length() : from + chance.below(theirs.length() - from + 1);
        String joint = chance.oneIn(3) ? " " : "";
        String rest = chance.oneIn(2) ? own.substring(cut) : "";
        return specimen.replace(
                span, Choices.ofText(own.substring(0, cut) + joint + theirs.substring(from, to) + rest));
    }

    private Choices editElement(CorpusEntry specimen, Span element) {
        return switch (chance.below(4)) {
            case 0 -> specimen.replace(element, Choices.NONE);
            case 1 -> specimen.choices().splice(element.start(), element.start(), specimen.slice(element));
            case 2 -> specimen.choices().splice(element.start(), element.start(), gap(Span.ELEMENT));
            default -> specimen.replace(element, gap(Span.ELEMENT));
        };
    }

    private Choices replaceSpan(CorpusEntry specimen, Span span) {
        Choices replacement = switch (chance.below(4)) {
            case 0 -> parts.pick(span.label(), chance);
            case 1 ->
                specimen.slice(chance.among(specimen.spans().stream()
                        .filter(other -> other.label() == span.label())
                        .toList()));
            default -> null;
        };
        return specimen.replace(span, replacement == null ? gap(span.label()) : replacement);
    }

    private @Nullable Choices changeValues(CorpusEntry specimen) {
        Choices choices = specimen.choices();
        for (int count = 1 + chance.early(3); count > 0; count--) {
            boolean numbers = !chance.oneIn(3);
            int index = specimen.find(
                    chance, i -> numbers == isNumber(specimen.choices().kind(i)));
            if (index < 0) {
                return null;
            }
            choices = changeValue(specimen, choices, index);
        }
        return choices;
    }

    private static boolean isNumber(Kind kind) {
        return kind == Kind.INTEGER || kind == Kind.FLOAT;
    }

    private Choices changeValue(CorpusEntry specimen, Choices choices, int index) {
        Kind kind = specimen.choices().kind(index);
        long value = specimen.choices().value(index);
        int move = chance.below(8);
        if (kind == Kind.BOOLEAN) {
            return choices.with(index, 1 - value);
        } else if (move == 0) {
            return choices.with(
                    index,
                    specimen.choices()
                            .value(specimen.find(chance, i -> specimen.choices().kind(i) == kind)));
        } else if (move < 5 || kind == Kind.PICK) {
            return choices.splice(index, index + 1, gap(0));
        }
        long step = (chance.oneIn(2) ? 1L : -1L) * (1 + chance.early(16));
        if (kind == Kind.FLOAT) {
            double real = Double.longBitsToDouble(value);
            double moved = move == 5 ? real + step / 8.0 : move == 6 ? Math.scalb(real, (int) step) : -real;
            return choices.with(index, Double.doubleToLongBits(moved));
        }
        return choices.with(index, move == 5 && kind == Kind.INTEGER ? value ^ (1L << chance.below(32)) : value + step);
    }

    private @Nullable Choices editText(CorpusEntry specimen) {
        if (specimen.texts().isEmpty()) {
            return null;
        }
        Span span = chance.among(specimen.texts());
        StringBuilder text = new StringBuilder(specimen.choices().text(span));
        for (int count = 1 + chance.early(4); count > 0; count--) {
            int from = chance.oneIn(4) ? (chance.oneIn(2) ? 0 : text.length()) : chance.below(text.length() + 1);
            int to = Math.min(text.length(), from + 1 + chance.early(8));
            switch (chance.below(9)) {
                case 0 -> text.delete(from, to);
                case 1 -> text.insert(from, text.substring(from, to));
                case 2 -> text.insert(from, vocabulary.word(chance));
                case 3 -> text.replace(from, to, vocabulary.word(chance));
                case 4 -> text.insert(from, specimen.choices().text(chance.among(specimen.texts())));
                case 5 -> text.replace(from, to, text.substring(from, to).toUpperCase(Locale.ROOT));
                case 6 -> text.insert(from, Objects.requireNonNullElse(vocabulary.text(chance), " "));
                default -> {
                    return withRandomCharacter(specimen, span, text, from);
                }
            }
        }
        return specimen.replace(span, Choices.ofText(text.toString()));
    }

    /**
     * Writes a text, or a part of one, from a few tokens. A parser's faults lie in how its tokens follow one another, and
     * among all characters the same one seldom comes twice.
     */
    private @Nullable Choices rewriteText(CorpusEntry specimen) {
        if (specimen.texts().isEmpty()) {
            return null;
        }
        Span span = chance.among(specimen.texts());
        String own = specimen.choices().text(span);
        List<String> tokens = new ArrayList<>(List.of(chance.among(FILLERS)));
        for (int count = 1 + chance.below(4); count > 0; count--) {
            tokens.add(token(own));
        }
        StringBuilder written = new StringBuilder();
        for (int count = 2 + chance.below(MOST_TOKENS); count > 0; count--) {
            written.append(chance.among(tokens));
        }
        int from = chance.oneIn(2) ? 0 : chance.below(own.length() + 1);
        int to = chance.oneIn(3) ? from : own.length();
        return specimen.replace(span, Choices.ofText(own.substring(0, from) + written + own.substring(to)));
    }

    private String token(String text) {
        int source = chance.below(text.isEmpty() ? 3 : 6);
        if (source == 0) {
            return chance.among(FILLERS);
        } else if (source < 3) {
            return vocabulary.token(chance);
        }
        int from = chance.below(text.length());
        // One letter is mostly as good as another.
        for (int tries = 0; tries < 3 && Character.isLetter(text.charAt(from)); tries++) {
            from = chance.below(text.length());
        }
        return text.substring(from, Math.min(text.length(), from + 1 + chance.early(4)));
    }

    /** Puts a text, or a part of one, in brackets: as deep as one of the code's constants, which may be its limit. */
    private @Nullable Choices nest(CorpusEntry specimen) {
        if (specimen.texts().isEmpty()) {
            return null;
        }
        Span span = chance.among(specimen.texts());
        // What a text has already may add to the depth, or be refused first.
        String own = chance.oneIn(2) ? "" : specimen.choices().text(span);
        List<String> named = BRACKETS.stream()
                .filter(pair -> vocabulary.hasCodePoint(pair.charAt(0)) && vocabulary.hasCodePoint(pair.charAt(1)))
                .toList();
        String pair = chance.among(named.isEmpty() || chance.oneIn(4) ? BRACKETS : named);
        int times = chance.oneIn(4) ? 1 : vocabulary.limit(chance, MAX_NESTING) + chance.below(3) - 1;
        boolean whole = chance.oneIn(3);
        int from = whole ? 0 : chance.below(own.length() + 1);
        int to = whole ? own.length() : Math.min(own.length(), from + chance.early(8));
        return specimen.replace(
                span,
                Choices.ofText(new StringBuilder(own)
                        .insert(to, pair.substring(1).repeat(times))
                        .insert(from, pair.substring(0, 1).repeat(times))
                        .toString()));
    }

    /** Inserts a character that the dice choose, or puts it in the place of one. */
    private Choices withRandomCharacter(CorpusEntry specimen, Span span, StringBuilder text, int offset) {
        Choices edited = Choices.ofText(text.toString());
        int at = Math.min(2 * offset, edited.size() - 1);
        int end = at + 2 < edited.size() && chance.oneIn(2) ? at + 2 : at;
        return specimen.replace(span, edited.splice(at, end, gap(Span.ELEMENT)));
    }

    private static Choices gap(int label) {
        return Choices.of(Kind.GAP, label);
    }
}
