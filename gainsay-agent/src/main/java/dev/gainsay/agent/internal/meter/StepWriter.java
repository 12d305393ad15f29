package dev.gainsay.agent.internal.meter;

import static org.objectweb.asm.Opcodes.*;

import dev.gainsay.agent.internal.rewrite.BootHooks;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes a class count a step as each method starts and at each branch, and the bytes of each new object.
 *
 * <p>The JIT compiler replaces some of the JDK's methods with code of its own, sooner or later. So nothing is counted
 * inside those, and their callers are charged for their {@link BulkOperationCosts} instead.
 */
final class StepWriter extends ClassVisitor {
    private static final int HEADER_BYTES = 12;

    private String owner = "";
    private String parent = "";
    private int version;
    private int fieldBytes;
    private boolean isJdk;

    StepWriter(ClassVisitor next) {
        super(ASM9, next);
    }

    /** Whether a class works for the JVM or for Gainsay, and does so only now and then. */
    static boolean isOverhead(String name) {
        return name.equals("java/lang/ClassLoader")
                || name.equals("java/lang/invoke/MethodHandleNatives")
                || name.equals("java/lang/invoke/Invokers")
                || name.equals("dev/gainsay/agent/internal/sandbox/StaticState");
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        this.owner = name;
        this.parent = parent;
        this.version = version & 0xFFFF;
        this.isJdk = name.startsWith("java/") || name.startsWith("jdk/");
        super.visit(version, access, name, signature, parent, interfaces);
    }

    @Override
    public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
        if ((access & ACC_STATIC) == 0) {
            fieldBytes += switch (descriptor.charAt(0)) {
                case 'Z', 'B' -> 1;
                case 'C', 'S' -> 2;
                case 'J', 'D' -> 8;
                default -> 4;
            };
        }
        return super.visitField(access, name, descriptor, signature, value);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
        boolean constructs = name.equals("<init>");
        if (name.equals("<clinit>") || name.equals("loadClass") || name.startsWith("$jacoco")) {
            return new Muting(next);
        } else if (isOverhead(owner)) {
            return constructs || (owner.endsWith("/Invokers") && !name.equals("maybeCustomize"))
                    ? next
                    : new Muting(next);
        }
        return new MethodNode(ASM9, access, name, descriptor, signature, thrown) {
            private boolean replaced;

            @Override
            public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                replaced |= isJdk && annotation.endsWith("/IntrinsicCandidate;");
                return super.visitAnnotation(annotation, visible);
            }

            @Override
            public void visitEnd() {
                boolean mutes = BulkOperationCosts.isKnown(owner, name, descriptor)
                        || (replaced && !constructs && !BulkOperationCosts.isCountedInside(owner));
                accept(mutes ? new Muting(next) : new Counting(next, constructs, maxLocals));
            }
        };
    }

    private final class Muting extends MethodVisitor {
        private final Label start = new Label();

        Muting(MethodVisitor next) {
            super(ASM9, next);
        }

        private void mute(int change) {
            mv.visitInsn(ICONST_0 + change);
            BootHooks.call(mv, "mute", "(I)V");
        }

        @Override
        public void visitCode() {
            mv.visitCode();
            mute(1);
            mv.visitLabel(start);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= IRETURN && opcode <= RETURN) {
                mute(-1);
            }
            mv.visitInsn(opcode);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            Label handler = new Label();
            mv.visitLabel(handler);
            mv.visitTryCatchBlock(start, handler, handler, null);
            if (version >= V1_6) {
                mv.visitFrame(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
            }
            mute(-1);
            mv.visitInsn(ATHROW);
            mv.visitMaxs(stack + 2, locals);
        }
    }

    private final class Counting extends MethodVisitor {
        private final boolean constructs;
        private final int freeSlot;
        private int slots;

        Counting(MethodVisitor next, boolean constructs, int freeSlot) {
            super(ASM9, next);
            this.constructs = constructs;
            this.freeSlot = freeSlot;
        }

        private void step() {
            BootHooks.call(mv, isJdk ? "stepInJdk" : "step", "()V");
        }

        private void allocated(int bytes) {
            mv.visitLdcInsn(bytes);
            BootHooks.call(mv, "allocated", "(I)V");
        }

        private void made(String hook) {
            mv.visitInsn(DUP);
            BootHooks.call(mv, hook, "(Ljava/lang/Object;)V");
        }

        @Override
        public void visitCode() {
            mv.visitCode();
            step();
        }

        @Override
        public void visitJumpInsn(int opcode, Label label) {
            step();
            mv.visitJumpInsn(opcode, label);
        }

        @Override
        public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
            step();
            mv.visitTableSwitchInsn(min, max, otherwise, labels);
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
            step();
            mv.visitLookupSwitchInsn(otherwise, keys, labels);
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            mv.visitIntInsn(opcode, operand);
            if (opcode == NEWARRAY) {
                made("made");
            }
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            mv.visitTypeInsn(opcode, type);
            if (opcode == ANEWARRAY) {
                made("made");
            } else if (opcode == NEW) {
                allocated(HEADER_BYTES);
            }
        }

        @Override
        public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
            mv.visitMultiANewArrayInsn(descriptor, dimensions);
            made("madeAll");
        }

        @Override
        public void visitMethodInsn(int opcode, String type, String name, String descriptor, boolean isInterface) {
            BulkOperationCosts bulk = BulkOperationCosts.of(type, name, descriptor);
            if (bulk == null) {
                mv.visitMethodInsn(opcode, type, name, descriptor, isInterface);
                if (constructs && fieldBytes > 0 && name.equals("<init>") && type.equals(parent)) {
                    allocated(fieldBytes);
                }
                return;
            }
            Type[] arguments = Type.getArgumentTypes(descriptor);
            slots = Math.max(slots, freeSlot + 2 * arguments.length);
            for (int i = arguments.length - 1; i >= 0; i--) {
                mv.visitVarInsn(arguments[i].getOpcode(ISTORE), freeSlot + 2 * i);
            }
            BulkOperationCosts.Arguments load = i -> mv.visitVarInsn(arguments[i].getOpcode(ILOAD), freeSlot + 2 * i);
            for (int i = 0; i < arguments.length; i++) {
                load.push(i);
            }
            mv.visitMethodInsn(opcode, type, name, descriptor, isInterface);
            bulk.charge(mv, load);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            mv.visitMaxs(stack + 4, Math.max(locals, slots));
        }
    }
}
