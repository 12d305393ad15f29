package dev.gainsay.state;

import dev.gainsay.internal.derive.Converted;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Scalars;
import dev.gainsay.internal.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The results that one sequence has kept under one name. */
final class Kept {
    /** One result: its variable in the printed sequence, and what each side returned. */
    record Entry(
            String variable,
            @Nullable Object ofSystem,
            @Nullable Object ofModel) {}

    private final String name;
    private final List<Entry> entries = new ArrayList<>();
    private int named;

    Kept(String name) {
        this.name = name;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    String nextVariable() {
        return name + ++named;
    }

    void add(Entry entry) {
        entries.add(entry);
    }

    /** Picks among the entries so far, and still does when it is read again later. */
    Plan<Entry> plan() {
        int last = entries.size() - 1;
        return new Converted<>(
                Scalars.ints(0, last),
                entries::get,
                index -> new Expr.Opaque(
                        entries.get((Integer) Objects.requireNonNull(((Expr.Literal) index).value()))
                                .variable(),
                        Object.class));
    }
}
