package dev.gainsay.agent.internal.mutant;

import dev.gainsay.internal.BadInput;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The mutations of one class file. The same bytes always give the same list, so an index names one in any JVM. */
public final class ClassMutations {
    /** Receives the mutations of one instruction. */
    interface Sink {
        void add(String change, Mutation.Infection infection, List<AbstractInsnNode> replacement);
    }

    private final ClassNode type = new ClassNode();
    private final List<Mutation> all = new ArrayList<>();

    public ClassMutations(byte[] bytes) {
        new ClassReader(bytes).accept(type, ClassReader.EXPAND_FRAMES);
        for (MethodNode method : type.methods) {
            if (method.instructions.size() > 0) {
                try {
                    addAll(method, new Operands(type.name, method));
                } catch (AnalyzerException e) {
                    throw new BadInput(type.name + " has code that no JVM would load: build it again.", e);
                }
            }
        }
    }

    private void addAll(MethodNode method, Operands operands) {
        boolean inEnumInitialiser = (type.access & Opcodes.ACC_ENUM) != 0 && method.name.equals("<clinit>");
        new WrittenCode(type, method, operands).instructions().forEach((instruction, line) -> {
            Sink sink = (change, infection, replacement) ->
                    all.add(new Mutation(method, instruction, line, change, replacement, infection));
            int opcode = instruction.getOpcode();
            if (instruction instanceof JumpInsnNode jump && opcode != Opcodes.GOTO && opcode != Opcodes.JSR) {
                ConditionMutations.add(jump, operands, sink);
            } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
                ResultMutations.addForReturn(instruction, Type.getReturnType(method.desc), operands, sink);
            } else if (instruction instanceof MethodInsnNode call) {
                ResultMutations.addForCall(call, sink);
            } else {
                ArithmeticMutations.add(instruction, operands, sink);
                ConstantMutations.add(instruction, operands, inEnumInitialiser, sink);
            }
        });
    }

    public ClassNode type() {
        return type;
    }

    public List<Mutation> all() {
        return all;
    }

    /** The class file with one mutation in it, and nothing else changed. */
    public static byte[] apply(byte[] bytes, int index) {
        ClassMutations mutations = new ClassMutations(bytes);
        Mutation mutation = mutations.all.get(index);
        InsnList code = mutation.method().instructions;
        mutation.replacement().forEach(each -> code.insertBefore(mutation.instruction(), each));
        code.remove(mutation.instruction());
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        mutations.type.accept(writer);
        return writer.toByteArray();
    }
}
