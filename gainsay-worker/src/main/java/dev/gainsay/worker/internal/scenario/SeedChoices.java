package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import java.util.ArrayList;
import java.util.List;

/**
 * The choices that a seed is read from. Each is asked for together with the answer that gives the seed as it was
 * recorded, so the code that reads a tape also writes one, and the two cannot disagree.
 */
final class SeedChoices {
    final Tape tape;

    private final boolean writes;
    private final List<Choices> written = new ArrayList<>();

    /** How much of the tape is accounted for in what is written. */
    private int done;

    /** To write, the tape must be replaying nothing: every other plan then adds its simplest value. */
    SeedChoices(Tape tape, boolean writes) {
        this.tape = tape;
        this.writes = writes;
    }

    /** All that has been read, with the recorded answers in their places. */
    Choices written() {
        List<Choices> all = new ArrayList<>(written);
        all.add(tape.choices(done, tape.size()));
        return Choices.join(all);
    }

    /** Puts some choices in the place of those that were read from {@code start} on. */
    private void put(int start, Choices recorded) {
        written.add(tape.choices(done, start));
        written.add(recorded);
        done = tape.size();
    }

    boolean flag(double probability, boolean recorded) {
        boolean read = tape.flag(probability);
        if (writes) {
            put(tape.size() - 1, Choices.of(Kind.BOOLEAN, recorded ? 1 : 0));
        }
        return writes ? recorded : read;
    }

    int pick(int count, int recorded) {
        int read = tape.pick(count);
        if (writes) {
            put(tape.size() - 1, Choices.of(Kind.PICK, recorded));
        }
        return writes ? recorded : read;
    }

    /** See {@link Tape#more}. A list may grow a little beyond twice its recorded size. */
    boolean more(int index, int recordedSize) {
        return tape.more(index, recordedSize, writes ? recordedSize : 0, 2 * recordedSize + 16);
    }

    Literal literal(SeedTerm term) {
        int start = tape.size();
        Object value = read(term.type());
        if (writes) {
            value = recorded(term);
            put(start, choicesOf(value));
        }
        return new Literal(value, Members.unboxed(value.getClass()));
    }

    private Object read(String type) {
        return switch (type) {
            case "java.lang.Boolean" -> tape.flag(0.5);
            case "java.lang.Byte" -> (byte) tape.integer(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "java.lang.Short" -> (short) tape.integer(Short.MIN_VALUE, Short.MAX_VALUE);
            case "java.lang.Integer" -> (int) tape.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "java.lang.Long" -> tape.integer(Long.MIN_VALUE, Long.MAX_VALUE);
            case "java.lang.Character" -> (char) tape.codePoint(0, Character.MAX_VALUE, false);
            case "java.lang.Float" -> (float) tape.real(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true);
            case "java.lang.Double" -> tape.real(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true);
            default -> tape.text(0, Integer.MAX_VALUE);
        };
    }

    private static Object recorded(SeedTerm term) {
        return switch (term.type()) {
            case "java.lang.Boolean" -> Boolean.valueOf(term.text());
            case "java.lang.Byte" -> Byte.valueOf(term.text());
            case "java.lang.Short" -> Short.valueOf(term.text());
            case "java.lang.Integer" -> Integer.valueOf(term.text());
            case "java.lang.Long" -> Long.valueOf(term.text());
            case "java.lang.Character" -> term.text().charAt(0);
            case "java.lang.Float" -> Float.valueOf(term.text());
            case "java.lang.Double" -> Double.valueOf(term.text());
            default -> term.text();
        };
    }

    private static Choices choicesOf(Object value) {
        if (value instanceof Boolean flag) {
            return Choices.of(Kind.BOOLEAN, flag ? 1 : 0);
        } else if (value instanceof Character character) {
            return Choices.of(Kind.CODE_POINT, character);
        } else if (value instanceof Double || value instanceof Float) {
            return Choices.of(Kind.FLOAT, Double.doubleToLongBits(((Number) value).doubleValue()));
        }
        return value instanceof Number number
                ? Choices.of(Kind.INTEGER, number.longValue())
                : Choices.ofText((String) value);
    }
}
