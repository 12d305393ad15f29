package dev.gainsay.agent.internal.cover;

import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.bytecode.internal.flow.ControlFlow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Tells the code that javac or Lombok makes up from the code that someone wrote. */
public final class Idioms {
    private final List<Block> blocks;
    private final BitSet made = new BitSet();

    /** Blocks that someone wrote, but that end in a decision of the compiler's. */
    private final BitSet madeDecisions = new BitSet();

    public Idioms(ClassNode type, MethodNode method, ControlFlow flow) {
        blocks = flow.blocks();
        if (isMade(type, method)) {
            made.set(0, blocks.size());
            return;
        }
        boolean hasResources = markHandlers(method, flow);
        for (int index = 0; index < blocks.size(); index++) {
            markStringSwitch(index);
            markAssert(index);
            markImpossibleCase(index);
            markNonNullCheck(index);
            if (hasResources) {
                markClosing(index);
            }
        }
    }

    public boolean isMade(int block) {
        return made.get(block);
    }

    public boolean isMadeDecision(int block) {
        return madeDecisions.get(block);
    }

    /** Whether a test can be asked to go from the one block to the other. */
    boolean isOutcome(int from, int to) {
        return !made.get(from) && !madeDecisions.get(from) && !made.get(to);
    }

    private boolean isMade(ClassNode type, MethodNode method) {
        List<AbstractInsnNode> code = blocks.get(0).instructions();
        boolean straight = blocks.size() == 1;
        boolean isEnum = "java/lang/Enum".equals(type.superName);
        if (isGenerated(type.invisibleAnnotations) || isGenerated(method.invisibleAnnotations)) {
            return true;
        } else if (((type.access | method.access) & Opcodes.ACC_SYNTHETIC) != 0) {
            return !method.name.startsWith("lambda$");
        } else if (method.name.equals("<init>")) {
            // An empty private constructor is there so that no one calls it.
            return straight
                    && (method.access & Opcodes.ACC_PRIVATE) != 0
                    && (isEnum ? code.size() == 5 : code.size() == 3 && method.desc.equals("()V"));
        } else if (isEnum) {
            return (method.name.equals("values") && method.desc.startsWith("()"))
                    || (method.name.equals("valueOf") && method.desc.startsWith("(Ljava/lang/String;)"));
        } else if ("java/lang/Record".equals(type.superName) && straight && code.size() > 2) {
            return (code.get(code.size() - 2) instanceof InvokeDynamicInsnNode dynamic
                            && dynamic.bsm.getOwner().equals("java/lang/runtime/ObjectMethods"))
                    || (code.size() == 3
                            && code.get(1) instanceof FieldInsnNode field
                            && field.name.equals(method.name));
        }
        return false;
    }

    /** Lombok says what it wrote, as other generators do. */
    private static boolean isGenerated(@Nullable List<AnnotationNode> annotations) {
        return annotations != null && annotations.stream().anyMatch(each -> each.desc.endsWith("/Generated;"));
    }

    /**
     * Marks what only an exception leads to in {@code finally}, {@code synchronized}, try-with-resources and record
     * patterns, and says whether the method has resources.
     */
    private boolean markHandlers(MethodNode method, ControlFlow flow) {
        if (method.tryCatchBlocks.isEmpty()) {
            return false;
        }
        BitSet theirs = new BitSet();
        boolean hasResources = false;
        for (TryCatchBlockNode range : method.tryCatchBlocks) {
            int handler = flow.indexOf(range.handler);
            boolean closes = "java/lang/Throwable".equals(range.type) && suppresses(range.handler);
            hasResources |= closes;
            if (range.type == null || closes || creates(handler, "java/lang/MatchException")) {
                theirs.set(handler);
            }
        }
        made.set(0, blocks.size());
        Deque<Integer> open = new ArrayDeque<>(List.of(0));
        while (!open.isEmpty()) {
            int index = open.pop();
            if (made.get(index) && !theirs.get(index)) {
                made.clear(index);
                open.addAll(blocks.get(index).successors());
                open.addAll(blocks.get(index).handlers());
            }
        }
        return hasResources;
    }

