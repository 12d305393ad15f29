package dev.gainsay.worker.internal.record;

import dev.gainsay.worker.internal.protocol.RecordingSetup;
import java.io.InputStream;
import java.io.Reader;
import java.util.function.ToIntFunction;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Has each method of a class tell {@link CallHooks} when it starts and ends. A constructor's handler also covers its call
 * of {@code super}, which only a JVM that does not verify accepts, as those that run tests do not.
 */
final class CallHookWriter {
    private static final String HOOKS = Type.getInternalName(CallHooks.class);

    private final RecordingSetup setup;
    private final ToIntFunction<CallSite> numbers;

    CallHookWriter(RecordingSetup setup, ToIntFunction<CallSite> numbers) {
        this.setup = setup;
        this.numbers = numbers;
    }

    byte[] rewrite(byte[] bytes) {
        ClassNode type = new ClassNode();
        ClassReader reader = new ClassReader(bytes);
        reader.accept(type, 0);
        type.methods.stream()
                .filter(method -> method.instructions.size() > 0 && (method.access & Opcodes.ACC_BRIDGE) == 0)
                .forEach(method -> rewrite(type, method));
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        try {
            type.accept(writer);
            return writer.toByteArray();
        } catch (MethodTooLargeException unrecorded) {
            return bytes;
        }
    }

    private void rewrite(ClassNode type, MethodNode method) {
        boolean hasFrames = (type.version & 0xFFFF) >= Opcodes.V1_6;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
                method.instructions.insertBefore(instruction, exit(method, instruction.getOpcode()));
            } else if (instruction instanceof MethodInsnNode call && mayHandOver(method, call)) {
                method.instructions.insertBefore(call, new LdcInsnNode(call.owner.replace('/', '.')));
                method.instructions.insertBefore(
                        call, new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, "handOver", "(Ljava/lang/String;)V"));
                method.instructions.insert(call, new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, "takeBack", "()V"));
            }
        }
        LabelNode start = new LabelNode();
        method.instructions.insert(start);
        method.instructions.insert(entry(type, method, hasFrames));

        Label handler = new Label();
        method.visitLabel(handler);
        if (hasFrames) {
            method.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
        }
        method.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "thrown", "()V", false);
        method.visitInsn(Opcodes.ATHROW);
        start.getLabel().info = start;
        method.visitTryCatchBlock(start.getLabel(), handler, handler, null);
    }

    /** Filters, interceptors and aspects are given the rest of a request as a parameter of an interface. */
    private static boolean mayHandOver(MethodNode method, MethodInsnNode call) {
        return call.getOpcode() == Opcodes.INVOKEINTERFACE
                && !call.owner.startsWith("java/")
                && method.desc.substring(0, method.desc.indexOf(')')).contains("L" + call.owner + ";");
    }

    private static InsnList exit(MethodNode method, int opcode) {
        InsnList code = new InsnList();
        if (method.name.equals("<init>")) {
            code.add(new VarInsnNode(Opcodes.ALOAD, 0));
        } else {
            code.add(new InsnNode(opcode == Opcodes.ARETURN ? Opcodes.DUP : Opcodes.ACONST_NULL));
        }
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, "exit", "(Ljava/lang/Object;)V"));
        return code;
    }

    private InsnList entry(ClassNode type, MethodNode method, boolean hasFrames) {
        MethodNode entry = new MethodNode();
        GeneratorAdapter code = new GeneratorAdapter(entry, method.access, method.name, method.desc);
        String owner = Type.getObjectType(type.name).getClassName();
        String spelling = type.name + "." + method.name + method.desc;
        hook(code, "enter", "()Z");
        if (method.name.equals("<clinit>")) {
            code.pop();
            code.push(owner);
            hook(code, "initialising", "(Ljava/lang/String;)V");
        } else if ((method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) != 0) {
            code.pop();
        } else {
            boolean hasReceiver = (method.access & Opcodes.ACC_STATIC) == 0 && !method.name.equals("<init>");
            Label inner = code.newLabel();
            code.ifZCmp(GeneratorAdapter.EQ, inner);
            begin(
                    code,
                    new CallSite(
                            owner,
                            method.name + method.desc,
                            hasReceiver,
                            setup.wanted().contains(spelling)));
            code.mark(inner);
            if (hasFrames) {
                entry.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
            }
            // The method's own code may start with a frame too.
            code.visitInsn(Opcodes.NOP);
        }
        if (setup.changed().contains(spelling)) {
            hook(code, "meetChange", "()V");
        }
        return entry.instructions;
    }

    private void begin(GeneratorAdapter code, CallSite site) {
        Type[] parameters = code.getArgumentTypes();
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].equals(Type.getType(InputStream.class))
                    || parameters[i].equals(Type.getType(Reader.class))) {
                code.loadArg(i);
                hook(code, "rewindable", Type.getMethodDescriptor(parameters[i], parameters[i]));
                code.storeArg(i);
            }
        }
        code.push(numbers.applyAsInt(site));
        if (site.hasReceiver) {
            code.loadThis();
        } else {
            code.visitInsn(Opcodes.ACONST_NULL);
        }
        code.loadArgArray();
        hook(code, "begin", "(ILjava/lang/Object;[Ljava/lang/Object;)V");
    }

    private static void hook(GeneratorAdapter code, String name, String descriptor) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, name, descriptor, false);
    }
}
