package dev.gainsay.internal.gen;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.Arrays;

/** A string of characters from one plan, whose length in {@code char}s is within bounds. */
public record Text(Plan<Character> letter, int min, int max) implements Plan<String> {
    @Override
    public String value(Tape tape) {
        Letters range = letter instanceof Letters letters ? letters : null;
        tape.open(range != null ? Span.TEXT : Span.LIST);
        int planned = tape.plannedSize(min, max);
        char[] text = new char[Math.min(planned, 1024)];
        int length = 0;
        if (range != null && tape.allowsBulk(planned)) {
            int start = tape.bulkCharacters(planned, min, range.min(), range.max(), range.surrogates());
            for (; length < planned; length++) {
                text[length] = (char) tape.bulkValue(start + length);
            }
        }
        while (tape.more(length, planned, min, max)) {
            if (length == text.length) {
                text = Arrays.copyOf(text, 2 * length + 8);
            }
            text[length++] = range != null ? range.read(tape) : letter.value(tape);
            tape.close();
        }
        tape.close();
        return new String(text, 0, length);
    }

    @Override
    public Expr expression(Tape tape) {
        return new Expr.Literal(value(tape), String.class);
    }
}
