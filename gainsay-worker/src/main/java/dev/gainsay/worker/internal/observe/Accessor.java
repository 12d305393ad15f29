package dev.gainsay.worker.internal.observe;

import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.observe.AccessPath.Step;
import dev.gainsay.worker.internal.observe.AccessPath.Template;
import dev.gainsay.worker.internal.observe.Observation.Note;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One way to get a value from an object, both to run and to print.
 *
 * @param name the member's, or the source text
 * @param view the type that offers it
 * @param note what a difference in it is, if no finding
 */
record Accessor(
        String name,
        Class<?> view,
        long key,
        Step step,
        Look<Object> look,
        @Nullable Note note) {
    /** Gets the value. */
    @FunctionalInterface
    interface Look<T> {
        @Nullable
        Object at(T value) throws Throwable;
    }

    /** A method of the JDK. */
    static Accessor of(Class<?> type, String name) {
        Method method = Members.method(type, name);
        return of(method, type, () -> method);
    }

    /** A getter or a field. It is printed as {@code member}, and {@code linked} is its namesake on the side. */
    static Accessor of(Member member, Class<?> view, Callable<Member> linked) {
        if (member instanceof Method method) {
            return of(
                    member.getName(),
                    view,
                    (value, printer) -> Call.on(value, method),
                    value -> invoke((Method) linked.call(), value));
        }
        return of(
                member.getName(),
                view,
                (value, printer) -> new Read((Field) member, value),
                value -> ((Field) linked.call()).get(value));
    }

    static <T> Accessor template(Class<T> type, String format, Class<?> result, Look<T> look) {
        return of(format, type, new Template(format, result), value -> look.at(type.cast(value)));
    }

    static Accessor of(String name, Class<?> view, Step step, Look<Object> look) {
        return new Accessor(name, view, PlainValues.text(view.getName() + " " + name), step, look, null);
    }

    private static @Nullable Object invoke(Method method, Object value) throws Throwable {
        try {
            return method.invoke(value);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getTargetException();
        }
    }

    Accessor noting(@Nullable Note sort) {
        return new Accessor(name, view, key, step, look, sort);
    }

    AccessPath from(AccessPath holder) {
        return holder.then(step, view, key);
    }
}
