package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.worker.internal.world.DrawnSurroundings;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One call with all that surrounds it. It belongs to no side.
 *
 * @param preparations statements that come first
 * @param call the call under examination, whose receiver and whose arguments that can change are locals
 * @param result the local that holds what it yields
 * @param followUps calls after it, of which the last is observed
 * @param disturbance changes a result or an argument afterwards, to show whether an object has kept it
 * @param sinks what the code may have written to: streams, and the objects that stubs find
 * @param thorough whether to look far into objects, which takes time
 * @param patient whether to allow many more steps than usual
 * @param asked gets the methods that its stubs answer, whose answers later scenarios then vary
 */
public record Scenario(
        List<Expr> preparations,
        Call call,
        Local result,
        List<Call> followUps,
        @Nullable Call disturbance,
        List<Local> sinks,
        @Nullable Local log,
        boolean thorough,
        boolean patient,
        boolean usesNull,
        DrawnSurroundings surroundings,
        Set<Method> asked) {
    /** Whether no code runs before the call. */
    public boolean isOnlyLiterals() {
        return preparations.isEmpty()
                && call.receiver() == null
                && call.arguments().stream().allMatch(Expr.Literal.class::isInstance);
    }

    /** Whether the follow-ups are calls on the result, and not on the receiver. */
    public boolean followsResult() {
        return !followUps.isEmpty()
                && result.equals(followUps.get(followUps.size() - 1).receiver());
    }
}
