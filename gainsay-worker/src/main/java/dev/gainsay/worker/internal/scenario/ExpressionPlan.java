package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.tape.Tape;

/** A plan that only writes expressions. A scenario's values exist on a side, never where it is drawn. */
@FunctionalInterface
interface ExpressionPlan extends Plan<Object> {
    @Override
    default Object value(Tape tape) {
        throw new UnsupportedOperationException("A scenario's values are built by its evaluator.");
    }
}
