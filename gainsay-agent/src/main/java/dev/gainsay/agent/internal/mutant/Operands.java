package dev.gainsay.agent.internal.mutant;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Where each value in a method comes from and goes to, and what the source called it. */
final class Operands {
    /** An instruction that takes a value, and which of its operands that is. */
    record Consumption(AbstractInsnNode instruction, int operand) {}

    private final MethodNode method;
    private final Map<AbstractInsnNode, Consumption> consumers = new HashMap<>();
    private final Frame<SourceValue>[] frames;

    Operands(String owner, MethodNode method) throws AnalyzerException {
        this.method = method;
        frames = new Analyzer<>(new Tracer()).analyze(owner, method);
    }

    private final class Tracer extends SourceInterpreter {
        Tracer() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            if (instruction.getOpcode() >= Opcodes.ISTORE) {
                note(instruction, List.of(value));
            }
            return super.copyOperation(instruction, value);
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            note(instruction, List.of(value));
            return super.unaryOperation(instruction, value);
        }

        @Override
        public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue one, SourceValue two) {
            note(instruction, List.of(one, two));
            return super.binaryOperation(instruction, one, two);
        }

        @Override
        public SourceValue ternaryOperation(
                AbstractInsnNode instruction, SourceValue one, SourceValue two, SourceValue three) {
            note(instruction, List.of(one, two, three));
            return super.ternaryOperation(instruction, one, two, three);
        }

        @Override
        public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> values) {
            note(instruction, values);
            return super.naryOperation(instruction, values);
        }

        private void note(AbstractInsnNode consumer, List<? extends SourceValue> values) {
            for (int i = 0; i < values.size(); i++) {
                for (AbstractInsnNode producer : values.get(i).insns) {
                    consumers.put(producer, new Consumption(consumer, i));
                }
            }
        }
    }

    /** How many values are on the stack before an instruction, or -1 if nothing leads to it. */
    int depth(AbstractInsnNode instruction) {
        Frame<SourceValue> frame = frames[method.instructions.indexOf(instruction)];
        return frame == null ? -1 : frame.getStackSize();
    }

    /** What made the value that lies so far below the top of the stack. There are several after {@code ?:}. */
    List<AbstractInsnNode> producers(AbstractInsnNode instruction, int below) {
        Frame<SourceValue> frame = frames[method.instructions.indexOf(instruction)];
        return frame.getStack(frame.getStackSize() - 1 - below).insns.stream()
                .sorted(Comparator.comparingInt(method.instructions::indexOf))
                .toList();
    }

    AbstractInsnNode producer(AbstractInsnNode instruction, int below) {
        return producers(instruction, below).stream().findFirst().orElse(instruction);
    }

    @Nullable
    Consumption consumer(AbstractInsnNode producer) {
        return consumers.get(producer);
    }

    /** The variable that an instruction loads, stores or increments, if the class file names it. */
    @Nullable
    LocalVariableNode variable(AbstractInsnNode instruction) {
        int slot = slot(instruction);
        boolean stores = instruction instanceof VarInsnNode && instruction.getOpcode() >= Opcodes.ISTORE;
        int at = method.instructions.indexOf(instruction);
        for (LocalVariableNode variable : variables()) {
            // A variable's scope begins only after its first store.
            if (variable.index == slot
                    && method.instructions.indexOf(variable.start) <= at + (stores ? 1 : 0)
                    && at < method.instructions.indexOf(variable.end)) {
                return variable;
            }
        }
        return null;
    }

    /** Whether an instruction uses a variable of the compiler's, such as the index of a for-each loop. */
    boolean isOnHiddenVariable(AbstractInsnNode instruction) {
        return slot(instruction) >= 0 && !variables().isEmpty() && variable(instruction) == null;
    }

    private List<LocalVariableNode> variables() {
        return Objects.requireNonNullElse(method.localVariables, List.of());
    }

    private static int slot(AbstractInsnNode instruction) {
        if (instruction instanceof IincInsnNode increment) {
            return increment.var;
        }
        return instruction instanceof VarInsnNode access ? access.var : -1;
    }

    /** The sort of {@link Type} that an instruction gives, where the JVM says only {@code int}. */
    int sortOf(AbstractInsnNode producer) {
        LocalVariableNode variable = variable(producer);
        if (variable != null) {
            return Type.getType(variable.desc).getSort();
        } else if (producer instanceof MethodInsnNode call) {
            return Type.getReturnType(call.desc).getSort();
        } else if (producer instanceof FieldInsnNode field) {
            return Type.getType(field.desc).getSort();
        }
        return switch (producer.getOpcode()) {
            case Opcodes.INSTANCEOF -> Type.BOOLEAN;
            case Opcodes.CALOAD, Opcodes.I2C -> Type.CHAR;
            case Opcodes.IAND, Opcodes.IOR, Opcodes.IXOR -> sortOf(producer(producer, 1));
            default -> Type.INT;
        };
    }

    /** The sort of {@link Type} that an integer is used as. */
    int sortWanted(Consumption use) {
        AbstractInsnNode consumer = use.instruction();
        if (consumer instanceof MethodInsnNode call) {
            int receivers = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
            return Type.getArgumentTypes(call.desc)[use.operand() - receivers].getSort();
        } else if (consumer instanceof InvokeDynamicInsnNode dynamic) {
            return Type.getArgumentTypes(dynamic.desc)[use.operand()].getSort();
        } else if (consumer.getOpcode() == Opcodes.IRETURN) {
            return Type.getReturnType(method.desc).getSort();
        } else if (consumer.getOpcode() >= Opcodes.IF_ICMPEQ && consumer.getOpcode() <= Opcodes.IF_ICMPLE) {
            return sortOf(producer(consumer, use.operand()));
        }
        return sortOf(consumer);
    }

    /** The variable, field or call that gives a value, as the source has it, or empty. */
    String nameOf(AbstractInsnNode producer) {
        LocalVariableNode variable = variable(producer);
        if (variable != null) {
            return variable.name;
        } else if (producer instanceof MethodInsnNode call) {
            return call.name + (call.desc.startsWith("()") ? "()" : "(...)");
        } else if (producer instanceof FieldInsnNode field) {
            return field.name;
        }
        return producer.getOpcode() == Opcodes.INSTANCEOF ? "instanceof" : "";
    }

    static @Nullable AbstractInsnNode before(AbstractInsnNode instruction) {
        AbstractInsnNode at = instruction.getPrevious();
        while (at != null && at.getOpcode() < 0) {
            at = at.getPrevious();
        }
        return at;
    }

    static @Nullable AbstractInsnNode after(AbstractInsnNode instruction) {
        AbstractInsnNode at = instruction.getNext();
        while (at != null && at.getOpcode() < 0) {
            at = at.getNext();
        }
        return at;
    }

    static boolean is(@Nullable AbstractInsnNode instruction, int opcode) {
        return instruction != null && instruction.getOpcode() == opcode;
    }
}
