package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Inject;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.tape.Discard;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills the fields and setters that a dependency-injection container would. Each side gets what it asks for, so a bean may gain, lose or rename a collaborator.
 */
final class Injection {
    /** A field or setter on one side, in a class that every side has. */
    private record Point(Class<?> owner, Member member, String text) {
        Class<?> type() {
            return member instanceof Method setter ? setter.getParameterTypes()[0] : ((Field) member).getType();
        }

        Type genericType() {
            return member instanceof Method setter
                    ? setter.getGenericParameterTypes()[0]
                    : ((Field) member).getGenericType();
        }
    }

    /** The points that get one value. Without a shape, it is of an interface that only one side has. */
    private record Part(@Nullable Shape shape, List<Point> points, boolean lone) {}

    private Injection() {}

    /** With {@code starts}, the bean's {@link StartCallbacks} are called once it is filled. */
    static Plan<?> around(Plan<?> plan, Shape shape, boolean starts, InputPlans inputs) {
        SharedApi api = inputs.api;
        List<Class<?>> sides = api.onEachSide(shape.raw());
        List<Point> old = points(shape.raw(), api);
        List<Point> next = points(sides.get(sides.size() - 1), api);
        List<Point> gained = new ArrayList<>(without(next, old));
        List<Point> lost = without(old, next);
        List<Part> parts = new ArrayList<>();
        List<Point> lone = new ArrayList<>();
        for (Point point : old) {
            List<Point> sharing = new ArrayList<>(List.of(point));
            if (lost.contains(point)) {
                gained.stream()
                        .filter(other ->
                                other.type().getName().equals(point.type().getName()))
                        .findFirst()
                        .ifPresentOrElse(sharing::add, () -> lone.add(point));
                gained.removeAll(sharing);
            }
            boolean named = api.canName(point.type()) || !lost.contains(point);
            parts.add(new Part(
                    named ? Shape.of(point.genericType(), shape.bindings()) : null, sharing, lone.contains(point)));
        }
        for (Point point : gained) {
            Class<?> described = api.find(point.type().getName());
            parts.add(new Part(described == null ? null : Shape.of(described), List.of(point), true));
        }
        lone.addAll(gained);
        for (Point point : lone) {
            if (!isCollaborator(point.type(), api)) {
                return (ExpressionPlan) tape -> {
                    throw new Discard("only one side injects " + point.member().getName()
                            + ", and no value stands for the other");
                };
            }
        }
        boolean started = starts && inputs.callbacks.existFor(shape.raw());
        return parts.isEmpty() && !started ? plan : filling(plan, shape, parts, started, inputs);
    }

    /** Whether some side has a container fill a field or call a setter. */
    static boolean concerns(Class<?> type, SharedApi api) {
        return api.onEachSide(type).stream().anyMatch(side -> !points(side, api).isEmpty());
    }

    /** Which plain value does what the other side did without it is anyone's guess. */
    private static boolean isCollaborator(Class<?> type, SharedApi api) {
        return !SharedApi.isJdk(type)
                && (type.isInterface() || (api.find(type.getName()) != null && !type.isEnum() && !type.isRecord()));
    }

    private static ExpressionPlan filling(
            Plan<?> plan, Shape shape, List<Part> parts, boolean starts, InputPlans inputs) {
        return tape -> {
            Local bean = new Local(shape.raw(), plan.expression(tape), null);
            // Beans often hold each other, so one that is itself injected is left as its constructor made it.
            if (tape.depth() > 3 && !parts.isEmpty()) {
                return bean;
            }
            Set<Shape> taken = new HashSet<>();
            for (Part part : parts) {
                Shape wanted = part.shape();
                Plan<?> values = wanted == null
                        ? inputs.stubs.handlerOfNew(part.points().get(0).type().getName())
                        : value(wanted, part, taken, inputs);
                Expr drawn = values == null ? null : values.expression(tape);
                Expr value = drawn != null && part.points().size() > 1 ? new Local(drawn.type(), drawn, null) : drawn;
                part.points().forEach(point -> bean.steps().add(new Inject(point.owner(), point.text(), bean, value)));
            }
            if (starts) {
                bean.steps().addAll(inputs.callbacks.steps(bean));
            }
            return bean;
        };
    }

    /** A container injects no null. Where nothing else can be built, null will do only if both sides get it. */
    private static Plan<?> value(Shape shape, Part part, Set<Shape> taken, InputPlans inputs) {
        if (inputs.canBuild(shape)) {
            return (ExpressionPlan) tape -> inputs.beans.dependency(shape, taken, tape);
        } else if (part.lone()) {
            throw new Discard("only one side injects a " + shape);
        }
        return inputs.input(shape);
    }

    private static List<Point> without(List<Point> points, List<Point> others) {
        return points.stream()
                .filter(point -> others.stream().noneMatch(other -> other.text().equals(point.text())))
                .toList();
    }

    private static List<Point> points(Class<?> bean, SharedApi api) {
        List<Point> points = new ArrayList<>();
        for (Class<?> type : SharedApi.ancestors(bean)) {
            Class<?> described = SharedApi.isJdk(type) ? null : api.find(type.getName());
            if (described != null) {
                Stream.<Member>concat(Stream.of(type.getDeclaredFields()), setters(type))
                        .filter(member ->
                                !Members.isStatic(member) && NameGuesses.isInjected((AnnotatedElement) member))
                        .sorted(Members.STABLE_ORDER)
                        .forEach(member -> points.add(new Point(described, member, member.toString())));
            }
        }
        return points;
    }

    private static Stream<Method> setters(Class<?> type) {
        try {
            return Stream.of(type.getDeclaredMethods())
                    .filter(method -> method.getParameterCount() == 1 && !method.isBridge());
        } catch (LinkageError needsAbsentClass) {
            return Stream.empty();
        }
    }
}
