package dev.gainsay.agent.internal.threads;

import static org.objectweb.asm.Opcodes.*;

import dev.gainsay.agent.internal.cover.Recorder;
import dev.gainsay.agent.internal.rewrite.BootHooks;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Makes a class tell the scheduler of all that another thread could notice. It changes no member's modifiers. */
@SuppressWarnings("EnumOrdinal") // The hooks can name no type of ours, so they know an event by its place.
final class SwitchWriter extends ClassVisitor {
    static final int IN_JDK = 1;
    static final int WRITES = 2;

    /** The flags of a read say which place it reads. */
    static final int PLACED = 4;

    /** Whichever jar it is from: gainsay-junit has a copy in packages of its own. */
    private static final String RECORDER = "/cover/" + Recorder.class.getSimpleName();

    private static final String THREAD = "java/lang/Thread";
    private static final String POOL = "java/util/concurrent/ForkJoinPool";

    private final Set<String> finals = new HashSet<>();
    private String owner = "";
    private int version;
    private int origin;

    SwitchWriter(ClassVisitor next) {
        super(ASM9, next);
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        this.owner = name;
        this.version = version & 0xFFFF;
        this.origin = name.startsWith("java/") ? IN_JDK : 0;
        super.visit(version, access, name, signature, parent, interfaces);
    }