    private static boolean suppresses(LabelNode handler) {
        List<String> calls = new ArrayList<>();
        for (AbstractInsnNode at = handler; at != null && calls.size() < 2; at = at.getNext()) {
            if (at instanceof MethodInsnNode call) {
                calls.add(call.name);
            }
        }
        return calls.equals(List.of("close", "addSuppressed"));
    }

    /** {@code if (resource != null) resource.close()}. */
    private void markClosing(int index) {
        if (blocks.get(index).last().getOpcode() == Opcodes.IFNULL) {
            List<AbstractInsnNode> next = blocks.get(index + 1).instructions();
            if (next.size() > 1 && calls(next.get(1), "close") && next.get(0).getOpcode() == Opcodes.ALOAD) {
                madeDecisions.set(index);
            }
        }
    }

    /** A first switch on the hash code works out the number for the second, which is the one that was written. */
    private void markStringSwitch(int index) {
        Block block = blocks.get(index);
        List<AbstractInsnNode> code = block.instructions();
        int size = code.size();
        if (size >= 5
                && !ControlFlow.cases(block.last()).isEmpty()
                && calls(code.get(size - 2), "hashCode")
                && code.get(size - 5).getOpcode() == Opcodes.ICONST_M1) {
            madeDecisions.set(index);
            made.set(
                    index + 1,
                    Math.max(
                            index + 1, block.successors().get(block.successors().size() - 1)));
        }
    }

    /** The test of whether asserts are on, its setting in the initialiser, and the throwing of the error. */
    private void markAssert(int index) {
        Block block = blocks.get(index);
        List<AbstractInsnNode> code = block.instructions();
        AbstractInsnNode operand = code.get(Math.max(0, code.size() - 2));
        if (!(block.last() instanceof JumpInsnNode) || block.successors().size() != 2) {
            return;
        } else if (calls(operand, "desiredAssertionStatus") && index + 3 < blocks.size()) {
            made.set(index, index + (blocks.get(index + 3).instructions().size() == 2 ? 4 : 3));
        } else if (operand instanceof FieldInsnNode field && field.name.equals("$assertionsDisabled")) {
            madeDecisions.set(index);
            int start = index + 1;
            while (start < blocks.size() - 1 && !creates(start, "java/lang/AssertionError")) {
                start++;
            }
            for (int end = start; end < blocks.size(); end++) {
                made.set(end);
                if (blocks.get(end).last().getOpcode() == Opcodes.ATHROW) {
                    break;
                }
            }
        }
    }

    /** What Lombok adds for {@code @NonNull}. */
    private void markNonNullCheck(int index) {
        if (blocks.get(index).last().getOpcode() == Opcodes.IFNONNULL
                && blocks.get(index + 1).instructions().stream()
                        .anyMatch(each -> each instanceof LdcInsnNode text
                                && text.cst.toString().endsWith(" is marked non-null but is null"))) {
            madeDecisions.set(index);
            made.set(index + 1);
        }
    }

    /** The default of a switch that names every case. */
    private void markImpossibleCase(int index) {
        Block block = blocks.get(index);
        if (!ControlFlow.cases(block.last()).isEmpty()) {
            int otherwise = block.successors().get(block.successors().size() - 1);
            if (creates(otherwise, "java/lang/MatchException")
                    || creates(otherwise, "java/lang/IncompatibleClassChangeError")) {
                made.set(otherwise);
            }
        }
    }

    private boolean creates(int block, String type) {
        for (AbstractInsnNode instruction : blocks.get(block).instructions()) {
            if (instruction.getOpcode() != Opcodes.ASTORE) {
                return instruction instanceof TypeInsnNode created && created.desc.equals(type);
            }
        }
        return false;
    }

    private static boolean calls(AbstractInsnNode instruction, String name) {
        return instruction instanceof MethodInsnNode call && call.name.equals(name);
    }
}
