package dev.gainsay.prove.internal.term;

import dev.gainsay.internal.tape.Chance;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values of terms in one made-up run, where every input and unknown function gives a small number. */
public final class SampleRun {
    private static final int TRIES = 100;

    private final long seed;
    private final Map<Term, Long> values;

    /** A sample in which some terms have {@code given} values. */
    public SampleRun(long seed, Map<Term, Long> given) {
        this.seed = seed;
        values = new HashMap<>(given);
    }

    /** Whether a made-up run shows that a condition can be true, which spares the solver a question. */
    public static boolean isMet(Term condition) {
        return meeting(condition).findAny().isPresent();
    }

    /** Some made-up runs that meet a condition. */
    public static Stream<SampleRun> meeting(Term condition) {
        return IntStream.range(0, isFaithful(condition) ? TRIES : 0)
                .mapToObj(seed -> new SampleRun(seed, Map.of()))
                .filter(sample -> sample.holds(condition));
    }

    /** Whether what a sample says of a term is what some model would: unknown functions and tables are only made up. */
    private static boolean isFaithful(Term term) {
        return term.parts().stream()
                .noneMatch(part -> part.is(Op.APPLY)
                        ? !part.name().equals("length")
                        : part.is(Op.EQ) && part.arg(0).sort().isTable());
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
