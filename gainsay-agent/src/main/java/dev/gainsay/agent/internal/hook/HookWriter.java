package dev.gainsay.agent.internal.hook;

import dev.gainsay.agent.internal.rewrite.BootHooks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Puts hooks into one class of the JDK, and notes those that found their place. */
final class HookWriter extends ClassVisitor {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final int MOST_STACK = 7;

    final List<HookPlace> placed = new ArrayList<>();

    private final String owner;
    private final Map<HookPlace, JdkHook> hooks;
    private final boolean filters;

    HookWriter(ClassVisitor next, String owner, Map<HookPlace, JdkHook> hooks) {
        super(Opcodes.ASM9, next);
        this.owner = owner;
        this.hooks = hooks;
        boolean any = false;
        for (HookPlace place : hooks.keySet()) {
            any |= !place.atEntry();
        }
        this.filters = any;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
        for (Map.Entry<HookPlace, JdkHook> hook : hooks.entrySet()) {
            if (hook.getKey().atEntry()
                    && (name + descriptor).startsWith(hook.getKey().member())) {
                code = new AtEntry(code, access, name, descriptor, hook.getKey(), hook.getValue());
            }
        }
        return filters ? new AfterReads(code) : code;
    }

    private final class AtEntry extends MethodVisitor {
        /** Used only to write with. Code that passed through it would have its locals renumbered. */
        private final GeneratorAdapter code;

        private final String method;
        private final HookPlace place;
        private final JdkHook hook;

        AtEntry(MethodVisitor next, int access, String name, String descriptor, HookPlace place, JdkHook hook) {
            super(Opcodes.ASM9, next);
            this.code = new GeneratorAdapter(next, access, name, descriptor);
            this.method = owner + "." + name + descriptor;
            this.place = place;
            this.hook = hook;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            boolean constructs = code.getName().equals("<init>");
            pushOperands(!constructs && (code.getAccess() & Opcodes.ACC_STATIC) == 0);
            code.dup();
            code.push(method);
            code.push(hook.index());
            BootHooks.call(mv, "entered", "([Ljava/lang/Object;Ljava/lang/String;I)Ljava/lang/Object;");
            if (constructs) {
                code.pop2();
            } else {
                returnUnlessSame();
            }
            placed.add(place);
        }

        private void pushOperands(boolean withReceiver) {
            Type[] arguments = code.getArgumentTypes();
            int first = withReceiver ? 1 : 0;
            code.push(first + arguments.length);
            code.newArray(OBJECT);
            for (int i = -first; i < arguments.length; i++) {
                code.dup();
                code.push(first + i);
                if (i < 0) {
                    code.loadThis();
                } else {
                    code.loadArg(i);
                    code.valueOf(arguments[i]);
                }
                code.arrayStore(OBJECT);
            }
        }

        /** The stack holds the operands and the handler's answer. */
        private void returnUnlessSame() {
            Label goOn = new Label();
            code.dupX1();
            code.ifCmp(OBJECT, GeneratorAdapter.EQ, goOn);
            code.unbox(code.getReturnType());
            code.returnValue();
            mv.visitLabel(goOn);
            mv.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {OBJECT.getInternalName()});
            code.pop();
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(Math.max(stack, MOST_STACK), locals);
        }
    }

    private final class AfterReads extends MethodVisitor {
        AfterReads(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String type, String name, String descriptor, boolean onInterface) {
            super.visitMethodInsn(opcode, type, name, descriptor, onInterface);
            if (opcode == Opcodes.INVOKESTATIC) {
                filter(name, descriptor.endsWith("J"));
            }
        }

        @Override
        public void visitFieldInsn(int opcode, String type, String name, String descriptor) {
            super.visitFieldInsn(opcode, type, name, descriptor);
            if (opcode == Opcodes.GETSTATIC) {
                filter(name, descriptor.equals("J"));
            }
        }

        private void filter(String member, boolean isLong) {
            for (Map.Entry<HookPlace, JdkHook> hook : hooks.entrySet()) {
                if (!hook.getKey().atEntry() && hook.getKey().member().equals(member)) {
                    mv.visitInsn(isLong ? Opcodes.NOP : Opcodes.I2L);
                    mv.visitIntInsn(Opcodes.BIPUSH, hook.getValue().index());
                    BootHooks.call(mv, "filtered", "(JI)J");
                    mv.visitInsn(isLong ? Opcodes.NOP : Opcodes.L2I);
                }
            }
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(stack + 2, locals);
        }
    }
}
