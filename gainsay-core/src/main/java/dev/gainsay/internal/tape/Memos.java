package dev.gainsay.internal.tape;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What values of a tape have learnt in use, such as the arguments that a generated function has seen. */
final class Memos {
    private final Map<Integer, Object> byStart = new HashMap<>();
    private @Nullable Memos lender;
    private int offset;

    Memos copy() {
        Memos copy = new Memos();
        copy.byStart.putAll(byStart);
        return copy;
    }

    void borrow(Memos from, int start) {
        lender = from;
        offset = start;
    }

    Object at(int start, Supplier<?> fresh) {
        Object memo = lender == null ? null : lender.byStart.get(offset + start);
        if (memo == null) {
            memo = fresh.get();
            byStart.put(start, memo);
        }
        return memo;
    }
}
