package dev.gainsay.prove.internal.loop;

import dev.gainsay.prove.internal.run.Loop;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.SampleRun;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a loop on small inputs, and notes what stayed the same: a sum such as {@code i + j - 2 * k}, or some low bits. */
final class InvariantGuesses {
    private static final int RUNS = 24;
    private static final int ITERATIONS = 6;
    private static final int MAX_FOUND = 8;
    private static final long[] FACTORS = {1, -1, 2, -2};

    private final Terms terms;
    private final List<Term> quantities;

    /** By how much each quantity changed, in each iteration seen. */
    private final List<long[]> changes = new ArrayList<>();

    InvariantGuesses(Terms terms, Group group, List<Term> quantities) {
        this.terms = terms;
        this.quantities = quantities;
        List<Loop.Variable> variables =
                group.loops.stream().flatMap(loop -> loop.variables().stream()).toList();
        Map<Term, Term> next = group.moved(Loop.Variable::next);
        for (int run = 0; run < RUNS; run++) {
            SampleRun now = advance(run, new SampleRun(run, Map.of()), variables, Loop.Variable::first);
            for (int i = 0;
                    i < ITERATIONS && group.loops.stream().map(Loop::again).allMatch(now::holds);
                    i++) {
                SampleRun before = now;
                changes.add(quantities.stream()
                        .mapToLong(quantity -> before.of(terms.substitute(quantity, next)) - before.of(quantity))
                        .toArray());
                now = advance(run, now, variables, Loop.Variable::next);
            }
        }
    }

    private static SampleRun advance(
            int run, SampleRun from, List<Loop.Variable> variables, Function<Loop.Variable, Term> to) {
        return new SampleRun(
                run,
                variables.stream()
                        .collect(Collectors.toMap(Loop.Variable::symbol, variable -> from.of(to.apply(variable)))));
    }

    /** Terms whose values no iteration changed. */
    List<Term> conserved() {
        List<Term> found = new ArrayList<>();
        for (int a = 0; a < quantities.size() && !changes.isEmpty(); a++) {
            int index = a;
            long step = Long.lowestOneBit(
                    changes.stream().mapToLong(change -> change[index]).reduce(0, (x, y) -> x | y));
            if (step > 1) {
                found.add(terms.binary(Op.BIT_AND, quantities.get(a), step - 1));
            }
            for (int b = a + 1; b < quantities.size(); b++) {
                for (int c = b; c < quantities.size(); c++) {
                    sums(a, b, c, found);
                }
            }
        }
        return found.subList(0, Math.min(found.size(), MAX_FOUND));
    }

    /** With {@code b} and {@code c} the same, this covers sums of two. */
    private void sums(int a, int b, int c, List<Term> found) {
        if (Stream.of(a, b, c).map(i -> quantities.get(i).sort()).distinct().count() > 1) {
            return;
        }
        for (long x : new long[] {1, 2}) {
            for (long y : FACTORS) {
                for (long z : FACTORS) {
                    if (changes.stream().allMatch(change -> x * change[a] + y * change[b] + z * change[c] == 0)) {
                        found.add(terms.binary(Op.ADD, terms.binary(Op.ADD, times(a, x), times(b, y)), times(c, z)));
                        return;
                    }
                }
            }
        }
    }

    private Term times(int quantity, long factor) {
        return terms.binary(Op.MUL, quantities.get(quantity), factor);
    }
}
