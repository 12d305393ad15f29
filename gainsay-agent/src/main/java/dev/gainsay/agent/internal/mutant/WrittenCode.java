package dev.gainsay.agent.internal.mutant;

import dev.gainsay.agent.internal.cover.Idioms;
import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.bytecode.internal.flow.ControlFlow;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells the instructions that are worth mutating from the compiler's, Lombok's, and those of logging and asserts. */
final class WrittenCode {
    private static final Pattern LOGGER = Pattern.compile(".*[/$](Log|\\w*Logger|LoggingEventBuilder|LogBuilder)");
    private static final Pattern LOGGING = Pattern.compile(
            "trace|debug|info|warn(ing)?|error|fatal|severe|config|fine(r|st)?|log\\w?|entering|exiting|throwing"
                    + "|is\\w*(Enabled|Loggable)|[vdiwe]");

    private final Operands operands;
    private final Set<AbstractInsnNode> unwanted = new HashSet<>();
    private final Map<AbstractInsnNode, Integer> lines = new LinkedHashMap<>();

    WrittenCode(ClassNode type, MethodNode method, Operands operands) {
        this.operands = operands;
        ControlFlow flow = new ControlFlow(method);
        Idioms idioms = new Idioms(type, method, flow);
        boolean hasResources = Stream.of(method.instructions.toArray())
                .anyMatch(each -> each instanceof MethodInsnNode call && call.name.equals("addSuppressed"));
        for (int index = 0; index < flow.blocks().size(); index++) {
            Block block = flow.blocks().get(index);
            if (idioms.isMadeDecision(index)) {
                unwanted.add(block.last());
            }
            for (int i = 0; i < block.instructions().size(); i++) {
                AbstractInsnNode instruction = block.instructions().get(i);
                if (!idioms.isMade(index) && operands.depth(instruction) >= 0) {
                    lines.put(instruction, block.lines().get(i));
                    examine(instruction, hasResources);
                }
            }
        }
        lines.keySet().removeIf(unwanted::contains);
    }

    /** In order, each with its line. */
    Map<AbstractInsnNode, Integer> instructions() {
        return lines;
    }

    private void examine(AbstractInsnNode instruction, boolean hasResources) {
        AbstractInsnNode next = Operands.after(instruction);
        if (instruction instanceof MethodInsnNode call) {
            if (LOGGER.matcher(call.owner).matches()
                    && LOGGING.matcher(call.name).matches()) {
                leaveOutLogging(call);
            } else if (isCompilers(call) || (hasResources && call.name.equals("close"))) {
                unwanted.add(call);
            }
        } else if (instruction instanceof FieldInsnNode field
                && field.name.equals("$assertionsDisabled")
                && next instanceof JumpInsnNode skip) {
            leaveOutAssert(skip);
        } else if (instruction instanceof JumpInsnNode jump && jump.getOpcode() != Opcodes.GOTO) {
            if (isOfForEach(jump)) {
                unwanted.add(jump);
            }
        } else if (instruction instanceof IincInsnNode && operands.isOnHiddenVariable(instruction)) {
            unwanted.add(instruction);
        }
    }

    /** The call with all that works out its arguments, and the branch on its result. */
    private void leaveOutLogging(MethodInsnNode call) {
        int taken = Type.getArgumentTypes(call.desc).length + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
        int floor = operands.depth(call) - taken;
        AbstractInsnNode at = call;
        while (at != null && unwanted.add(at) && operands.depth(at) > floor) {
            at = Operands.before(at);
        }
        if (Operands.after(call) instanceof JumpInsnNode guard) {
            unwanted.add(guard);
        }
    }

    /** An assert is a test's business, and is off where the code is shipped. */
    private void leaveOutAssert(JumpInsnNode skip) {
        for (AbstractInsnNode at = skip; at != null && at.getOpcode() != Opcodes.ATHROW; at = at.getNext()) {
            unwanted.add(at);
        }
    }

    /** Such as the null check of {@code text::length}. */
    private static boolean isCompilers(MethodInsnNode call) {
        return call.owner.startsWith("kotlin/jvm/internal/")
                || (Operands.is(Operands.before(call), Opcodes.DUP)
                        && (call.name.equals("requireNonNull") || call.name.equals("getClass")));
    }

    private boolean isOfForEach(JumpInsnNode jump) {
        AbstractInsnNode operand = operands.producer(jump, 0);
        if (operand instanceof MethodInsnNode call && call.name.equals("hasNext") && call.desc.equals("()Z")) {
            return call.getOpcode() != Opcodes.INVOKESTATIC && operands.isOnHiddenVariable(operands.producer(call, 0));
        }
        return operands.isOnHiddenVariable(operand);
    }
}
