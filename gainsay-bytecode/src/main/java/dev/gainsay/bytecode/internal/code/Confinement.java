package dev.gainsay.bytecode.internal.code;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Tells a table of constants from an array that code may change: the first is only ever indexed, measured or cloned. */
public final class Confinement extends SourceInterpreter {
    private final Code.Field field;
    private final boolean initialiser;
    private boolean leaks;

    private Confinement(Code.Field field, boolean initialiser) {
        super(Opcodes.ASM9);
        this.field = field;
        this.initialiser = initialiser;
    }

    /** Whether nothing can change the array in a static final field once its class is initialised. */
    public static boolean holds(Code code, Code.Field field) {
        if (field.is(Opcodes.ACC_SYNTHETIC)) {
            return true;
        }
        ClassNode owner = code.get(field.owner());
        ClassNode host = owner.nestHostClass == null ? owner : code.get(owner.nestHostClass);
        List<String> members = Objects.requireNonNullElse(host.nestMembers, List.of());
        return field.is(Opcodes.ACC_PRIVATE)
                && Stream.concat(Stream.of(host), members.stream().map(code::get))
                        .allMatch(type -> type.methods.stream().noneMatch(method -> leaks(field, type, method)));
    }

    private static boolean leaks(Code.Field field, ClassNode type, MethodNode method) {
        Confinement flow = new Confinement(field, type.name.equals(field.owner()) && method.name.equals("<clinit>"));
        try {
            if (!flow.initialiser && Stream.of(method.instructions.toArray()).anyMatch(flow::reads)) {
                new Analyzer<>(flow).analyze(type.name, method);
            }
            return flow.leaks;
        } catch (AnalyzerException e) {
            return true;
        }
    }

    private boolean reads(AbstractInsnNode instruction) {
        return instruction instanceof FieldInsnNode access && access.name.equals(field.node().name);
    }

    private void use(SourceValue value, boolean harmless) {
        leaks |= !harmless && value.insns.stream().anyMatch(this::reads);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
        return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
        use(value, instruction.getOpcode() == Opcodes.ARRAYLENGTH);
        return super.unaryOperation(instruction, value);
    }

    @Override
    public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue first, SourceValue second) {
        use(first, instruction.getOpcode() >= Opcodes.IALOAD && instruction.getOpcode() <= Opcodes.SALOAD);
        use(second, false);
        return super.binaryOperation(instruction, first, second);
    }

    @Override
    public SourceValue ternaryOperation(
            AbstractInsnNode instruction, SourceValue array, SourceValue index, SourceValue value) {
        use(array, false);
        use(value, false);
        return super.ternaryOperation(instruction, array, index, value);
    }

    @Override
    public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> values) {
        boolean clones =
                instruction instanceof MethodInsnNode call && call.owner.startsWith("[") && call.name.equals("clone");
        values.forEach(value -> use(value, clones));
        return super.naryOperation(instruction, values);
    }
}
