package dev.gainsay.diff.internal.pairing;

import dev.gainsay.worker.internal.protocol.MemberMap.Constructed;
import dev.gainsay.worker.internal.protocol.MemberMap.Operand;
import dev.gainsay.worker.internal.protocol.MemberMap.Passed;
import dev.gainsay.worker.internal.protocol.MemberMap.Successor;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** A method with a removed one's signature, which calls what replaced that. */
record Bridge(ClassNode oldOwner, MethodNode was, ClassNode newOwner, MethodNode is, Successor call)
        implements Opcodes {
    /** It has its successor's annotations and lock, so that a change to those is seen. */
    MethodNode method() {
        int access = (was.access & ~ACC_SYNCHRONIZED) | (is.access & ACC_SYNCHRONIZED);
        MethodNode bridge = new MethodNode(access, was.name, was.desc, was.signature, null);
        bridge.exceptions = was.exceptions;
        bridge.parameters = was.parameters;
        annotate(bridge);
        GeneratorAdapter code = new GeneratorAdapter(bridge, access, was.name, was.desc);
        Stream.of(is.instructions.toArray())
                .filter(instruction -> instruction instanceof LineNumberNode && oldOwner.name.equals(newOwner.name))
                .findFirst()
                .ifPresent(line -> code.visitLineNumber(((LineNumberNode) line).line, code.mark()));
        Operand receiver = call.receiver();
        if (is.name.equals(MethodName.CONSTRUCTOR)) {
            code.loadThis();
        } else if (receiver != null) {
            load(code, receiver, Type.getObjectType(newOwner.name));
        }
        load(code, call.arguments(), is.desc);
        code.visitMethodInsn(opcode(), newOwner.name, is.name, is.desc, (newOwner.access & ACC_INTERFACE) != 0);
        Type result = Type.getReturnType(was.desc);
        if (!result.equals(Type.VOID_TYPE)) {
            widen(code, Type.getReturnType(is.desc), result);
        }
        code.returnValue();
        code.endMethod();
        return bridge;
    }

    private void annotate(MethodNode bridge) {
        bridge.visibleAnnotations = is.visibleAnnotations;
        for (int i = 0; is.visibleParameterAnnotations != null && i < is.visibleParameterAnnotations.length; i++) {
            if (call.arguments().get(i) instanceof Passed passed && passed.index() != Passed.RECEIVER) {
                Stream.ofNullable(is.visibleParameterAnnotations[i])
                        .flatMap(List::stream)
                        .forEach(each -> each.accept(bridge.visitParameterAnnotation(passed.index(), each.desc, true)));
            }
        }
    }

    private int opcode() {
        if (is.name.equals(MethodName.CONSTRUCTOR)) {
            return INVOKESPECIAL;
        } else if ((is.access & ACC_STATIC) != 0) {
            return INVOKESTATIC;
        }
        return (newOwner.access & ACC_INTERFACE) != 0 ? INVOKEINTERFACE : INVOKEVIRTUAL;
    }

    private void load(GeneratorAdapter code, List<Operand> operands, String descriptor) {
        Type[] types = Type.getArgumentTypes(descriptor);
        for (int i = 0; i < types.length; i++) {
            load(code, operands.get(i), types[i]);
        }
    }

    private void load(GeneratorAdapter code, Operand operand, Type wanted) {
        if (operand instanceof Constructed made) {
            code.newInstance(wanted);
            code.dup();
            load(code, made.arguments(), made.descriptor());
            code.visitMethodInsn(
                    INVOKESPECIAL, wanted.getInternalName(), MethodName.CONSTRUCTOR, made.descriptor(), false);
        } else if (((Passed) operand).index() == Passed.RECEIVER) {
            code.loadThis();
        } else {
            int index = ((Passed) operand).index();
            code.loadArg(index);
            widen(code, Type.getArgumentTypes(was.desc)[index], wanted);
        }
    }

    private static void widen(GeneratorAdapter code, Type from, Type to) {
        if (to.getSort() < Type.ARRAY) {
            code.cast(from, to);
        }
    }
}
