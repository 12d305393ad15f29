package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Throw;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.protocol.MemberMap;
import dev.gainsay.worker.internal.protocol.MemberMap.Relation;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a stub give both sides the same answer where a collaborator's method moved to another interface, or changed its
 * type. Where no answer means the same to both, the stub has none, and an input that needs one does not count.
 */
final class ChangedCollaborators {
    private static final Method WRAP = Members.method(Optional.class, "ofNullable", Object.class);
    private static final Method UNWRAP = Members.method(Optional.class, "orElse", Object.class);
    private static final List<Class<?>> WIDER = List.of(byte.class, short.class, int.class, long.class);

    private final SharedApi api;

    /** By the old side's method, the name of the interface that has it now. */
    private final Map<Method, String> moved = new LinkedHashMap<>();

    private final Map<List<Object>, List<Method>> namesakes = new HashMap<>();

    ChangedCollaborators(SharedApi api, MemberMap members) {
        this.api = api;
        members.methods().forEach((name, successor) -> {
            Class<?> origin = successor.relation() == Relation.ANSWERED ? api.find(name.type()) : null;
            Stream.ofNullable(origin)
                    .flatMap(type -> Members.abstractMethods(type).stream())
                    .filter(method -> is(method, name) && api.canName(method.getReturnType()))
                    .forEach(method -> moved.put(method, successor.name().type()));
        });
    }

    private static boolean is(Method method, MethodName name) {
        return method.getName().equals(name.name()) && parameters(method).equals(name.parameters());
    }

    private static List<String> parameters(Method method) {
        return Stream.of(method.getParameterTypes()).map(Class::getTypeName).toList();
    }

    /** Whether a method moved to or from an interface. */
    boolean isRewired(Class<?> type) {
        return moved.containsValue(type.getName())
                || moved.keySet().stream().anyMatch(method -> method.getDeclaringClass() == type);
    }

    boolean hasMoved(Method method) {
        return moved.containsKey(method);
    }

    /** As the old side declares them. */
    List<Method> movedTo(String type) {
        return moved.keySet().stream()
                .filter(method -> type.equals(moved.get(method)))
                .toList();
    }

    /** A stub goes by a method's name, so these are what the new side asks it in place of a method that has changed. */
    private List<Method> replacing(Class<?> type, Method method) {
        return namesakes.computeIfAbsent(List.of(type, method), any -> {
            List<Class<?>> sides = SharedApi.isJdk(type) ? List.of(type) : api.onEachSide(type);
            List<String> known = Stream.of(type.getMethods())
                    .map(ChangedCollaborators::shape)
                    .toList();
            List<Method> now = Stream.of(sides.get(sides.size() - 1).getMethods())
                    .filter(other -> other.getName().equals(method.getName()) && !other.isBridge())
                    .toList();
            return now.stream().anyMatch(other -> shape(other).equals(shape(method)))
                    ? List.of()
                    : now.stream()
                            .filter(other -> !known.contains(shape(other)))
                            .toList();
        });
    }

    private static String shape(Method method) {
        return method.getName() + parameters(method) + result(method);
    }

    private static String result(Method method) {
        return method.getGenericReturnType().getTypeName();
    }

    /** A command that takes other values now is a difference in itself, unless it only takes them in another order. */
    boolean canAnswer(Class<?> type, Method method, boolean command) {
        return replacing(type, method).stream().allMatch(other -> {
            boolean inPlace = Collections.indexOfSubList(parameters(other), parameters(method)) == 0;
            boolean reordered = sorted(other).equals(sorted(method));
            return AddedMethods.tellsOfSame(method, other, type)
                    || ((inPlace || (command && !reordered)) && conversion(method, other) != null);
        });
    }

    private static List<String> sorted(Method method) {
        return parameters(method).stream().sorted().toList();
    }

    /** The same answer in the type that the new side asks for, if that is another. */
    Optional<Answer> retyped(Class<?> type, Answer answer) {
        Expr value = answer.value();
        for (Method other : hasMoved(answer.method()) ? List.<Method>of() : replacing(type, answer.method())) {
            UnaryOperator<Expr> conversion = conversion(answer.method(), other);
            Expr converted =
                    conversion == null || value == null || value instanceof Throw ? value : conversion.apply(value);
            if (converted != null && !converted.equals(value)) {
                return Optional.of(new Answer(other, converted, answer.notedAs(), answer.outage()));
            }
        }
        return Optional.empty();
    }

    /** Null where some old answer has no like in the new type, or only a guess could name it. */
    private static @Nullable UnaryOperator<Expr> conversion(Method was, Method is) {
        Class<?> from = Members.unboxed(was.getReturnType());
        Class<?> to = Members.unboxed(is.getReturnType());
        if (was.getReturnType().getName().equals(is.getReturnType().getName())
                || to == void.class
                || isWidened(was, is)) {
            return value -> value;
        } else if (result(is).equals(optionalOf(was))) {
            return value -> Call.of(WRAP, value);
        } else if (result(was).equals(optionalOf(is)) && !is.getReturnType().isPrimitive()) {
            return value -> Call.on(new Cast(Optional.class, value), UNWRAP, new Literal(null, Object.class));
        } else if (from == to && from.isPrimitive() && was.getReturnType().isPrimitive()) {
            return value -> value;
        } else if (from.isPrimitive()
                && (from == to || (WIDER.contains(from) && WIDER.indexOf(to) > WIDER.indexOf(from)))) {
            Class<?> box = Members.boxed(from);
            return value -> Call.on(new Cast(box, value), Members.method(box, to.getName() + "Value"));
        }
        return null;
    }

    private static String optionalOf(Method method) {
        Class<?> type = method.getReturnType();
        return "java.util.Optional<" + (type.isPrimitive() ? Members.boxed(type).getName() : result(method)) + ">";
    }

    /** As from {@code List<Pet>} to {@code Collection<Pet>}. */
    private static boolean isWidened(Method was, Method is) {
        return result(was).replaceFirst("[^<]*", "").equals(result(is).replaceFirst("[^<]*", ""))
                && SharedApi.ancestors(was.getReturnType()).stream()
                        .anyMatch(ancestor ->
                                ancestor.getName().equals(is.getReturnType().getName()));
    }
}
