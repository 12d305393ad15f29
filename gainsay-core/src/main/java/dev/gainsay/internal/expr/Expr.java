package dev.gainsay.internal.expr;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Java expression. Classes and members in it are descriptions: an evaluator may link them anew by name. */
public sealed interface Expr {
    /** The erased static type. */
    Class<?> type();

    /** A primitive, string or class literal, or null. */
    record Literal(@Nullable Object value, Class<?> type) implements Expr {}

    /** A value that no expression describes. */
    record Opaque(String text, Class<?> type) implements Expr {}

    /** A constructor call, or a method call whose receiver is null when the method is static. */
    record Call(Executable target, @Nullable Expr receiver, List<Expr> arguments) implements Expr {
        public static Call of(Executable target, Expr... arguments) {
            return new Call(target, null, List.of(arguments));
        }

        public static Call on(Expr receiver, Method target, Expr... arguments) {
            return new Call(target, receiver, List.of(arguments));
        }

        @Override
        public Class<?> type() {
            return target instanceof Method method ? method.getReturnType() : target.getDeclaringClass();
        }
    }

    /** A field, whose owner is null when it is static. */
    record Read(Field field, @Nullable Expr owner) implements Expr {
        @Override
        public Class<?> type() {
            return field.getType();
        }
    }

    /** Sets a field. It stands only as a step of a {@link Local}. */
    record Assign(Read field, Expr value) implements Expr {
        @Override
        public Class<?> type() {
            return void.class;
        }
    }

    /**
     * Sets a field, or calls a setter or a method that starts a bean, by reflection, as a container would, and does
     * nothing if the class has no such member. It stands only as a step of a {@link Local}.
     *
     * @param member its {@code toString}
     * @param value null for a proxy of the member's type that has no answers, and a handler for one that has
     */
    record Inject(
            Class<?> owner,
            String member,
            Expr bean,
            @Nullable Expr value) implements Expr {
        public boolean isOfProxy() {
            return value == null
                    || (value.type() == InvocationHandler.class && !member.contains(InvocationHandler.class.getName()));
        }

        /** Whether it calls a method that takes no value. */
        public boolean isStart() {
            return member.contains("()");
        }

        public boolean isSetter() {
            return member.contains("(");
        }

        @Override
        public Class<?> type() {
            return void.class;
        }
    }

    /** An array of the given array type. */
    record ArrayOf(Class<?> type, List<Expr> elements) implements Expr {}

    /** An element of an array. */
    record Element(Expr array, int index) implements Expr {
        @Override
        public Class<?> type() {
            return array.type().getComponentType();
        }
    }

    /** A value seen as another type. */
    record Cast(Class<?> type, Expr value) implements Expr {}

    /** A conditional. */
    record Either(Expr condition, Expr then, Expr otherwise) implements Expr {
        @Override
        public Class<?> type() {
            return then.type();
        }
    }

    /** A value that takes much code to make, and that a reader sees as {@code head(shown)}. */
    record Abridged(Expr whole, String head, List<Expr> shown) implements Expr {
        @Override
        public Class<?> type() {
            return whole.type();
        }
    }

    /** An argument of the {@link Answer}, or the index of the {@link Repeat}, that most closely encloses it. */
    record Argument(int index, Class<?> type) implements Expr {}

    /** The proxy that is being called. It stands only as the whole value of an {@link Answer}. */
    record Self(Class<?> type) implements Expr {}

    /** A loop that makes a call so many times. It stands only as a step of a {@link Local}. */
    record Repeat(int times, Expr call) implements Expr {
        @Override
        public Class<?> type() {
            return void.class;
        }
    }

    /** Throws. It stands only as the whole value of an {@link Answer}. */
    record Throw(Expr exception) implements Expr {
        @Override
        public Class<?> type() {
            return void.class;
        }
    }

    /**
     * What a {@link Stub} does when a method is called.
     *
     * @param value null for a method that returns nothing
     * @param notedAs the name under which a call is noted in the stub's log, or null if it is no command
     * @param outage null if it answers alike from the first call on
     */
    record Answer(
            Method method,
            @Nullable Expr value,
            @Nullable String notedAs,
            @Nullable Outage outage) {
        /** Of a question. */
        public Answer(Method method, @Nullable Expr value) {
            this(method, value, null, null);
        }

        public boolean command() {
            return notedAs != null;
        }
    }

    /** An exception that is thrown in the place of an answer while a condition holds. */
    record Outage(Expr condition, Expr exception) {}

    /**
     * An implementation of an interface or an abstract class: a lambda where that is possible. A method with no answer
     * runs its default body if it has one, and is otherwise not to be called.
     *
     * @param log a list that gets, for each command, a list of its name and its arguments
     * @param parent null for an interface
     */
    record Stub(
            Class<?> type,
            List<Answer> answers,
            @Nullable Expr log,
            @Nullable Parent parent) implements Expr {
        public Stub(Class<?> type, List<Answer> answers, @Nullable Expr log) {
            this(type, answers, log, null);
        }

        /** The answer that was made for exactly this method, or null. */
        public @Nullable Answer answerTo(Method method) {
            return answers.stream()
                    .filter(answer -> answer.method().equals(method))
                    .findFirst()
                    .orElse(null);
        }
    }

    /** What a {@link Stub} owes the abstract class that it extends. */
    record Parent(Call constructor, List<Overriding> methods) {}

    /** An abstract method, with the types that a subclass must declare it with. */
    record Overriding(Method method, Class<?> result, List<Class<?>> parameters) {}

    /**
     * A local variable: a value that is made once, prepared by calls, and the same object wherever it is mentioned. It
     * has identity, and its steps mention it.
     */
    final class Local implements Expr {
        private final Class<?> type;
        private final Expr initial;
        private final List<Expr> steps = new ArrayList<>();
        private final @Nullable String name;

        public Local(Class<?> type, Expr initial, @Nullable String name) {
            this.type = type;
            this.initial = initial;
            this.name = name;
        }

        @Override
        public Class<?> type() {
            return type;
        }

        public Expr initial() {
            return initial;
        }

        /** The statements that follow the declaration, or further declarations. The list may be added to. */
        public List<Expr> steps() {
            return steps;
        }

        /** A name to prefer over one made from the type. */
        public @Nullable String name() {
            return name;
        }
    }
}
