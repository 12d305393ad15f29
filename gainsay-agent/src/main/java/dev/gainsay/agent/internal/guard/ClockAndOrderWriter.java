package dev.gainsay.agent.internal.guard;

import dev.gainsay.agent.internal.guard.boot.ClockAndOrder;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes a class read the clock from {@link ClockAndOrder}. */
public final class ClockAndOrderWriter extends ClassVisitor {
    private static final String CIRCUMSTANCES = Type.getInternalName(ClockAndOrder.class);

    public ClockAndOrderWriter(ClassVisitor next) {
        super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
                boolean clock = owner.equals("java/lang/System")
                        && (name.equals("currentTimeMillis") || name.equals("nanoTime"));
                super.visitMethodInsn(opcode, clock ? CIRCUMSTANCES : owner, name, descriptor, onInterface);
            }
        };
    }
}
