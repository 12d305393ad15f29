package dev.gainsay.agent.internal.guard;

import dev.gainsay.agent.internal.guard.boot.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Puts hooks into one class of the JDK, and notes those that found their method. */
final class HookWriter extends ClassVisitor {
    private static final String GUARD = Type.getInternalName(Guard.class);

    private final List<Hook> hooks;
    private final Set<Hook> placed;

    HookWriter(ClassVisitor next, List<Hook> hooks, Set<Hook> placed) {
        super(Opcodes.ASM9, next);
        this.hooks = hooks;
        this.placed = placed;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
        for (Hook hook : hooks) {
            if (hook.method().equals(name)) {
                return new MethodVisitor(Opcodes.ASM9, next) {
                    @Override
                    public void visitCode() {
                        super.visitCode();
                        call(next, hook, access, descriptor);
                        placed.add(hook);
                    }
                };
            }
        }
        return next;
    }

    private static void call(MethodVisitor code, Hook hook, int access, String descriptor) {
        List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
        if ((access & Opcodes.ACC_STATIC) == 0) {
            operands.add(0, Type.getType(Object.class));
        }
        StringBuilder passed = new StringBuilder("(");
        for (int index : hook.operands()) {
            int slot = 0;
            for (Type before : operands.subList(0, index)) {
                slot += before.getSize();
            }
            Type type = operands.get(index);
            code.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
            passed.append(type.getSort() >= Type.ARRAY ? "Ljava/lang/Object;" : type.getDescriptor());
        }
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC, GUARD, hook.check(), passed.append(")V").toString(), false);
    }
}
