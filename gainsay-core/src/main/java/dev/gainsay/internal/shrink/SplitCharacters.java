package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.List;

/**
 * Replaces a character that takes two {@code char}s by two plain ones.
 *
 * <p>If a length of 3 fails, an emoji and {@code "a"} can lose nothing, and neither can be lowered. They become {@code "aaa"}.
 */
final class SplitCharacters implements Pass {
    /** The simplest, and those on either side of the surrogates, which compare with other characters as a pair does. */
    private static final List<String> REPLACEMENTS = List.of("aa", "\uD7FF\uE000");

    @Override
    public void run(ShrinkGate gate) {
        for (int index = 0; index < gate.outline().size(); index++) {
            Span span = gate.outline().span(index);
            if (span.label() == Span.TEXT) {
                split(gate, index, gate.best().text(span));
            }
        }
    }

    private static void split(ShrinkGate gate, int span, String text) {
        String all = text.replaceAll("[^\\x00-\\uFFFF]", "aa");
        if (all.equals(text) || gate.replace(span, Choices.ofText(all))) {
            return;
        }
        String current = text;
        for (int i = 0; i < current.length(); i++) {
            for (String two : REPLACEMENTS) {
                if (Character.isSupplementaryCodePoint(current.codePointAt(i))) {
                    String split = current.substring(0, i) + two + current.substring(i + 2);
                    current = gate.replace(span, Choices.ofText(split)) ? split : current;
                }
            }
        }
    }
}
