package dev.gainsay.agent.internal.guard;

import dev.gainsay.agent.internal.guard.boot.ClockAndOrder;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes a class read the clock, and the order of immutable sets, from {@link ClockAndOrder}. */
public final class ClockAndOrderWriter extends ClassVisitor {
    /** The classes of the JDK that hand the time or that order on to their callers. */
    static final Set<String> JDK_CLASSES = Set.of(
            "java/util/Date",
            "java/util/GregorianCalendar",
            "sun/util/locale/provider/CalendarProviderImpl",
            "java/time/Clock",
            "java/time/Clock$SystemClock",
            "java/util/ImmutableCollections$Set12",
            "java/util/ImmutableCollections$Set12$1",
            "java/util/ImmutableCollections$SetN$SetNIterator",
            "java/util/ImmutableCollections$MapN$MapNIterator");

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
                        ? name.equals("currentTimeMillis") || name.equals("nanoTime")
                        : owner.equals("jdk/internal/misc/VM") && name.equals("getNanoTimeAdjustment");
                super.visitMethodInsn(opcode, clock ? CIRCUMSTANCES : owner, name, descriptor, onInterface);
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                super.visitFieldInsn(opcode, owner, name, descriptor);
                if (opcode == Opcodes.GETSTATIC && owner.equals("java/util/ImmutableCollections")) {
                    if (name.equals("REVERSE")) {
                        super.visitMethodInsn(Opcodes.INVOKESTATIC, CIRCUMSTANCES, "reverse", "(Z)Z", false);
                    } else if (name.equals("SALT32L")) {
                        super.visitMethodInsn(Opcodes.INVOKESTATIC, CIRCUMSTANCES, "salt", "(J)J", false);
                    }
                }
            }
        };
    }
}
