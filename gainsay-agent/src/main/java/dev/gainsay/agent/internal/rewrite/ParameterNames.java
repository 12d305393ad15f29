package dev.gainsay.agent.internal.rewrite;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** What a loaded class's own file says of its methods' parameters. */
public final class ParameterNames {
    private ParameterNames() {}

    /** From the debug data, which build tools compile in by default. Empty if there is none. */
    public static Optional<String> of(Method method, int parameter) {
        int slot = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
        for (int i = 0; i < parameter; i++) {
            slot += org.objectweb.asm.Type.getType(method.getParameterTypes()[i])
                    .getSize();
        }
        int wanted = slot;
        return Optional.ofNullable(methods(method.getDeclaringClass())
                        .get(method.getName() + org.objectweb.asm.Type.getMethodDescriptor(method)))
                .map(node -> node.localVariables)
                .flatMap(variables -> variables.stream()
                        .filter(variable -> variable.index == wanted)
                        .findFirst())
                .map(variable -> variable.name);
    }

    /** Gives the methods the names that reflection tells. */
    static void restore(Class<?> type, ClassNode loaded) {
        Map<String, MethodNode> original = methods(type);
        for (MethodNode method : loaded.methods) {
            method.parameters = original.getOrDefault(method.name + method.desc, method).parameters;
        }
    }

    private static Map<String, MethodNode> methods(Class<?> type) {
        ClassNode node = new ClassNode();
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            if (in != null) {
                new ClassReader(in).accept(node, ClassReader.SKIP_FRAMES);
            }
        } catch (IOException | IllegalArgumentException unreadable) {
            return Map.of();
        }
        return node.methods.stream().collect(Collectors.toMap(method -> method.name + method.desc, method -> method));
    }
}
