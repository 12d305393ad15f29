package dev.gainsay.bytecode.internal.program;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Names for what the compiler numbers across a whole source file: lambdas, accessors and anonymous classes.
 *
 * <p>Adding a lambda to one method turns {@code lambda$other$0} into {@code lambda$other$1}. Here each is numbered
 * within the method that holds it, and an accessor is named for what it accesses.
 */
public final class StableNames extends Remapper {
    private final Map<String, String> classes = new HashMap<>();
    private final Map<String, String> methods = new HashMap<>();

    /** {@code nest} is a top-level class and those within it. */
    public StableNames(List<ClassNode> nest) {
        super(Opcodes.ASM9);
        Map<String, Integer> counts = new HashMap<>();
        List<ClassNode> inOrder = nest.stream()
                .sorted(Comparator.<ClassNode>comparingInt(type -> type.name.length())
                        .thenComparing(type -> type.name))
                .toList();
        for (ClassNode type : inOrder) {
            if (type.outerClass != null) {
                String within = map(type.outerClass) + "$" + holder(type.outerMethod, type.outerMethodDesc);
                classes.put(type.name, within + "$" + counts.merge(within, 1, Integer::sum));
            }
        }
        for (ClassNode type : nest) {
            for (MethodNode method : type.methods) {
                if ((method.access & Opcodes.ACC_SYNTHETIC) == 0) {
                    nameLambdas(type, method, "lambda$" + holder(method.name, method.desc));
                } else if (method.name.startsWith("access$")) {
                    methods.put(type.name + '.' + method.name + method.desc, "access$" + accessed(method));
                }
            }
        }
    }

    private static String holder(@Nullable String name, @Nullable String descriptor) {
        return name == null || name.startsWith("lambda$")
                ? ""
                : name.replaceAll("[<>]", "") + "$" + Integer.toHexString(Objects.hashCode(descriptor));
    }

    private void nameLambdas(ClassNode type, MethodNode holder, String prefix) {
        int count = 0;
        for (AbstractInsnNode instruction : holder.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode dynamic) {
                for (Object argument : dynamic.bsmArgs) {
                    if (argument instanceof Handle body
                            && body.getOwner().equals(type.name)
                            && body.getName().startsWith("lambda$")) {
                        String name = prefix + "$" + count++;
                        if (methods.putIfAbsent(type.name + '.' + body.getName() + body.getDesc(), name) == null) {
                            type.methods.stream()
                                    .filter(method -> method.name.equals(body.getName()))
                                    .forEach(method -> nameLambdas(type, method, name));
                        }
                    }
                }
            }
        }
    }

    private static String accessed(MethodNode accessor) {
        StringBuilder name = new StringBuilder();
        for (AbstractInsnNode instruction : accessor.instructions) {
            if (instruction.getOpcode() >= 0) {
                name.append(
                                instruction instanceof FieldInsnNode field
                                        ? field.name
                                        : instruction instanceof MethodInsnNode call ? call.name : "")
                        .append(instruction.getOpcode());
            }
        }
        return name.toString();
    }

    @Override
    public String map(String internalName) {
        return classes.getOrDefault(internalName, internalName);
    }

    /** A method's name and descriptor. */
    public String method(String owner, String name, String descriptor) {
        String stable = name.indexOf('$') < 0 ? name : methods.getOrDefault(owner + '.' + name + descriptor, name);
        return stable + (classes.isEmpty() || descriptor.indexOf('$') < 0 ? descriptor : mapMethodDesc(descriptor));
    }

    /** A field's name, a colon and its descriptor. */
    String field(String name, String descriptor) {
        return name + ':' + (classes.isEmpty() ? descriptor : mapDesc(descriptor));
    }
}
