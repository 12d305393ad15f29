package dev.gainsay.agent.internal.sandbox;

import dev.gainsay.agent.internal.probe.OperandCopier;
import dev.gainsay.agent.internal.simulation.SimulationWriter;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;

/** Makes a method call the {@link Sandbox}, and use simulated surroundings. */
public final class SandboxWriter {
    /** Calls into the JDK whose work grows with their last integer, and the sixteenths of a step that a unit costs. */
    private static final Map<String, Integer> COSTS = new HashMap<>();

    private static final Set<String> JDK_STATE = Set.of(
            "java/lang/System.setProperty",
            "java/lang/System.clearProperty",
            "java/lang/System.setProperties",
            "java/lang/System.getProperties",
            "java/util/TimeZone.setDefault",
            "java/util/Locale.setDefault");

    static {
        for (String builder : List.of("java/lang/StringBuilder", "java/lang/StringBuffer")) {
            costs(builder, 2, "<init>", "ensureCapacity", "setLength", "repeat");
        }
        for (String sized : List.of(
                "ArrayList",
                "Vector",
                "ArrayDeque",
                "PriorityQueue",
                "HashMap",
                "HashSet",
                "LinkedHashMap",
                "LinkedHashSet",
                "IdentityHashMap",
                "WeakHashMap",
                "Hashtable",
                "BitSet",
                "concurrent/ConcurrentHashMap",
                "concurrent/ArrayBlockingQueue",
                "concurrent/atomic/AtomicReferenceArray")) {
            costs("java/util/" + sized, 4, "<init>", "ensureCapacity");
        }
        for (String buffered : List.of(
                "ByteArrayOutputStream",
                "CharArrayWriter",
                "StringWriter",
                "BufferedReader",
                "BufferedWriter",
                "BufferedInputStream",
                "BufferedOutputStream",
                "PushbackInputStream")) {
            costs("java/io/" + buffered, 1, "<init>");
        }
        costs("java/lang/String", 4, "repeat", "indent");
        costs("java/util/Arrays", 2, "copyOf", "copyOfRange");
        costs("java/util/Collections", 16, "nCopies");
        costs("java/util/BitSet", 1, "set", "flip");
        costs("java/lang/reflect/Array", 2, "newInstance");
        costs("java/nio/ByteBuffer", 1, "allocate", "allocateDirect");
        costs("java/nio/CharBuffer", 2, "allocate");
        costs("java/util/stream/IntStream", 4, "range", "rangeClosed");
        costs("java/util/stream/LongStream", 4, "range", "rangeClosed");
        costs("java/math/BigInteger", 256, "pow");
        costs("java/math/BigInteger", 16, "shiftLeft", "shiftRight", "setBit", "flipBit");
        costs(
                "java/math/BigDecimal",
                256,
                "pow",
                "setScale",
                "movePointLeft",
                "movePointRight",
                "scaleByPowerOfTen",
                "divide",
                "valueOf",
                "<init>");
        costs("java/math/MathContext", 256, "<init>");
    }

    private SandboxWriter() {}

    private static void costs(String owner, int sixteenths, String... methods) {
        for (String method : methods) {
            COSTS.put(owner + '.' + method, sixteenths);
        }
    }

    public static void rewrite(ClassNode type, MethodNode method) {
        SimulationWriter.rewrite(type, method);
        if (method.name.equals("<clinit>")) {
            return;
        }
        AbstractInsnNode[] instructions = method.instructions.toArray();
        boolean storesIntoArrays = Stream.of(instructions)
                .anyMatch(each -> each.getOpcode() >= Opcodes.IASTORE && each.getOpcode() <= Opcodes.SASTORE);
        for (AbstractInsnNode instruction : instructions) {
            int opcode = instruction.getOpcode();
            if (opcode == Opcodes.NEWARRAY || opcode == Opcodes.ANEWARRAY) {
                method.instructions.insertBefore(
                        instruction, OperandCopier.tap(method, List.of(Type.INT_TYPE), Sandbox.class, "cost", 2, 0));
            } else if (instruction instanceof MultiANewArrayInsnNode array) {
                for (int i = 0; i < array.dims; i++) {
                    method.instructions.insertBefore(
                            array,
                            OperandCopier.tap(
                                    method,
                                    Collections.nCopies(array.dims, Type.INT_TYPE),
                                    Sandbox.class,
                                    "cost",
                                    512,
                                    i));
                }
            } else if (instruction instanceof MethodInsnNode call) {
                rewriteCall(method, call);
            } else if (instruction instanceof FieldInsnNode field && !field.owner.startsWith("java/")) {
                if (opcode == Opcodes.PUTSTATIC) {
                    method.instructions.insertBefore(
                            field, OperandCopier.code(id(field), OperandCopier.call(Sandbox.class, "writing", "(I)V")));
                } else if (opcode == Opcodes.GETSTATIC && mayChange(field.desc, storesIntoArrays)) {
                    method.instructions.insert(
                            field,
                            OperandCopier.code(
                                    new InsnNode(Opcodes.DUP),
                                    id(field),
                                    OperandCopier.call(Sandbox.class, "reading", "(Ljava/lang/Object;I)V")));
                }
            }
        }
    }

    /** Most static arrays are tables, which are read often and never written. */
    private static boolean mayChange(String descriptor, boolean storesIntoArrays) {
        return descriptor.startsWith("[")
                ? storesIntoArrays
                : descriptor.startsWith("L") && !descriptor.equals("Ljava/lang/String;");
    }

    private static LdcInsnNode id(FieldInsnNode field) {
        return new LdcInsnNode(Sandbox.fieldId(field.owner, field.name));
    }

    private static void rewriteCall(MethodNode method, MethodInsnNode call) {
        String name = call.owner + '.' + call.name;
        Integer cost = COSTS.get(name);
        if (cost != null) {
            List<Type> stack = OperandCopier.operands(call);
            boolean decimal = call.owner.startsWith("java/math/");
            int size = stack.lastIndexOf(call.owner.endsWith("LongStream") ? Type.LONG_TYPE : Type.INT_TYPE);
            // The integer of new BigDecimal(int) is its value, not its scale.
            if (size >= 0 && !(name.equals("java/math/BigDecimal.<init>") && size == 0)) {
                method.instructions.insertBefore(
                        call,
                        OperandCopier.tap(method, stack, Sandbox.class, decimal ? "magnitude" : "cost", cost, size));
            }
        } else if (JDK_STATE.contains(name)) {
            method.instructions.insertBefore(call, OperandCopier.call(Sandbox.class, "changingJdkState", "()V"));
        }
    }
}
