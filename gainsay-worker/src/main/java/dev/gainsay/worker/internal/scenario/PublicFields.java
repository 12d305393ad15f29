package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Assign;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Span;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sets the public fields of an object: most of them where no constructor takes anything, and otherwise a few. */
final class PublicFields {
    private static final int MAX_DEPTH = 8;

    private PublicFields() {}

    static Plan<?> around(Plan<?> plan, Shape shape, SharedApi api, Function<Shape, Plan<?>> inputs) {
        List<Field> fields = SharedApi.ancestors(shape.raw()).stream()
                .filter(type -> !SharedApi.isJdk(type))
                .flatMap(type -> api.declared(type).stream())
                .flatMap(member -> member instanceof Field field ? Stream.of(field) : Stream.empty())
                .filter(field -> !Members.isStatic(field)
                        && Modifier.isPublic(field.getModifiers())
                        && !Modifier.isFinal(field.getModifiers()))
                .toList();
        if (fields.isEmpty() || shape.raw().isEnum()) {
            return plan;
        }
        boolean bare = api.declared(shape.raw()).stream()
                .noneMatch(member -> member instanceof Constructor && SharedApi.arity(member) > 0);
        int label = Span.label("filled " + shape);
        return (ExpressionPlan) tape -> {
            tape.open(label);
            Expr made = plan.expression(tape);
            Local object = new Local(shape.raw(), made, null);
            for (Field field : tape.depth() > MAX_DEPTH ? List.<Field>of() : fields) {
                if (tape.flag((bare ? 0.8 : 0.1) / (SharedApi.isJdk(field.getType()) ? 1 : tape.depth()))) {
                    Plan<?> value = inputs.apply(Shape.of(field.getGenericType(), shape.bindings()));
                    object.steps().add(new Assign(new Read(field, object), value.expression(tape)));
                }
            }
            tape.close();
            return object.steps().isEmpty() ? made : object;
        };
    }
}
