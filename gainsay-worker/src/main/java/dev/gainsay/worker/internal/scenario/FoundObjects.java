package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Either;
import dev.gainsay.internal.expr.Expr.Local;
import java.util.List;

/**
 * Keeps the objects that a stub's lookup finds in locals, as a store keeps them. Asking again gives the same object, and
 * what the code did to it is looked at afterwards: an ORM saves that with no further call.
 */
final class FoundObjects {
    private FoundObjects() {}

    /** An answer with each of the code's changeable objects in a local, alone or in one of the JDK's containers. */
    static Expr held(Expr answer, InputPlans inputs) {
        if (answer instanceof Either either) {
            return new Either(either.condition(), held(either.then(), inputs), held(either.otherwise(), inputs));
        } else if (answer instanceof Cast cast) {
            return new Cast(cast.type(), held(cast.value(), inputs));
        } else if (answer instanceof ArrayOf array) {
            return new ArrayOf(array.type(), held(array.elements(), inputs));
        } else if (answer instanceof Call call && SharedApi.isJdk(call.target().getDeclaringClass())) {
            return new Call(call.target(), call.receiver(), held(call.arguments(), inputs));
        }
        Class<?> type = answer.type();
        if (!(answer instanceof Call || answer instanceof Local)
                || SharedApi.isJdk(type)
                || type.isArray()
                || inputs.api.isOfLibrary(type)
                || !inputs.api.canName(type)
                || !inputs.isChangeable(type)) {
            return answer;
        }
        Local local = answer instanceof Local own ? own : new Local(type, answer, null);
        if (!inputs.draft.sinks.contains(local)) {
            inputs.draft.sinks.add(local);
        }
        return local;
    }

    private static List<Expr> held(List<Expr> parts, InputPlans inputs) {
        return parts.stream().map(part -> held(part, inputs)).toList();
    }
}
