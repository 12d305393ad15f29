package dev.gainsay.prove.internal.loop;

import dev.gainsay.prove.internal.range.Interval;
import dev.gainsay.prove.internal.range.IntervalState;
import dev.gainsay.prove.internal.run.Loop;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Term;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Abstract interpretation of a loop: intervals for its variables, widened until an iteration leaves them as they are. */
final class Widening {
    private Widening() {}

    /** Adds the intervals of a loop's integers to those known. */
    static void settle(Loop loop, Map<Term, Interval> known) {
        List<Loop.Variable> integers = loop.variables().stream()
                .filter(variable -> variable.symbol().sort().isIntegral())
                .toList();
        IntervalState entry = IntervalState.given(loop.guard(), known);
        integers.forEach(variable -> known.put(variable.symbol(), entry.of(variable.first())));
        NavigableSet<Long> thresholds = thresholds(loop);
        for (boolean changed = true; changed; ) {
            changed = false;
            IntervalState iterating = IntervalState.given(List.of(loop.guard(), loop.again()), known);
            for (Loop.Variable variable : iterating.isEmpty() ? List.<Loop.Variable>of() : integers) {
                Interval before = Objects.requireNonNull(known.get(variable.symbol()));
                Interval after = before.widen(iterating.of(variable.next()), thresholds)
                        .meet(Interval.all(variable.symbol().sort()));
                changed |= !after.equals(before);
                known.put(variable.symbol(), after);
            }
        }
    }

    /** The constants that the loop compares with, their neighbours, and the ends of the types. */
    private static NavigableSet<Long> thresholds(Loop loop) {
        NavigableSet<Long> thresholds = new TreeSet<>(List.of(
                Long.MIN_VALUE,
                (long) Integer.MIN_VALUE,
                -1L,
                0L,
                1L,
                Integer.MAX_VALUE - 1L,
                (long) Integer.MAX_VALUE,
                Long.MAX_VALUE));
        Stream.concat(
                        Stream.of(loop.guard(), loop.again()),
                        loop.variables().stream().map(Loop.Variable::next))
                .flatMap(term -> term.parts().stream())
                .filter(part -> part.is(Op.LT) || part.is(Op.EQ) || part.is(Op.REM) || part.is(Op.BIT_AND))
                .flatMap(test -> test.args().stream())
                .filter(operand -> operand.isConstant() && operand.sort().isIntegral())
                .distinct()
                .limit(12)
                .forEach(constant ->
                        thresholds.addAll(List.of(constant.bits() - 1, constant.bits(), constant.bits() + 1)));
        return thresholds;
    }
}
