package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Abridged;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.worker.internal.protocol.FieldWrites;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the fields that only a binder or an ORM can fill: those that no code assigns, though a getter or an annotation
 * offers them, and in an annotated class also those that only have a default. A field that the code does assign is left
 * to the code, so no object breaks a rule that its class keeps.
 */
final class BoundFields {
    private static final Method CONSTRUCTOR = Members.method(Class.class, "getDeclaredConstructor", Class[].class);
    private static final Method OPEN = Members.method(Constructor.class, "setAccessible", boolean.class);
    private static final Method NEW = Members.method(Constructor.class, "newInstance", Object[].class);

    /**
     * One field.
     *
     * @param member its {@code toString}
     * @param required whether validation refuses an object without it
     */
    record Bound(Class<?> owner, String member, Shape shape, boolean required) {}

    private final SharedApi api;
    private final FieldWrites writes;
    private final SharedShapes shapes;

    BoundFields(SharedApi api, FieldWrites writes, SharedShapes shapes) {
        this.api = api;
        this.writes = writes;
        this.shapes = shapes;
    }

    List<Bound> of(Shape shape) {
        List<Bound> bound = new ArrayList<>();
        for (Class<?> owner : SharedApi.ancestors(shape.raw())) {
            if (!SharedApi.isJdk(owner) && !owner.isInterface() && api.canName(owner)) {
                for (Field field : offeredByAll(owner)) {
                    Shape type = shapes.described(Shape.of(field.getGenericType(), shape.bindings()));
                    if (type != null) {
                        bound.add(new Bound(owner, field.toString(), type, NameGuesses.isRequired(field)));
                    }
                }
            }
        }
        return bound;
    }

    /** A field that a later side gained counts too, unless one was lost, which it may be under another name. */
    private List<Field> offeredByAll(Class<?> owner) {
        List<List<Field>> sides = api.onEachSide(owner).stream()
                .map(side -> Stream.of(side.getDeclaredFields())
                        .filter(field -> !Members.isStatic(field) && !field.isSynthetic())
                        .sorted(Members.STABLE_ORDER)
                        .toList())
                .toList();
        List<String> first = sides.get(0).stream().map(Field::toGenericString).toList();
        List<Field> last = sides.get(sides.size() - 1);
        boolean lost = !last.stream().map(Field::toGenericString).toList().containsAll(first);
        return Stream.concat(
                        sides.get(0).stream()
                                .filter(field -> last.stream()
                                        .anyMatch(
                                                other -> other.toGenericString().equals(field.toGenericString()))),
                        last.stream().filter(field -> !lost && !first.contains(field.toGenericString())))
                .filter(this::isBound)
                .toList();
    }

    private boolean isBound(Field field) {
        Class<?> owner = field.getDeclaringClass();
        String key = FieldWrites.key(owner.getName(), field.getName());
        boolean unassigned = writes.unassigned().contains(key);
        if ((!unassigned && !writes.defaulted().contains(key))
                || NameGuesses.isInjected(field)
                || NameGuesses.isKeptFromBinders(field)) {
            return false;
        }
        return NameGuesses.isBound(field)
                || NameGuesses.isBound(owner)
                || (unassigned && (!Modifier.isPrivate(field.getModifiers()) || NameGuesses.hasGetter(field)));
    }

    /** The way in which a binder makes a class whose constructor no code can call, if the class is one for binders. */
    List<Recipe> recipes(Shape shape) {
        Class<?> type = shape.raw();
        boolean made = api.onEachSide(type).stream()
                .allMatch(side -> !Modifier.isAbstract(side.getModifiers())
                        && Stream.of(side.getDeclaredConstructors())
                                .anyMatch(constructor -> constructor.getParameterCount() == 0));
        return made && (NameGuesses.isBound(type) || !of(shape).isEmpty())
                ? List.of(new Recipe(List.of(), none -> (ExpressionPlan) tape -> instantiate(type)))
                : List.of();
    }

    private static Expr instantiate(Class<?> type) {
        Literal token = new Literal(type, Class.class);
        Local constructor = new Local(
                Constructor.class, Call.on(token, CONSTRUCTOR, new ArrayOf(Class[].class, List.of())), "constructor");
        constructor.steps().add(Call.on(constructor, OPEN, new Literal(true, boolean.class)));
        Expr made = Call.on(constructor, NEW, new ArrayOf(Object[].class, List.of()));
        return new Abridged(new Cast(type, made), "instantiate", List.of(token));
    }
}
