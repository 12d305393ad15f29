package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the calls whose results a method throws away. Whatever their names, they are made for their effects. */
final class DiscardedResults {
    private DiscardedResults() {}

    /** Each as a binary class name, {@code #} and a method's name. */
    static Stream<String> in(MethodInfo method, Code code) {
        String owner = method.spelling().substring(0, method.spelling().indexOf('.'));
        ClassNode type = code.find(owner);
        return Stream.ofNullable(type)
                .flatMap(found -> found.methods.stream())
                .filter(node -> method.spelling().equals(owner + "." + node.name + node.desc))
                .flatMap(node -> StreamSupport.stream(node.instructions.spliterator(), false))
                .flatMap(DiscardedResults::by);
    }

    private static Stream<String> by(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call && isPopped(call)) {
            return Stream.of(name(call.owner, call.name));
        } else if (instruction instanceof InvokeDynamicInsnNode lambda
                && lambda.bsmArgs.length > 1
                && lambda.bsmArgs[0] instanceof Type function
                && function.getSort() == Type.METHOD
                && function.getReturnType().equals(Type.VOID_TYPE)
                && lambda.bsmArgs[1] instanceof Handle body) {
            // As in ids.forEach(cache::get).
            return Stream.of(name(body.getOwner(), body.getName()));
        }
        return Stream.empty();
    }

    private static boolean isPopped(MethodInsnNode call) {
        AbstractInsnNode next = call.getNext();
        while (next != null && next.getOpcode() < 0) {
            next = next.getNext();
        }
        return next != null && (next.getOpcode() == Opcodes.POP || next.getOpcode() == Opcodes.POP2);
    }

    private static String name(String owner, String method) {
        return owner.replace('/', '.') + "#" + method;
    }
}
