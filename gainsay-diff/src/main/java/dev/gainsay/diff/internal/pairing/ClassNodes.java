package dev.gainsay.diff.internal.pairing;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** One side's classes with their debug data, for what a summary of them leaves out. */
final class ClassNodes {
    /**
     * A parameter, or the receiver.
     *
     * @param name empty if the class file does not say
     * @param used whether the code ever loads it
     */
    record Slot(Type type, String name, boolean used) {}

    private final ClassPath files;
    private final Map<String, ClassNode> read = new HashMap<>();

    ClassNodes(ClassPath files) {
        this.files = files;
    }

    ClassNode type(String name) {
        return read.computeIfAbsent(name, any -> {
            ClassNode node = new ClassNode();
            new ClassReader(Objects.requireNonNull(files.read(name + ".class"))).accept(node, ClassReader.SKIP_FRAMES);
            return node;
        });
    }

    /** For a part of an initialiser, the whole. */
    MethodNode method(MethodInfo method) {
        return type(method.spelling().substring(0, method.spelling().indexOf('.'))).methods.stream()
                .filter(node -> method.spelling().endsWith('.' + node.name + node.desc)
                        || (node.name.equals(MethodInfo.INITIALISER)
                                && method.name().startsWith(node.name)))
                .findFirst()
                .orElseThrow();
    }

    static Slot receiver(String owner, MethodNode method) {
        return new Slot(Type.getObjectType(owner), "", loads(method, 0));
    }

    static List<Slot> parameters(MethodNode method) {
        List<Slot> slots = new ArrayList<>();
        int local = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        for (Type type : Type.getArgumentTypes(method.desc)) {
            slots.add(new Slot(type, name(method, slots.size(), local), loads(method, local)));
            local += type.getSize();
        }
        return slots;
    }

    private static String name(MethodNode method, int index, int local) {
        Stream<String> declared = Stream.ofNullable(method.parameters)
                .filter(all -> all.size() == Type.getArgumentCount(method.desc))
                .map(all -> all.get(index).name);
        Stream<String> debugged = Stream.ofNullable(method.localVariables)
                .flatMap(List::stream)
                .filter(variable -> variable.index == local)
                .map(variable -> variable.name);
        return Stream.concat(declared, debugged)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }

    private static boolean loads(MethodNode method, int local) {
        return Stream.of(method.instructions.toArray())
                .anyMatch(instruction -> instruction instanceof VarInsnNode load && load.var == local);
    }
}
