package dev.gainsay.prove.internal.term;

import dev.gainsay.internal.tape.Chance;
import java.util.HashMap;
import java.util.Map;

/** The values of terms in one made-up run, where every input and unknown function gives a small number. */
public final class Sample {
    private final long seed;
    private final Map<Term, Long> values;

    /** Takes the values that some terms are to have. */
    public Sample(long seed, Map<Term, Long> given) {
        this.seed = seed;
        values = new HashMap<>(given);
    }

    public boolean holds(Term condition) {
        return of(condition) == 1;
    }

    public long of(Term term) {
        Long value = values.get(term);
        if (value == null) {
            value = compute(term);
            values.put(term, value);
        }
        return value;
    }

    private long compute(Term term) {
        return switch (term.op()) {
            case CONSTANT -> term.bits();
            case ITE -> of(term.arg(holds(term.arg(0)) ? 1 : 2));
            case SYMBOL, APPLY, SELECT, STORE, FILLED -> invent(term);
            default ->
                term.op()
                        .on(
                                term.arg(0).sort(),
                                term.sort(),
                                of(term.arg(0)),
                                term.args().size() > 1 ? of(term.arg(1)) : 0);
        };
    }

    private long invent(Term term) {
        long hash = Chance.mix(seed * 31 + term.name().hashCode() + term.bits());
        for (Term arg : term.args()) {
            hash = Chance.mix(hash + of(arg));
        }
        long small = term.sort().equals(Sort.BOOL) ? hash & 1 : Math.floorMod(hash, 16) - 3;
        return term.sort().isTable()
                ? hash
                : term.sort().isFloating()
                        ? term.sort().encode(small / 2.0)
                        : Math.max(term.low(), Math.min(term.high(), small));
    }
}
