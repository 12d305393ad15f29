package dev.gainsay.diff.internal.scenario;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Fills the fields that a dependency-injection container would fill. The annotations are known by their simple names. */
final class Injection {
    private static final Set<String> ANNOTATIONS =
            Set.of("Inject", "Autowired", "Resource", "EJB", "PersistenceContext", "Value");
    private static final Method GET_FIELD = Members.method(Class.class, "getDeclaredField", String.class);
    private static final Method OPEN = Members.method(Field.class, "setAccessible", boolean.class);
    private static final Method SET = Members.method(Field.class, "set", Object.class, Object.class);

    private Injection() {}

    static Plan<?> around(Plan<?> plan, Shape shape, Api api, Function<Shape, Plan<?>> inputs) {
        List<Field> fields = Api.ancestors(shape.raw()).stream()
                .filter(type -> !Api.isJdk(type) && api.canName(type))
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> !Members.isStatic(field)
                        && Stream.of(field.getAnnotations())
                                .anyMatch(annotation -> ANNOTATIONS.contains(
                                        annotation.annotationType().getSimpleName())))
                .sorted(Members.STABLE_ORDER)
                .toList();
        if (fields.isEmpty()) {
            return plan;
        }
        return (Sketch) tape -> {
            Local bean = new Local(shape.raw(), plan.expression(tape), null);
            // Beans often hold each other, so one that is itself injected is left as its constructor made it.
            for (Field field : tape.depth() > 3 ? List.<Field>of() : fields) {
                Local handle = new Local(
                        Field.class,
                        Call.on(
                                new Literal(field.getDeclaringClass(), Class.class),
                                GET_FIELD,
                                new Literal(field.getName(), String.class)),
                        field.getName() + "Field");
                handle.steps().add(Call.on(handle, OPEN, new Literal(true, boolean.class)));
                bean.steps()
                        .add(Call.on(
                                handle,
                                SET,
                                bean,
                                inputs.apply(Shape.of(field.getGenericType(), shape.bindings()))
                                        .expression(tape)));
            }
            return bean;
        };
    }
}
