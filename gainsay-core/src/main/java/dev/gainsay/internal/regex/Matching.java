package dev.gainsay.internal.regex;

import dev.gainsay.internal.derive.DirectValue;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.gen.Filtered;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Writes the strings that a regular expression matches as a whole. */
public final class Matching {
    private static final int LABEL = Span.label("match");

    /** The lengths that a repetition aims at, when the whole has a least length, lie within this of it. */
    private static final int REACH = 16;

    private static final int MAX_TURNS = 256;

    private final Node root;
    private final int minLength;
    private final int maxLength;

    private Matching(Pattern pattern, int minLength, int maxLength) {
        this.root = Parser.parse(pattern);
        this.minLength = minLength;
        this.maxLength = maxLength;
    }

    public static Plan<String> plan(Pattern pattern, int minLength, int maxLength) {
        Matching matching = new Matching(pattern, minLength, maxLength);
        return new Filtered<>(
                DirectValue.spanned(LABEL, matching::read),
                text -> text.length() >= minLength
                        && text.length() <= maxLength
                        && pattern.matcher(text).matches(),
                "the regular expression " + pattern);
    }

    /** A text that is written after the pattern, and most likely matches it; or null. */
    public static @Nullable String sample(Pattern pattern, Chance chance) {
        Dice dice = new Dice(chance.bits());
        dice.typicalSize(1);
        Tape tape = new Tape();
        tape.roll(dice);
        try {
            return new Matching(pattern, 0, Integer.MAX_VALUE).read(tape);
        } catch (Discard | PatternSyntaxException | IndexOutOfBoundsException unreadable) {
            return null;
        }
    }

    private String read(Tape tape) {
        StringBuilder text = new StringBuilder();
        write(root, tape, text, new HashMap<>(), Objects.requireNonNullElse(tape.wanted(String.class), ""));
        return text.toString();
    }

    /** Each character is that of {@code wanted} at its place, where the pattern allows it. */
    private void write(Node node, Tape tape, StringBuilder text, Map<Integer, String> captured, String wanted) {
        if (node instanceof Node.Literal literal) {
            text.append(literal.text());
        } else if (node instanceof Node.AnyOf any) {
            text.appendCodePoint(any.alphabet()
                    .read(tape, text.length() < wanted.length() ? wanted.codePointAt(text.length()) : -1));
        } else if (node instanceof Node.Run run) {
            run.parts().forEach(part -> write(part, tape, text, captured, wanted));
        } else if (node instanceof Node.Either either) {
            tape.open(System.identityHashCode(either) | 0x100);
            write(either.alternatives().get(tape.pick(either.alternatives().size())), tape, text, captured, wanted);
            tape.close();
        } else if (node instanceof Node.Repeat repeat) {
            tape.open(Span.LIST);
            int run = run(repeat.part(), wanted, text.length());
            int planned = run > 0 ? run : planned(repeat, tape, text.length());
            for (int i = 0; tape.more(i, planned, repeat.min(), repeat.max()); i++) {
                write(repeat.part(), tape, text, captured, wanted);
                tape.close();
            }
            tape.close();
        } else if (node instanceof Node.Group group) {
            int start = text.length();
            write(group.part(), tape, text, captured, wanted);
            captured.put(group.number(), text.substring(start));
        } else {
            text.append(captured.getOrDefault(((Node.Reference) node).number(), ""));
        }
    }

    /** How many characters of a text, from an offset on, a character class accepts. */
    private static int run(Node part, String text, int from) {
        int end = from;
        while (part instanceof Node.AnyOf any
                && end < text.length()
                && any.alphabet().indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        return end - from;
    }

    /** Where the whole has bounds, a repetition often takes up what is left of a length within them. */
    private int planned(Node.Repeat repeat, Tape tape, int written) {
        Chance chance = tape.chance();
        if (chance != null && (minLength > 0 || maxLength < Integer.MAX_VALUE) && chance.oneIn(2)) {
            boolean longest = maxLength - minLength <= 1000 && chance.oneIn(8);
            return (longest ? maxLength : minLength + chance.below(Math.min(REACH, maxLength - minLength) + 1))
                    - written;
        }
        int planned = tape.plannedSize(repeat.min(), repeat.max());
        // The JDK's matcher recurses for each turn of a group, and would overflow the stack.
        return repeat.part() instanceof Node.AnyOf ? planned : Math.min(planned, MAX_TURNS);
    }
}
