package dev.gainsay.internal.regex;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Valued;
import dev.gainsay.internal.gen.Filtered;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Writes the strings that a regular expression matches as a whole. */
public final class Matching {
    private static final int LABEL = Span.label("match");

    /** The lengths that a repetition aims at, when the whole has a least length, lie within this of it. */
    private static final int REACH = 16;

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
                Valued.spanned(LABEL, matching::read),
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
        write(root, tape, text, new HashMap<>());
        return text.toString();
    }

    private void write(Node node, Tape tape, StringBuilder text, Map<Integer, String> captured) {
        if (node instanceof Node.Literal literal) {
            text.append(literal.text());
        } else if (node instanceof Node.AnyOf any) {
            text.appendCodePoint(any.alphabet().read(tape));
        } else if (node instanceof Node.Run run) {
            run.parts().forEach(part -> write(part, tape, text, captured));
        } else if (node instanceof Node.Either either) {
            tape.open(System.identityHashCode(either) | 0x100);
            write(either.alternatives().get(tape.pick(either.alternatives().size())), tape, text, captured);
            tape.close();
        } else if (node instanceof Node.Repeat repeat) {
            tape.open(Span.LIST);
            int planned = planned(repeat, tape, text.length());
            for (int i = 0; tape.more(i, planned, repeat.min(), repeat.max()); i++) {
                write(repeat.part(), tape, text, captured);
                tape.close();
            }
            tape.close();
        } else if (node instanceof Node.Group group) {
            int start = text.length();
            write(group.part(), tape, text, captured);
            captured.put(group.number(), text.substring(start));
        } else {
            text.append(captured.getOrDefault(((Node.Reference) node).number(), ""));
        }
    }

    /** Where the whole has bounds, a repetition often takes up what is left of a length within them. */
    private int planned(Node.Repeat repeat, Tape tape, int written) {
        Chance chance = tape.chance();
        if (chance != null && (minLength > 0 || maxLength < Integer.MAX_VALUE) && chance.oneIn(2)) {
            boolean longest = maxLength - minLength <= 1000 && chance.oneIn(8);
            return (longest ? maxLength : minLength + chance.below(Math.min(REACH, maxLength - minLength) + 1))
                    - written;
        }
        return tape.plannedSize(repeat.min(), repeat.max());
    }
}