    @Override
    public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
        if ((access & ACC_FINAL) != 0) {
            finals.add(name);
        }
        return super.visitField(access, name, descriptor, signature, value);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
        // A step in commonPool would be one more than on a machine whose futures do not use the pool.
        if (name.startsWith("$jacoco") || (owner.equals(POOL) && name.equals("commonPool"))) {
            return next;
        }
        if (owner.equals(POOL) && name.equals("execute") && descriptor.equals("(Ljava/lang/Runnable;)V")) {
            return new Switching(new OfPool(next), access, name, 0);
        } else if (origin == IN_JDK) {
            return owner.equals(THREAD) ? new OfThread(next, name + descriptor) : new Switching(next, access, name, 0);
        }
        return new MethodNode(ASM9, access, name, descriptor, signature, thrown) {
            @Override
            public void visitEnd() {
                accept(new Switching(next, access, name, maxLocals));
            }
        };
    }

    private abstract static class Reporting extends MethodVisitor {
        Reporting(MethodVisitor next) {
            super(ASM9, next);
        }

        void write(int... opcodes) {
            for (int opcode : opcodes) {
                mv.visitInsn(opcode);
            }
        }

        /** From an amount and a subject to an amount. */
        void ask(ThreadEvent event) {
            mv.visitIntInsn(BIPUSH, event.ordinal());
            BootHooks.call(mv, "on", "(JLjava/lang/Object;I)J");
        }

        /** Reports the event, and pops its subject from the stack. */
        void tell(ThreadEvent event, int amount) {
            write(LCONST_0 + amount, DUP2_X1, POP2);
            ask(event);
            write(POP2);
        }

        void tell(ThreadEvent event) {
            write(ACONST_NULL);
            tell(event, 0);
        }

        /** Offers a method's first argument to the scheduler, and goes on at the label unless that has dealt with it. */
        void returnIfHandled(ThreadEvent event, Label unhandled) {
            write(LCONST_0);
            mv.visitVarInsn(ALOAD, 1);
            ask(event);
            write(L2I);
            mv.visitJumpInsn(IFEQ, unhandled);
            write(RETURN);
            mv.visitLabel(unhandled);
            mv.visitFrame(F_SAME, 0, null, 0, null);
            write(NOP);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            mv.visitMaxs(stack + 6, locals);
        }
    }

    private static final class OfThread extends Reporting {
        private final String method;

        OfThread(MethodVisitor next, String method) {
            super(next);
            this.method = method;
        }

        @Override
        public void visitCode() {
            mv.visitCode();
            switch (method) {
                case "exit()V" -> tell(ThreadEvent.EXIT);
                case "join()V", "interrupt()V" -> {
                    mv.visitVarInsn(ALOAD, 0);
                    tell(method.startsWith("join") ? ThreadEvent.JOIN : ThreadEvent.INTERRUPT, 0);
                }
                case "dispatchUncaughtException(Ljava/lang/Throwable;)V" ->
                    returnIfHandled(ThreadEvent.UNCAUGHT, new Label());
                default -> {}
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String type, String name, String descriptor, boolean isInterface) {
            if (name.equals("start0")) {
                write(DUP);
                tell(ThreadEvent.START, 0);
            }
            mv.visitMethodInsn(opcode, type, name, descriptor, isInterface);
        }
    }

    /** {@code ForkJoinPool.execute}, to which {@code CompletableFuture} hands its work on all but the smallest machines. */
    private static final class OfPool extends Reporting {
        OfPool(MethodVisitor next) {
            super(next);
        }

        @Override
        public void visitCode() {
            Label pooled = new Label();
            mv.visitCode();
            mv.visitVarInsn(ALOAD, 0);
            mv.visitMethodInsn(INVOKESTATIC, POOL, "commonPool", "()L" + POOL + ";", false);
            mv.visitJumpInsn(IF_ACMPNE, pooled);
            returnIfHandled(ThreadEvent.ASYNC, pooled);
        }
    }

    private final class Switching extends Reporting {
        private final boolean isStatic;
        private final boolean constructs;
        private final int freeSlot;
        private int slots;

        /** What to report however the method ends. */
        private final @Nullable ThreadEvent closing;

        private final Label entry = new Label();
        private final Label start = new Label();
        private boolean hasLine;

        /** Where JaCoCo and Gainsay keep their probes. To set one is no step, so that coverage changes no schedule. */
        private final BitSet probes = new BitSet();

        private boolean probesOnStack;

        private boolean probing;

        Switching(MethodVisitor next, int access, String name, int freeSlot) {
            super(next);
            this.freeSlot = freeSlot;
            isStatic = (access & ACC_STATIC) != 0;
            constructs = name.equals("<init>");
            boolean locks = (access & ACC_SYNCHRONIZED) != 0 && (!isStatic || version >= V1_5);
            closing = name.equals("<clinit>") || name.equals("loadClass")
                    ? ThreadEvent.UNMUTE
                    : locks ? ThreadEvent.LEAVE : null;
        }

        @Override
        public void visitCode() {
            mv.visitCode();
            mv.visitLabel(entry);
            if (closing == ThreadEvent.UNMUTE) {
                tell(ThreadEvent.MUTE);
            } else if (closing == ThreadEvent.LEAVE) {
                if (isStatic) {
                    mv.visitLdcInsn(Type.getObjectType(owner));
                } else {
                    mv.visitVarInsn(ALOAD, 0);
                }
                tell(ThreadEvent.ENTER, origin);
            }
            mv.visitLabel(start);
        }

        @Override
        public void visitLineNumber(int line, Label label) {
            mv.visitLineNumber(line, hasLine ? label : entry);
            hasLine = true;
        }

        @Override
        public void visitLdcInsn(Object value) {
            if (value instanceof ConstantDynamic constant && constant.getName().startsWith("$jacoco")) {
                probesOnStack = true;
            }
            mv.visitLdcInsn(value);
        }

        @Override
        public void visitVarInsn(int opcode, int slot) {
            if (opcode == ASTORE && probesOnStack) {
                probes.set(slot);
                probesOnStack = false;
            }
            probing = opcode == ALOAD && probes.get(slot);
            mv.visitVarInsn(opcode, slot);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            if (closing != null) {
                Label handler = new Label();
                mv.visitLabel(handler);
                mv.visitTryCatchBlock(start, handler, handler, null);
                if (version >= V1_6) {
                    mv.visitFrame(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
                }
                tell(closing);
                write(ATHROW);
            }
            super.visitMaxs(stack, Math.max(locals, slots));
        }

        private void access(String what, boolean writes) {
            if (closing != ThreadEvent.UNMUTE) {
                mv.visitLdcInsn(what);
                write(ICONST_0 + (origin | (writes ? WRITES : 0)));
                BootHooks.call(mv, "access", "(Ljava/lang/String;I)V");
            }
        }

        /** The {@code place} is the instructions that push a holder and an index. */
        private void read(String what, int... place) {
            if (closing != ThreadEvent.UNMUTE) {
                write(place);
                mv.visitLdcInsn(what);
                write(ICONST_0 + origin);
                BootHooks.call(mv, "read", "(Ljava/lang/Object;ILjava/lang/String;I)V");
            }
        }

        @Override
        public void visitFieldInsn(int opcode, String type, String name, String descriptor) {
            boolean writes = opcode == PUTFIELD || opcode == PUTSTATIC;
            boolean own = type.equals(owner);
            boolean constant = (own && finals.contains(name))
                    || name.indexOf('$') >= 0
                    || (opcode == GETSTATIC && type.startsWith("java/") && !own);
            if (!constant && !writes) {
                read("reads " + name, opcode == GETFIELD ? DUP : ACONST_NULL, ICONST_0);
            } else if (!constant && !(own && constructs && opcode == PUTFIELD && origin == IN_JDK)) {
                access("writes " + name, true);
            }
            mv.visitFieldInsn(opcode, type, name, descriptor);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == BASTORE && probing) {
                probing = false;
            } else if (opcode >= IALOAD && opcode <= SALOAD) {
                read("reads an element", DUP2);
            } else if (opcode >= IASTORE && opcode <= SASTORE) {
                access("writes an element", true);
            } else if (opcode == MONITORENTER || opcode == MONITOREXIT) {
                write(DUP);
                tell(opcode == MONITORENTER ? ThreadEvent.LOCK : ThreadEvent.UNLOCK, origin);
            } else if (opcode >= IRETURN && opcode <= RETURN && closing != null) {
                tell(closing);
            }
            mv.visitInsn(opcode);
        }

        @Override
        public void visitMethodInsn(int opcode, String type, String name, String descriptor, boolean isInterface) {
            if (opcode != INVOKESTATIC
                    && name.equals("wait")
                    && Set.of("()V", "(J)V", "(JI)V").contains(descriptor)) {
                BootHooks.call(mv, "await", "(Ljava/lang/Object;" + descriptor.substring(1));
                return;
            }
            probesOnStack |= name.equals("$jacocoInit") || (type.endsWith(RECORDER) && name.equals("enter"));
            if (origin != IN_JDK
                    && closing != ThreadEvent.UNMUTE
                    && name.charAt(0) != '<'
                    && name.indexOf('$') < 0
                    && SwitchScope.isUsers(type.replace('/', '.'))) {
                announce(opcode == INVOKESTATIC, type, name, descriptor);
            }
            before(opcode == INVOKESTATIC, type, name, descriptor);
            mv.visitMethodInsn(opcode, type, name, descriptor, isInterface);
            if (type.equals("java/lang/System") && descriptor.equals("()J")) {
                write(ACONST_NULL);
                ask(name.equals("nanoTime") ? ThreadEvent.NANOS : ThreadEvent.MILLIS);
            } else if (isAtomic(type) && isSwap(name, descriptor)) {
                write(I2L, ACONST_NULL);
                ask(ThreadEvent.SWAPPED);
                write(L2I);
            } else if (origin == IN_JDK && (name.equals("nextSecondarySeed") || name.equals("getProbe"))) {
                write(I2L, ACONST_NULL);
                ask(ThreadEvent.RANDOM);
                write(L2I);
            }
        }

        private void announce(boolean isStaticCall, String type, String name, String descriptor) {
            Type[] arguments = isStaticCall ? new Type[0] : Type.getArgumentTypes(descriptor);
            slots = Math.max(slots, freeSlot + 2 * arguments.length);
            for (int i = arguments.length - 1; i >= 0; i--) {
                mv.visitVarInsn(arguments[i].getOpcode(ISTORE), freeSlot + 2 * i);
            }
            if (isStaticCall && version >= V1_5) {
                mv.visitLdcInsn(Type.getObjectType(type));
            } else {
                write(isStaticCall ? ACONST_NULL : DUP);
            }
            mv.visitLdcInsn((long) (name + descriptor).hashCode());
            write(DUP2_X1, POP2);
            ask(ThreadEvent.CALL);
            write(POP2);
            for (int i = 0; i < arguments.length; i++) {
                mv.visitVarInsn(arguments[i].getOpcode(ILOAD), freeSlot + 2 * i);
            }
        }

        private static boolean isAtomic(String type) {
            return type.endsWith("/misc/Unsafe") || type.equals("java/lang/invoke/VarHandle");
        }

        private static boolean isSwap(String name, String descriptor) {
            return name.contains("ompareAndS") && descriptor.endsWith(")Z");
        }

        private void before(boolean isStaticCall, String type, String name, String descriptor) {
            String method = name + descriptor;
            boolean unsafe = type.endsWith("/misc/Unsafe");
            if (unsafe && method.equals("park(ZJ)V")) {
                write(DUP2_X1, POP2, DUP_X2, ACONST_NULL, SWAP);
                mv.visitIntInsn(BIPUSH, ThreadEvent.PARK.ordinal());
                write(IADD);
                BootHooks.call(mv, "on", "(JLjava/lang/Object;I)J");
            } else if (unsafe && name.equals("unpark")) {
                write(DUP);
                tell(ThreadEvent.UNPARK, 0);
            } else if (isAtomic(type)) {
                if (isSwap(name, descriptor)) {
                    read("calls " + name, ACONST_NULL, ICONST_0);
                } else if (!name.endsWith("Fence")) {
                    access(
                            "calls " + name,
                            name.startsWith("put") || name.startsWith("set") || name.startsWith("getAndAdd"));
                }
            } else if (type.equals("java/lang/System") && name.equals("arraycopy")) {
                access("copies elements", true);
            } else if (!isStaticCall && (method.equals("notify()V") || method.equals("notifyAll()V"))) {
                write(DUP);
                tell(ThreadEvent.NOTIFY, name.equals("notify") ? 0 : 1);
            } else if (!isStaticCall && method.equals("join(J)V")) {
                write(DUP2_X1, POP2, DUP_X2);
                ask(ThreadEvent.JOIN);
            } else if (type.equals(THREAD) && method.equals("sleep(J)V")) {
                write(ACONST_NULL);
                ask(ThreadEvent.SLEEP);
            } else if (type.equals(THREAD) && method.equals("sleep(JI)V")) {
                write(DUP_X2, POP, ACONST_NULL);
                ask(ThreadEvent.SLEEP);
                write(DUP2_X1, POP2);
            } else if (type.equals(THREAD)
                    && Set.of("yield", "onSpinWait", "sleep", "isAlive").contains(name)) {
                tell(ThreadEvent.YIELD);
            } else if (type.equals(THREAD) && (name.equals("interrupted") || name.equals("isInterrupted"))) {
                access("calls " + name, false);
            }
        }
    }
}
