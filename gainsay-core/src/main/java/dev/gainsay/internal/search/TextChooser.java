package dev.gainsay.internal.search;

import dev.gainsay.internal.guide.AwkwardTexts;
import dev.gainsay.internal.guide.Vocabulary;
import dev.gainsay.internal.regex.Matching;
import dev.gainsay.internal.tape.Chance;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Makes texts from the code's own strings, from awkward ones, and from common formats. */
final class TextChooser {
    private static final Pattern LOOKS_LIKE_REGEX = Pattern.compile("\\\\[dws.]|\\[.+-.+]|\\.[*+]|\\(.*\\|.*\\)");

    private final Chance chance;
    private final RoundRobin<String> own;
    private final RoundRobin<String> awkward;
    private final Vocabulary vocabulary = new Vocabulary();
    private int turn;
    private boolean firstTurn;

    TextChooser(ConstantsByType mentions, Chance chance) {
        this.chance = chance;
        own = new RoundRobin<>(mentions.texts(), chance);
        awkward = RoundRobin.unranked(AwkwardTexts.ALL, chance);
        mentions.texts().forEach(vocabulary::add);
        mentions.numbers().forEach(number -> vocabulary.add(ConstantsByType.asInteger(number)));
    }

    /** The more strings the code has, the more of the turns are theirs: from a third to two thirds. */
    String next() {
        int place = turn++ % 6;
        int owned = own.isEmpty() ? 0 : Math.min(4, 2 + own.size() / 8);
        firstTurn = false;
        if (place < owned) {
            String word = own.next();
            firstTurn = own.earlierUses() == 0;
            String match = own.earlierUses() % 4 == 0 ? null : match(word);
            if (match != null) {
                return match;
            }
            return switch (own.earlierUses()) {
                case 1 -> word + filler() + "abcdefghijklmnop";
                case 3 -> filler() + word;
                case 5 -> filler() + word + filler();
                default -> own.earlierUses() % 2 == 0 ? word : varied(word);
            };
        } else if (place == 5) {
            return chance.oneIn(2) ? vocabulary.formatted(chance) : medley();
        }
        String word = awkward.next();
        return awkward.earlierUses() == 0 ? word : embedded(word);
    }

    /** Whether the latest text was one of the code's strings, handed out for the first time. */
    boolean isFirstTurn() {
        return firstTurn;
    }

    /** One of the code's strings, out of turn. */
    String any() {
        return own.isEmpty() ? chance.among(AwkwardTexts.ALL) : own.any();
    }

    /** Another spelling of the same thing, as far as some comparison is concerned. */
    String respelled(String text) {
        if (!text.isEmpty() && Character.isDigit(text.charAt(text.length() - 1))) {
            return chance.among(List.of(text + (text.contains(".") ? "0" : ".0"), "0" + text, "+" + text));
        }
        return chance.among(List.of(
                text.toUpperCase(Locale.ROOT),
                text.toLowerCase(Locale.ROOT),
                text + " ",
                " " + text,
                Normalizer.normalize(text, Normalizer.Form.NFC)));
    }

    /** A text that the word matches, if it is a regular expression. */
    private @Nullable String match(String word) {
        try {
            return LOOKS_LIKE_REGEX.matcher(word).find() ? Matching.sample(Pattern.compile(word), chance) : null;
        } catch (PatternSyntaxException noRegex) {
            return null;
        }
    }

    private String varied(String word) {
        return switch (chance.below(8)) {
            case 0 -> respelled(word);
            case 1 -> word + filler() + any();
            case 2 -> word + any();
            case 3 -> word + vocabulary.integer(chance, chance.below(100));
            default -> embedded(word);
        };
    }

    private String embedded(String word) {
        return switch (chance.below(4)) {
            case 0 -> filler() + word;
            case 1 -> filler() + word + filler();
            default -> word + filler();
        };
    }

    /** Many at once, for code that only asks whether a text holds one. */
    private String medley() {
        StringBuilder text = new StringBuilder();
        for (int left = 4 + chance.below(16); left > 0; left--) {
            text.append(chance.among(AwkwardTexts.ALL)).append(chance.oneIn(2) ? "a" : "");
        }
        return text.toString();
    }

    private String filler() {
        StringBuilder letters = new StringBuilder();
        for (int left = 1 + chance.below(chance.oneIn(2) ? 3 : 16); left > 0; left--) {
            letters.append((char) ('a' + chance.early(26)));
        }
        return letters.toString();
    }
}
