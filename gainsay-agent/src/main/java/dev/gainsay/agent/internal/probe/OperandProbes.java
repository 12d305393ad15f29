package dev.gainsay.agent.internal.probe;

import dev.gainsay.bytecode.internal.flow.ControlFlow;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Knows which instructions and which of the JDK's methods compare things, and writes the probe for each. */
final class OperandProbes {
    private static final int MAX_CASES = 256;
    private static final Set<String> TEXT_SEARCHES = Set.of(
            "equalsIgnoreCase",
            "contentEquals",
            "startsWith",
            "endsWith",
            "contains",
            "indexOf",
            "lastIndexOf",
            "compareToIgnoreCase",
            "replace",
            "regionMatches");
    private static final Set<String> TEXT_MATCHES = Set.of("matches", "replaceAll", "replaceFirst", "split");
    private static final Set<String> LOOKUPS =
            Set.of("get", "getOrDefault", "containsKey", "contains", "indexOf", "binarySearch");
    private static final Set<String> ORDERINGS = Set.of("compare", "min", "max");

    private OperandProbes() {}

    /** The code to put before an instruction, if it needs any. */
    static @Nullable InsnList before(
            MethodNode method, AbstractInsnNode instruction, @Nullable AbstractInsnNode previous, int site) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            return call.owner.startsWith("java/") && !call.name.equals("<init>")
                    ? beforeCall(method, call, site)
                    : null;
        } else if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
            return OperandCopier.code(
                    new InsnNode(Opcodes.DUP2),
                    new LdcInsnNode(site),
                    OperandCopier.call(Probes.class, "compare", "(III)V"));
        } else if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE && previous != null && isNumber(previous, opcode)) {
            return OperandCopier.code(
                    new InsnNode(Opcodes.DUP),
                    new InsnNode(Opcodes.ICONST_0),
                    new LdcInsnNode(site),
                    OperandCopier.call(Probes.class, "compare", "(III)V"));
        } else if (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG) {
            Type type = opcode == Opcodes.LCMP
                    ? Type.LONG_TYPE
                    : opcode <= Opcodes.FCMPG ? Type.FLOAT_TYPE : Type.DOUBLE_TYPE;
            return OperandCopier.tap(method, List.of(type, type), Probes.class, "compare", site, 0, 1);
        } else if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
            StringBuilder cases = new StringBuilder();
            ControlFlow.cases(instruction).stream()
                    .limit(MAX_CASES)
                    .forEach(key -> cases.append((char) (key >> 16)).append((char) (key & 0xFFFF)));
            return OperandCopier.code(
                    new InsnNode(Opcodes.DUP),
                    new LdcInsnNode(cases.toString()),
                    new LdcInsnNode(site),
                    OperandCopier.call(Probes.class, "select", "(ILjava/lang/String;I)V"));
        }
        return null;
    }

    /** Whether what a jump compares with zero is a number, and neither a boolean nor another comparison's result. */
    private static boolean isNumber(AbstractInsnNode producer, int jump) {
        int opcode = producer.getOpcode();
        if (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG) {
            return false;
        }
        return jump > Opcodes.IFNE || (opcode >= Opcodes.IADD && opcode <= Opcodes.I2S);
    }

    private static @Nullable InsnList beforeCall(MethodNode method, MethodInsnNode call, int site) {
        List<Type> stack = OperandCopier.operands(call);
        String syntax = ParsableTexts.syntax(call);
        if (syntax != null) {
            return OperandCopier.code(
                    new InsnNode(Opcodes.DUP),
                    new LdcInsnNode(syntax),
                    new LdcInsnNode(site),
                    OperandCopier.call(Probes.class, "match", "(Ljava/lang/Object;Ljava/lang/Object;I)V"));
        } else if (stack.size() < 2) {
            return null;
        }
        boolean objects = stack.get(0).getSort() >= Type.ARRAY && stack.get(1).getSort() >= Type.ARRAY;
        boolean string = call.owner.equals("java/lang/String") || call.owner.equals("java/lang/StringBuilder");
        if (string && TEXT_SEARCHES.contains(call.name)) {
            for (int i = 1; i < stack.size(); i++) {
                if (stack.get(i).getSort() == Type.OBJECT) {
                    return OperandCopier.tap(method, stack, Probes.class, "compare", site, 0, i);
                }
            }
            return OperandCopier.tap(method, stack, Probes.class, "search", site, 0, 1);
        } else if (string && TEXT_MATCHES.contains(call.name)) {
            return OperandCopier.tap(method, stack, Probes.class, "match", site, 0, 1);
        } else if (call.owner.equals("java/util/regex/Pattern")
                && objects
                && (call.name.equals("matcher") || TEXT_MATCHES.contains(call.name))) {
            return OperandCopier.tap(method, stack, Probes.class, "match", site, 1, 0);
        } else if (objects && call.name.equals("parse")) {
            int text = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
            return OperandCopier.tap(method, stack, Probes.class, "parse", site, text, 1 - text);
        } else if (objects && (call.name.equals("equals") || call.name.equals("compareTo"))) {
            return OperandCopier.tap(method, stack, Probes.class, "compare", site, 0, 1);
        } else if (objects && call.owner.startsWith("java/util/") && LOOKUPS.contains(call.name)) {
            return OperandCopier.tap(method, stack, Probes.class, "lookUp", site, 0, 1);
        } else if (ORDERINGS.contains(call.name)
                && stack.get(0).getSort() < Type.ARRAY
                && stack.get(0).equals(stack.get(1))) {
            return OperandCopier.tap(method, stack, Probes.class, "compare", site, 0, 1);
        }
        return null;
    }
}
