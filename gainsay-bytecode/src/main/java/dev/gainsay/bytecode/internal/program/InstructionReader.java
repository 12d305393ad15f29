package dev.gainsay.bytecode.internal.program;

import dev.gainsay.bytecode.internal.flow.ControlFlow;
import dev.gainsay.bytecode.internal.program.Use.How;
import dev.gainsay.internal.tape.Chance;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Reads instructions one by one: what each does as a hash, what it uses, and its constants. */
final class InstructionReader {
    private static final Set<String> OF_OBJECT = Set.of(
            "toString()Ljava/lang/String;",
            "hashCode()I",
            "equals(Ljava/lang/Object;)Z",
            "getClass()Ljava/lang/Class;");

    private static final String LAMBDAS = "java/lang/invoke/LambdaMetafactory";

    private final StableNames names;
    private final ClassNode type;
    private final Set<Object> constants = new LinkedHashSet<>();
    private List<Use> uses = new ArrayList<>();

    InstructionReader(StableNames names, ClassNode type) {
        this.names = names;
        this.type = type;
    }

    static long combine(long hash, long value) {
        return Chance.mix(hash * 31 + value + 1);
    }

    static long combine(long hash, String text) {
        long all = text.length();
        for (int i = 0; i < text.length(); i++) {
            all = (all ^ text.charAt(i)) * 0x100000001B3L;
        }
        return combine(hash, all);
    }

    List<Object> constants() {
        return List.copyOf(constants);
    }

    /** The uses since the last call. */
    List<Use> takeUses() {
        List<Use> taken = uses;
        uses = new ArrayList<>();
        return taken;
    }

    /** A hash of an instruction without its local and its jump targets. */
    long read(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            return call(
                    opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE,
                    call.owner,
                    call.name,
                    call.desc);
        } else if (instruction instanceof FieldInsnNode field) {
            How how = switch (opcode) {
                case Opcodes.GETSTATIC -> How.READ_STATIC;
                case Opcodes.PUTSTATIC -> How.WRITE_STATIC;
                case Opcodes.GETFIELD -> How.READ;
                default -> How.WRITE;
            };
            return use(how, field.owner, names.field(field.name, field.desc));
        } else if (opcode == Opcodes.MONITORENTER) {
            use(How.LOCK, "java/lang/Object", "");
        } else if (instruction instanceof TypeInsnNode operand) {
            if (opcode == Opcodes.CHECKCAST) {
                name(Type.getObjectType(operand.desc));
            }
            return opcode == Opcodes.NEW || opcode == Opcodes.INSTANCEOF
                    ? use(opcode == Opcodes.NEW ? How.CREATE : How.TEST, operand.desc, "")
                    : combine(opcode, names.mapType(operand.desc));
        } else if (instruction instanceof LdcInsnNode load) {
            return constant(load.cst);
        } else if (instruction instanceof IntInsnNode operand) {
            return opcode == Opcodes.NEWARRAY ? combine(opcode, operand.operand) : constant(operand.operand);
        } else if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
            return constant(opcode - Opcodes.ICONST_0);
        } else if (instruction instanceof IincInsnNode increment) {
            return combine(opcode, increment.incr);
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            return combine(array.dims, names.mapDesc(array.desc));
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            long hash =
                    combine(combine(opcode, dynamic.bsm.toString()), dynamic.name + names.mapMethodDesc(dynamic.desc));
            for (Object argument : dynamic.bsmArgs) {
                hash = combine(hash, constant(argument));
            }
            if (dynamic.bsm.getOwner().equals(LAMBDAS) && dynamic.bsmArgs[1] instanceof Handle body) {
                use(
                        How.LAMBDA,
                        Type.getReturnType(dynamic.desc).getInternalName(),
                        names.mapType(body.getOwner())
                                + '.'
                                + names.method(body.getOwner(), body.getName(), body.getDesc()));
            }
            return hash;
        }
        long hash = opcode;
        for (int key : ControlFlow.cases(instruction)) {
            hash = combine(hash, constant(key));
        }
        return hash;
    }

    /** Compilers differ in how they call a private method, and in the owner that they give {@code Object}'s methods. */
    private long call(boolean virtual, String owner, String name, String descriptor) {
        String member = names.method(owner, name, descriptor);
        boolean dispatched = virtual
                && !(owner.equals(type.name)
                        && type.methods.stream()
                                .anyMatch(method -> (method.access & Opcodes.ACC_PRIVATE) != 0
                                        && method.name.equals(name)
                                        && method.desc.equals(descriptor)));
        long hash = use(dispatched ? How.DISPATCH : How.CALL, owner, member);
        return dispatched && OF_OBJECT.contains(member) ? combine(0, member) : hash;
    }

    private long use(How how, String owner, String member) {
        String stable = names.mapType(owner);
        uses.add(new Use(how, stable, member));
        return combine(combine(combine(0, how.name()), stable), member);
    }

    private void name(Type named) {
        Type element = named.getSort() == Type.ARRAY ? named.getElementType() : named;
        if (element.getSort() == Type.OBJECT) {
            use(How.NAME, element.getInternalName(), "");
        }
    }

    private long constant(Object value) {
        if (value instanceof Handle handle) {
            int tag = handle.getTag();
            if (tag <= Opcodes.H_PUTSTATIC) {
                return combine(tag, use(How.READ, handle.getOwner(), names.field(handle.getName(), handle.getDesc())));
            } else if (tag == Opcodes.H_NEWINVOKESPECIAL) {
                use(How.CREATE, handle.getOwner(), "");
            }
            return call(
                    tag == Opcodes.H_INVOKEVIRTUAL || tag == Opcodes.H_INVOKEINTERFACE,
                    handle.getOwner(),
                    handle.getName(),
                    handle.getDesc());
        } else if (value instanceof Type described) {
            name(described);
            return combine(1, names.mapValue(described).toString());
        } else if (value instanceof String text) {
            // The recipe of a string concatenation holds its constant parts between markers.
            constants.addAll(text.indexOf('\1') < 0 ? List.of(text) : List.of(text.split("\1")));
        } else if (value instanceof Number) {
            constants.add(value);
        }
        return combine(combine(2, value.getClass().getName()), value.toString());
    }
}
