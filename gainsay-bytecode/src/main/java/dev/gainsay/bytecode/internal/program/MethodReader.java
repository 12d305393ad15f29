package dev.gainsay.bytecode.internal.program;

import static dev.gainsay.bytecode.internal.program.InstructionReader.combine;

import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.bytecode.internal.flow.ControlFlow;
import dev.gainsay.bytecode.internal.program.MethodInfo.BlockInfo;
import dev.gainsay.bytecode.internal.program.Use.How;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Summarises the methods of one class. */
final class MethodReader {
    private static final int BEHAVIOURAL_FLAGS =
            Opcodes.ACC_STATIC | Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT;

    private final StableNames names;
    private final ClassNode type;

    MethodReader(StableNames names, ClassNode type) {
        this.names = names;
        this.type = type;
    }

    MethodInfo read(MethodNode method) {
        ControlFlow flow = new ControlFlow(method);
        InstructionReader reader = new InstructionReader(names, type);
        int parameterSlots = (Type.getArgumentsAndReturnSizes(method.desc) >> 2)
                - ((method.access & Opcodes.ACC_STATIC) == 0 ? 0 : 1);
        Map<Integer, Integer> locals = new HashMap<>();
        List<BlockInfo> blocks = new ArrayList<>();
        long fingerprint = method.access & BEHAVIOURAL_FLAGS;
        for (Block block : flow.blocks()) {
            long hash = 0;
            Map<Integer, Long> lineHashes = new LinkedHashMap<>();
            char[] operations = new char[block.instructions().size()];
            char[] wiring = new char[operations.length];
            for (int i = 0; i < block.instructions().size(); i++) {
                AbstractInsnNode instruction = block.instructions().get(i);
                if (i > 0 && repeatsCast(block.instructions().get(i - 1), instruction)) {
                    continue;
                }
                long read = reader.read(instruction);
                int local = local(instruction);
                // Which parameter is read matters to a block. Other locals are numbered as they first appear.
                long step = local >= 0 && local < parameterSlots ? combine(read, local) : read;
                hash = combine(hash, step);
                lineHashes.put(
                        block.lines().get(i),
                        combine(lineHashes.getOrDefault(block.lines().get(i), 0L), step));
                int number = local < parameterSlots ? -1 : locals.computeIfAbsent(local, any -> locals.size());
                fingerprint = combine(combine(fingerprint, step), number);
                operations[i] = (char) step;
                wiring[i] = (char) combine(step, number);
            }
            wiring[wiring.length - 1] ^= (char) block.successors().hashCode();
            for (int successor : block.successors()) {
                fingerprint = combine(fingerprint, successor);
            }
            List<Integer> successors = new ArrayList<>(block.successors());
            successors.addAll(block.handlers());
            blocks.add(new BlockInfo(
                    hash, lineHashes, successors, reader.takeUses(), new String(operations), new String(wiring)));
        }
        for (TryCatchBlockNode range : method.tryCatchBlocks) {
            fingerprint = combine(
                    combine(
                            combine(combine(fingerprint, flow.indexOf(range.start)), flow.indexOf(range.end)),
                            flow.indexOf(range.handler)),
                    String.valueOf(range.type));
            if (range.type != null) {
                blocks.get(flow.indexOf(range.handler)).uses().add(new Use(How.TEST, range.type, ""));
            }
        }
        return new MethodInfo(
                names.map(type.name),
                names.method(type.name, method.name, method.desc),
                type.name + '.' + method.name + method.desc,
                method.access,
                fingerprint,
                blocks,
                reader.constants());
    }

    /**
     * Cuts a static initialiser after each field that it sets, so that one changed table does not count as a change to
     * every static field. Where values pass through locals or branches, a part includes those before it that do.
     */
    List<MethodInfo> readInitialiser(MethodNode method) {
        Map<String, MethodInfo> parts = new LinkedHashMap<>();
        List<AbstractInsnNode> shared = new ArrayList<>();
        List<AbstractInsnNode> part = new ArrayList<>();
        ControlFlow flow = new ControlFlow(method);
        Map<AbstractInsnNode, Integer> lines = new HashMap<>();
        for (Block block : flow.blocks()) {
            for (int i = 0; i < block.instructions().size(); i++) {
                AbstractInsnNode instruction = block.instructions().get(i);
                part.add(instruction);
                lines.put(instruction, block.lines().get(i));
                if (instruction.getOpcode() == Opcodes.PUTSTATIC || instruction.getOpcode() == Opcodes.RETURN) {
                    String name =
                            MethodInfo.INITIALISER + (instruction instanceof FieldInsnNode field ? field.name : "");
                    while (parts.containsKey(name)) {
                        name += "'";
                    }
                    if (part.stream().anyMatch(each -> local(each) >= 0 || each instanceof JumpInsnNode)) {
                        shared.addAll(part);
                        part = shared;
                    }
                    parts.put(name, readPart(name, part, lines));
                    part = new ArrayList<>();
                }
            }
        }
        return List.copyOf(parts.values());
    }

    private MethodInfo readPart(String name, List<AbstractInsnNode> part, Map<AbstractInsnNode, Integer> lines) {
        InstructionReader reader = new InstructionReader(names, type);
        Map<Integer, Long> lineHashes = new LinkedHashMap<>();
        long hash = 0;
        for (AbstractInsnNode instruction : part) {
            long step = combine(reader.read(instruction), local(instruction));
            for (LabelNode target : ControlFlow.targets(instruction)) {
                AbstractInsnNode next = target;
                while (next.getOpcode() < 0) {
                    next = next.getNext();
                }
                step = combine(step, part.indexOf(next));
            }
            hash = combine(hash, step);
            int line = lines.getOrDefault(instruction, 0);
            lineHashes.put(line, combine(lineHashes.getOrDefault(line, 0L), step));
        }
        BlockInfo block = new BlockInfo(hash, lineHashes, List.of(), reader.takeUses(), "", "");
        return new MethodInfo(
                names.map(type.name),
                name + "()V",
                type.name + '.' + name + "()V",
                Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE,
                hash,
                List.of(block),
                reader.constants());
    }

    private static int local(AbstractInsnNode instruction) {
        return instruction instanceof VarInsnNode variable
                ? variable.var
                : instruction instanceof IincInsnNode increment ? increment.var : -1;
    }

    /** Older compilers cast twice to the same class. */
    private static boolean repeatsCast(AbstractInsnNode previous, AbstractInsnNode instruction) {
        return previous.getOpcode() == Opcodes.CHECKCAST
                && instruction.getOpcode() == Opcodes.CHECKCAST
                && ((TypeInsnNode) previous).desc.equals(((TypeInsnNode) instruction).desc);
    }
}
