package dev.gainsay.bytecode.internal.program;

import dev.gainsay.internal.store.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.MethodRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The fingerprints of one class file. Lines, the names of locals, the order of the constant pool and the numbering of
 * lambdas are no part of them; all else is.
 */
public final class ClassFingerprint {
    /** What stands for a method, or anything else, that is not there. */
    public static final String ABSENT = "absent";

    public final String digest;
    public final ClassNode node = new ClassNode();

    /** The classes that its declarations name, where reflection can go from it. */
    public final Set<String> named;

    /** Of everything but the code: parents, members, constants and annotations. */
    public final String shape;

    private final StableNames names;
    private final Map<String, MethodNode> methods = new HashMap<>();
    private final Map<String, String> bodies = new ConcurrentHashMap<>();

    public ClassFingerprint(byte[] classFile) {
        digest = Rows.digest(classFile);
        new ClassReader(classFile).accept(node, ClassReader.SKIP_FRAMES);
        names = new StableNames(List.of(node));
        for (MethodNode method : node.methods) {
            // An old javac makes the same accessor again for each use of a protected member.
            MethodNode namesake = methods.put(key(method), method);
            if (namesake != null && !print(namesake).equals(print(method))) {
                throw new IllegalStateException("two of its methods are called " + key(method));
            }
        }
        ClassNode bare = new ClassNode();
        new ClassReader(classFile).accept(bare, ClassReader.SKIP_CODE);
        bare.sourceDebug = null;
        bare.nestMembers = null;
        bare.methods.removeIf(
                method -> method.name.startsWith("lambda$") && (method.access & Opcodes.ACC_SYNTHETIC) != 0);
        // The list also has every nested class that the code happens to use.
        bare.innerClasses.removeIf(inner -> !inner.name.equals(bare.name) && !bare.name.equals(inner.outerName));
        ClassWriter writer = new ClassWriter(0);
        bare.accept(writer);
        named = new References(bare).classes;
        shape = Rows.digest(writer.toByteArray());
    }

    public String key(MethodNode method) {
        return names.method(node.name, method.name, method.desc);
    }

    public String body(String key) {
        MethodNode method = methods.get(key);
        return method == null ? ABSENT : bodies.computeIfAbsent(key, any -> print(method));
    }

    private synchronized String print(MethodNode method) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, 0, "Body", null, null, null);
        MethodVisitor code = new MethodRemapper(
                writer.visitMethod(method.access, "body", method.desc, null, null), new Remapper(Opcodes.ASM9) {
                    @Override
                    public String mapMethodName(String owner, String name, String descriptor) {
                        return names.method(owner, name, descriptor);
                    }
                });
        method.instructions.resetLabels();
        code.visitCode();
        method.tryCatchBlocks.forEach(range -> range.accept(code));
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getType() != AbstractInsnNode.LINE) {
                instruction.accept(code);
            }
        }
        code.visitMaxs(0, 0);
        return Rows.digest(writer.toByteArray());
    }

    /** Of the whole class. */
    public String whole() {
        return Rows.digest(shape
                + new TreeSet<>(methods.keySet())
                        .stream().map(key -> key + body(key)).toList());
    }
}
