package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Inject;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Calls the methods that a container calls on a bean once it is filled, such as one marked {@code @PostConstruct}. Each
 * side gets its own, so work may move between a constructor and such a method.
 */
final class StartCallbacks {
    /** A method that some side has, in a class that every side has. */
    private record Callback(Class<?> owner, String name, String text) {}

    private final SharedApi api;
    private final ScenarioDraft draft;
    private final Map<Class<?>, List<Callback>> known = new HashMap<>();

    StartCallbacks(SharedApi api, ScenarioDraft draft) {
        this.api = api;
        this.draft = draft;
    }

    boolean existFor(Class<?> type) {
        return !of(type).isEmpty();
    }

    /** The steps that start a bean. The method under examination is left out, since a container calls it only once. */
    List<Expr> steps(Local bean) {
        return of(bean.type()).stream()
                .filter(callback -> !callback.name().equals(draft.examined))
                .<Expr>map(callback -> new Inject(callback.owner(), callback.text(), bean, null))
                .toList();
    }

    /**
     * Has the objects that a test made started, in place of the calls by which the test did so, which only one side may
     * offer. That comes after the last step that fills them.
     */
    List<Expr> amongRecorded(List<Expr> recorded, List<Local> made) {
        List<Expr> steps = new ArrayList<>(recorded);
        for (Local bean : made.stream().filter(each -> existFor(each.type())).toList()) {
            int last = -1;
            for (int i = 0; i < steps.size(); i++) {
                last = fills(steps.get(i), bean) || starts(steps.get(i), bean) ? i : last;
            }
            if (last < 0) {
                bean.steps().addAll(steps(bean));
            } else {
                steps.addAll(last + 1, steps(bean));
                steps.removeIf(step -> starts(step, bean));
            }
        }
        return steps;
    }

    private static boolean fills(Expr step, Local bean) {
        return (step instanceof Inject inject && inject.bean() == bean)
                || (step instanceof Expr.Assign assign && assign.field().owner() == bean)
                || (step instanceof Call call
                        && call.receiver() == bean
                        && call.target() instanceof Method method
                        && (NameGuesses.isInjected(method) || NameGuesses.isSetter(method)));
    }

    private boolean starts(Expr step, Local bean) {
        return step instanceof Call call && call.receiver() == bean && includes(bean.type(), call.target());
    }

    boolean includes(Class<?> type, Executable method) {
        return method.getParameterCount() == 0
                && of(type).stream().anyMatch(callback -> callback.name().equals(method.getName()));
    }

    private List<Callback> of(Class<?> type) {
        return known.computeIfAbsent(
                type,
                any -> api.onEachSide(type).stream()
                        .flatMap(this::onSide)
                        .distinct()
                        .toList());
    }

    /** A superclass's come first. An override is called in place of what it overrides, so each name counts once. */
    private Stream<Callback> onSide(Class<?> bean) {
        List<Class<?>> lineage = new ArrayList<>(SharedApi.ancestors(bean));
        Collections.reverse(lineage);
        Map<String, Callback> byName = new LinkedHashMap<>();
        for (Class<?> type : lineage) {
            Class<?> described = SharedApi.isJdk(type) || type.isInterface() ? null : api.find(type.getName());
            if (described != null && !api.isOfLibrary(described)) {
                declaredBy(type)
                        .forEach(method -> byName.putIfAbsent(
                                Modifier.isPrivate(method.getModifiers()) ? method.toString() : method.getName(),
                                new Callback(described, method.getName(), method.toString())));
            }
        }
        return byName.values().stream();
    }

    static Stream<Method> declaredBy(Class<?> type) {
        try {
            return Stream.of(type.getDeclaredMethods())
                    .filter(method -> !Members.isStatic(method) && !method.isBridge() && NameGuesses.startsBean(method))
                    .sorted(Members.STABLE_ORDER);
        } catch (LinkageError needsAbsentClass) {
            return Stream.empty();
        }
    }
}
