package dev.gainsay.agent.internal.probe;

import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.bytecode.internal.flow.ControlFlow;
import dev.gainsay.internal.tape.Chance;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Puts probes into a class. It adds no member and no branch, so it also serves to retransform a loaded class. */
public final class Instrumenter {
    private final Map<String, WatchedBlocks> watches;
    private final BiConsumer<ClassNode, MethodNode> further;

    /** Probes for edges and operands alone. */
    public Instrumenter() {
        this(Map.of(), (type, method) -> {});
    }

    /**
     * Probes with marks and distances.
     *
     * @param watches by {@code owner.name(descriptor)}, as the class file spells them
     * @param further what else to do to each method, after its blocks have been numbered
     */
    public Instrumenter(Map<String, WatchedBlocks> watches, BiConsumer<ClassNode, MethodNode> further) {
        this.watches = watches;
        this.further = further;
    }

    /** A method that would outgrow the JVM's limit goes without probes. */
    public byte[] instrument(byte[] bytes) {
        Set<String> tooLarge = new HashSet<>();
        while (true) {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, 0);
            for (MethodNode method : type.methods) {
                if (method.instructions.size() > 0) {
                    if (!tooLarge.contains(method.name + method.desc)) {
                        probe(type, method);
                        further.accept(type, method);
                    }
                    if (method.name.equals("<clinit>")) {
                        bracketInitialiser(method);
                    }
                }
            }
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            try {
                return writer.toByteArray();
            } catch (MethodTooLargeException e) {
                if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
                    return bytes;
                }
            }
        }
    }

    private void probe(ClassNode type, MethodNode method) {
        if (method.name.equals("<clinit>")) {
            return;
        }
        String key = type.name + '.' + method.name + method.desc;
        WatchedBlocks watch = watches.get(key);
        List<Block> blocks = new ControlFlow(method).blocks();
        Set<Integer> ids = new HashSet<>();
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            int id = identify(key, block, ids);
            InsnList entry = new InsnList();
            if (watch != null && index == 0) {
                entry.add(mark(watch.entry()));
            }
            if (watch != null) {
                int offset = watch.offsets().get(index);
                InsnList mark = mark(watch.marks().get(index));
                if (offset == 0) {
                    entry.add(mark);
                } else {
                    insertAt(method, block.instructions().get(offset), mark);
                }
            }
            // A handler that guards itself, as that of a synchronized block does, would catch its own probe for ever.
            if (!block.handlers().contains(index)) {
                int distance =
                        watch == null ? WatchedBlocks.FAR : watch.distances().get(index);
                entry.add(OperandCopier.code(
                        new LdcInsnNode(id),
                        new IntInsnNode(Opcodes.BIPUSH, distance),
                        OperandCopier.call(Probes.class, "block", "(II)V")));
            }
            insertAt(method, block.first(), entry);
            probeOperands(method, block, id);
            if (watch != null && (watch.entry() >= 0 || watch.marks().get(0) >= 0)) {
                probeResult(method, block.last());
            }
        }
    }

    private static InsnList mark(int number) {
        return number < 0
                ? new InsnList()
                : OperandCopier.code(new LdcInsnNode(number), OperandCopier.call(Probes.class, "mark", "(I)V"));
    }

    /** Frames name a NEW by the label before it, so nothing may come between them. */
    private static void insertAt(MethodNode method, AbstractInsnNode instruction, InsnList code) {
        if (instruction.getOpcode() == Opcodes.NEW) {
            method.instructions.insert(instruction, code);
        } else {
            method.instructions.insertBefore(instruction, code);
        }
    }

    /** A block keeps its number when the rest of its method is edited, so two versions' traces can be compared. */
    private static int identify(String method, Block block, Set<Integer> taken) {
        long hash = method.hashCode();
        for (AbstractInsnNode instruction : block.instructions()) {
            hash = hash * 31 + instruction.getOpcode();
        }
        do {
            hash = Chance.mix(hash + 1);
        } while (!taken.add((int) hash));
        return (int) hash;
    }

    private static void probeOperands(MethodNode method, Block block, int id) {
        AbstractInsnNode previous = null;
        int site = id;
        for (AbstractInsnNode instruction : block.instructions()) {
            InsnList probe = OperandProbes.before(method, instruction, previous, site);
            if (probe != null) {
                method.instructions.insertBefore(instruction, probe);
                site += 2;
            }
            previous = instruction;
        }
    }

    private static void probeResult(MethodNode method, AbstractInsnNode last) {
        InsnList code = switch (last.getOpcode()) {
            case Opcodes.IRETURN -> OperandCopier.code(new InsnNode(Opcodes.DUP), new InsnNode(Opcodes.I2L));
            case Opcodes.LRETURN -> OperandCopier.code(new InsnNode(Opcodes.DUP2));
            case Opcodes.DRETURN ->
                OperandCopier.code(
                        new InsnNode(Opcodes.DUP2), OperandCopier.call(Double.class, "doubleToLongBits", "(D)J"));
            default -> null;
        };
        if (code != null) {
            code.add(OperandCopier.call(Probes.class, "computed", "(J)V"));
            method.instructions.insertBefore(last, code);
        }
    }

    private static void bracketInitialiser(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.RETURN) {
                method.instructions.insertBefore(
                        instruction, OperandCopier.call(Probes.class, "leaveInitialiser", "()V"));
            }
        }
        method.instructions.insert(OperandCopier.call(Probes.class, "enterInitialiser", "()V"));
    }
}
