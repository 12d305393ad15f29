package dev.gainsay.agent.internal.hook;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * Where a hook goes in one class of the JDK.
 *
 * @param member if {@code atEntry}, how the methods' names and descriptors start; else the static field or method whose
 *     value is filtered wherever the class reads it
 * @param required false if only some JDKs have it
 */
record HookPlace(String owner, String member, boolean atEntry, boolean required) {
    /** Both lists are separated by spaces. A method that ends in a question mark is not required. */
    static List<HookPlace> entries(String owners, String methods) {
        List<HookPlace> places = new ArrayList<>();
        for (String owner : owners.split(" ", -1)) {
            for (String method : methods.split(" ", -1)) {
                places.add(new HookPlace(owner, method.replace("?", ""), true, !method.endsWith("?")));
            }
        }
        return places;
    }

    /** Which of its classes read a value changes from one JDK to the next, so none is required. */
    static List<HookPlace> reads(String owners, String member) {
        List<HookPlace> places = new ArrayList<>();
        for (String owner : owners.split(" ", -1)) {
            places.add(new HookPlace(owner, member, false, false));
        }
        return places;
    }

    /** A public method without parameters, in whichever class this system's {@code type} has it from. */
    static List<HookPlace> inherited(Class<?> type, String method) {
        try {
            return entries(Type.getInternalName(type.getMethod(method).getDeclaringClass()), method + "(");
        } catch (NoSuchMethodException e) {
            return entries(Type.getInternalName(type), method + "(");
        }
    }

    /** Every way to hand a path to this system's provider of files, whatever its classes and methods are called. */
    static List<HookPlace> takingPaths(Class<?> provider) {
        List<HookPlace> places = new ArrayList<>();
        for (Class<?> type = provider; type != FileSystemProvider.class; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if ((method.getModifiers() & (Modifier.PUBLIC | Modifier.ABSTRACT)) == Modifier.PUBLIC
                        && List.of(method.getParameterTypes()).contains(Path.class)) {
                    String member = method.getName() + Type.getMethodDescriptor(method);
                    places.add(new HookPlace(Type.getInternalName(type), member, true, true));
                }
            }
        }
        return places;
    }
}
