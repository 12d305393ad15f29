package dev.gainsay.internal.expr;

import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Stub;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where printed arguments must be spelled out for the compiler to choose the intended overload. */
final class Overloads {
    private Overloads() {}

    /** Whether an argument, uncast, would also suit another overload or be taken for a variable-arity element. */
    static boolean needsCast(Class<?> owner, Call call, int index) {
        Executable target = call.target();
        Expr argument = call.arguments().get(index);
        if (target.isVarArgs() && index == target.getParameterCount() - 1 && JavaPrinter.isNull(argument)) {
            return true;
        }
        return rivals(owner, target)
                .filter(rival -> rival.getParameterCount() == target.getParameterCount())
                .filter(rival -> rival.getParameterTypes()[index] != target.getParameterTypes()[index])
                .anyMatch(rival -> IntStream.range(0, rival.getParameterCount())
                        .allMatch(i -> suits(call.arguments().get(i), rival.getParameterTypes()[i])));
    }

    /** Whether the array that ends a call can be written as its elements. */
    static boolean canSpread(Executable target, ArrayOf array) {
        if (!target.isVarArgs()
                || (array.elements().size() == 1
                        && array.elements().get(0).type().isArray())) {
            return false;
        }
        Class<?> owner = target.getDeclaringClass();
        // The JDK's own collection factories mean the same in every overload, and so do its file options.
        return owner.getPackageName().equals("java.util")
                || owner == Files.class
                || rivals(owner, target).findAny().isEmpty();
    }

    private static Stream<Executable> rivals(Class<?> owner, Executable target) {
        Stream<Executable> all = target instanceof Constructor
                ? Stream.of(owner.getDeclaredConstructors())
                : Stream.concat(Stream.of(owner.getMethods()), Stream.of(owner.getDeclaredMethods()));
        return all.filter(rival -> rival.getName().equals(target.getName())
                && !Modifier.isPrivate(rival.getModifiers())
                && !Arrays.equals(rival.getParameterTypes(), target.getParameterTypes()));
    }

    private static boolean suits(Expr argument, Class<?> parameter) {
        if (JavaPrinter.isNull(argument)) {
            return !parameter.isPrimitive();
        }
        if (argument instanceof Stub stub && stub.parent() == null) {
            return parameter.isInterface() || parameter == Object.class;
        }
        return argument.type() == Object.class
                || Members.boxed(parameter).isAssignableFrom(Members.boxed(argument.type()))
                || (parameter.isPrimitive() && Members.unboxed(argument.type()).isPrimitive());
    }
}
