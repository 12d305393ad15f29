package dev.gainsay.bytecode.internal.code;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Recognises what javac makes of an {@code assert}. */
public final class AssertPatterns {
    /** The static field that every {@code assert} reads first. */
    public static final String SWITCH = "$assertionsDisabled";

    public static final String ERROR = "java/lang/AssertionError";

    /** The first word of the message of an assumption. */
    public static final String REQUIRES = "requires";

    /** The first word of the message of an assert that has to be proved. */
    public static final String PROVE = "prove";

    /** In the recipe of a concatenation, U+0001 stands for a value, which may continue the word. */
    private static final Pattern KEYWORD = Pattern.compile("(" + REQUIRES + "|" + PROVE + ")(?![\\p{L}\\p{N}_\\x01])");

    private AssertPatterns() {}

    /** {@link #REQUIRES} or {@link #PROVE} if a message starts with that whole word, and otherwise empty. */
    public static String keyword(String message) {
        Matcher word = KEYWORD.matcher(message);
        return word.lookingAt() ? word.group(1) : "";
    }

    /** Whether the error that an instruction creates is thrown as soon as it is constructed. */
    public static boolean isThrown(TypeInsnNode creation) {
        return Stream.iterate(creation.getNext(), Objects::nonNull, AbstractInsnNode::getNext)
                .filter(next -> next.getOpcode() >= 0)
                .dropWhile(next -> !(next instanceof MethodInsnNode call
                        && call.owner.equals(creation.desc)
                        && call.name.equals("<init>")))
                .skip(1)
                .limit(1)
                .anyMatch(next -> next.getOpcode() == Opcodes.ATHROW);
    }

    /** The {@link #keyword} of the message of the error that an instruction creates, as far as that is constant. */
    public static String message(AbstractInsnNode creation) {
        return keyword(constantStart(creation));
    }

    private static String constantStart(AbstractInsnNode creation) {
        List<AbstractInsnNode> code = Stream.iterate(creation.getNext(), Objects::nonNull, AbstractInsnNode::getNext)
                .takeWhile(next -> !(next instanceof MethodInsnNode call && call.owner.equals(ERROR)))
                .filter(next -> next.getOpcode() >= 0 && next.getOpcode() != Opcodes.DUP)
                .toList();
        if (code.isEmpty() || code.stream().anyMatch(JumpInsnNode.class::isInstance)) {
            return "";
        } else if (code.get(code.size() - 1) instanceof InvokeDynamicInsnNode concat
                && concat.name.equals("makeConcatWithConstants")) {
            return (String) concat.bsmArgs[0];
        }
        boolean built = code.size() > 3
                && code.get(0) instanceof TypeInsnNode builder
                && builder.desc.equals("java/lang/StringBuilder")
                && code.get(3) instanceof MethodInsnNode first
                && first.name.equals("append");
        return (built || code.size() == 1) && code.get(built ? 2 : 0) instanceof LdcInsnNode text
                ? text.cst.toString()
                : "";
    }
}
