package dev.gainsay.internal.catalog;

import dev.gainsay.internal.catalog.Setter.Use;
import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Provenance;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that is started, given values by its setters, and finished: by a builder, or as a bean.
 *
 * @param finish null for a bean
 */
record AssembledValue(
        Plan<?> start,
        Class<?> started,
        List<Filling> fillings,
        @Nullable Method finish) implements Plan<@Nullable Object> {
    private static final Method ADD = Members.method(Collection.class, "add", Object.class);

    /** A setter with the plan of its argument. An adder's plan makes a list, whose expression is an array. */
    record Filling(Setter setter, Plan<?> argument) {}

    @Override
    @SuppressWarnings("NullAway") // It does not see that this Plan is of a nullable type.
    public @Nullable Object value(Tape tape) {
        Object target = start.value(tape);
        for (Filling filling : fillings) {
            Setter setter = filling.setter();
            if (isCalled(setter, tape)) {
                Object value = filling.argument().value(tape);
                for (Object argument : setter.use() == Use.EACH ? (List<?>) value : Collections.singletonList(value)) {
                    Object next = setter.isGetter()
                            ? call(ADD, call(setter.member(), target, new Object[0]), new Object[] {argument})
                            : call(setter.member(), target, new Object[] {argument});
                    target = isChained(setter) ? next : target;
                }
            }
        }
        return finish == null ? target : call(finish, target, new Object[0]);
    }

    @Override
    public Expr expression(Tape tape) {
        Expr target = start.expression(tape);
        for (Filling filling : fillings) {
            Setter setter = filling.setter();
            if (isCalled(setter, tape)) {
                List<Expr> arguments = setter.use() == Use.EACH
                        ? ((Expr.ArrayOf) filling.argument().expression(tape)).elements()
                        : List.of(Provenance.part(filling.argument(), tape));
                for (Expr argument : arguments) {
                    target = afterSetting(target, setter, argument);
                }
            }
        }
        return finish == null ? target : Expr.Call.on(target, finish);
    }

    private Expr afterSetting(Expr target, Setter setter, Expr argument) {
        if (isChained(setter)) {
            return Expr.Call.on(target, (Method) setter.member(), argument);
        }
        Expr.Local local = target instanceof Expr.Local known ? known : new Expr.Local(started, target, null);
        local.steps().add(step(local, setter, argument));
        return local;
    }

    private static Expr step(Expr.Local bean, Setter setter, Expr argument) {
        if (setter.member() instanceof Field field) {
            return new Expr.Assign(new Expr.Read(field, bean), argument);
        }
        Method method = (Method) setter.member();
        return setter.isGetter()
                ? Expr.Call.on(Expr.Call.on(bean, method), ADD, argument)
                : Expr.Call.on(bean, method, argument);
    }

    /** Whether work goes on with what the setter returns, which for {@code withName} may be a copy. */
    private boolean isChained(Setter setter) {
        if (!(setter.member() instanceof Method method)) {
            return false;
        }
        return finish != null
                ? method.getReturnType().isAssignableFrom(started)
                : method.getReturnType() == started && !method.getName().matches("set[A-Z].*");
    }

    private static boolean isCalled(Setter setter, Tape tape) {
        return setter.use() != Use.AT_MOST_ONCE || tape.flag(1.0 / (1 + tape.depth()));
    }

    private static @Nullable Object call(Member member, @Nullable Object target, Object[] arguments) {
        try {
            if (member instanceof Field field) {
                field.set(target, arguments[0]);
                return null;
            }
            return ((Method) member).invoke(target, arguments);
        } catch (InvocationTargetException refusal) {
            throw MadeValue.refused(member, refusal);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot call " + member, e);
        }
    }
}
