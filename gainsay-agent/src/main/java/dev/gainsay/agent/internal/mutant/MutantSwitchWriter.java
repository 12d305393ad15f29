package dev.gainsay.agent.internal.mutant;

import dev.gainsay.bytecode.internal.flow.ControlFlow;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes a class with its mutants in it, each behind a question to the {@link MutantSwitch}. */
public final class MutantSwitchWriter {
    private static final String SWITCH = Type.getInternalName(MutantSwitch.class);

    private final ClassNode type;
    private final Predicate<String> isMain;
    private final Map<AbstractInsnNode, Map<Integer, Mutation>> sites = new HashMap<>();
    private final Set<String> tooLarge = new HashSet<>();

    /**
     * A class file, and the mutants that it has no room for, as a method may hold only 64 KB.
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Switched(byte[] bytes, List<Integer> unswitched) {}

    private MutantSwitchWriter(ClassNode type, Predicate<String> isMain) {
        this.type = type;
        this.isMain = isMain;
    }

    /**
     * Loops, static initialisers and writes to static fields are reported even in a class with no mutants.
     *
     * @param ids by index among the class's {@link ClassMutations}, the number of each that is wanted
     * @param isMain whether an internal name is of the project's main code
     */
    public static Switched write(byte[] bytes, Map<Integer, Integer> ids, Predicate<String> isMain) {
        ClassNode type = new ClassNode();
        List<Mutation> all = List.of();
        if (ids.isEmpty()) {
            new ClassReader(bytes).accept(type, ClassReader.EXPAND_FRAMES);
        } else {
            ClassMutations mutations = new ClassMutations(bytes);
            type = mutations.type();
            all = mutations.all();
        }
        MutantSwitchWriter writer = new MutantSwitchWriter(type, isMain);
        for (Map.Entry<Integer, Integer> id : ids.entrySet()) {
            Mutation mutation = all.get(id.getKey());
            writer.sites
                    .computeIfAbsent(mutation.instruction(), any -> new TreeMap<>())
                    .put(id.getValue(), mutation);
        }
        return writer.write();
    }

    private Switched write() {
        while (true) {
            try {
                byte[] bytes = toBytes();
                return new Switched(
                        bytes,
                        sites.values().stream()
                                .flatMap(site -> site.entrySet().stream())
                                .filter(each -> isTooLarge(each.getValue().method()))
                                .map(Map.Entry::getKey)
                                .toList());
            } catch (MethodTooLargeException e) {
                if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
                    throw e;
                }
            }
        }
    }

    private boolean isTooLarge(MethodNode method) {
        return tooLarge.contains(method.name + method.desc);
    }

    private byte[] toBytes() {
        ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        Iterator<MethodNode> methods = type.methods.iterator();
        type.accept(new ClassVisitor(Opcodes.ASM9, out) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodNode method = methods.next();
                MethodVisitor plain = super.visitMethod(access, name, descriptor, signature, exceptions);
                return isTooLarge(method) ? plain : new CodeWriter(method, plain);
            }
        });
        return out.toByteArray();
    }

    /** Lets a method's attributes pass, and writes its code itself. */
    private final class CodeWriter extends MethodVisitor {
        private final MethodNode method;
        private final MethodVisitor plain;
        private MethodVisitor code;
        private @Nullable AnalyzerAdapter frames;

        CodeWriter(MethodNode method, MethodVisitor plain) {
            super(Opcodes.ASM9, plain);
            this.method = method;
            this.plain = plain;
            this.code = plain;
        }

        @Override
        public void visitCode() {
            mv = null;
            if ((type.version & 0xFFFF) >= Opcodes.V1_6) {
                frames = new AnalyzerAdapter(type.name, method.access, method.name, method.desc, plain);
                code = frames;
            }
            code.visitCode();
            method.tryCatchBlocks.forEach(range -> range.accept(code));
            boolean initialises = method.name.equals("<clinit>");
            if (initialises) {
                call("initialising", "()V");
            }
            for (AbstractInsnNode instruction : method.instructions) {
                if (ControlFlow.targets(instruction).stream().anyMatch(target -> precedes(target, instruction))) {
                    call("step", "()V");
                } else if (initialises && instruction.getOpcode() == Opcodes.RETURN) {
                    call("initialised", "()V");
                } else if (instruction.getOpcode() == Opcodes.PUTSTATIC) {
                    String owner = ((FieldInsnNode) instruction).owner;
                    if (isMain.test(owner) && !(initialises && owner.equals(type.name))) {
                        code.visitLdcInsn(owner + "." + ((FieldInsnNode) instruction).name);
                        call("writingStatic", "(Ljava/lang/String;)V");
                    }
                }
                write(instruction, sites.getOrDefault(instruction, Map.of()));
            }
            if (method.localVariables != null) {
                method.localVariables.forEach(variable -> variable.accept(code));
            }
            code.visitMaxs(0, 0);
            code.visitEnd();
        }

        private boolean precedes(AbstractInsnNode one, AbstractInsnNode other) {
            return method.instructions.indexOf(one) < method.instructions.indexOf(other);
        }

        private void write(AbstractInsnNode instruction, Map<Integer, Mutation> mutations) {
            boolean returns = instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN;
            Label end = new Label();
            mutations.forEach((id, mutation) -> {
                Runnable frame = frame();
                Label otherwise = new Label();
                ask(id, mutation.infection());
                code.visitJumpInsn(Opcodes.IFEQ, otherwise);
                mutation.replacement().forEach(each -> each.accept(code));
                if (!returns) {
                    code.visitJumpInsn(Opcodes.GOTO, end);
                }
                code.visitLabel(otherwise);
                frame.run();
            });
            instruction.accept(code);
            if (!mutations.isEmpty() && !returns) {
                Runnable frame = frame();
                code.visitLabel(end);
                frame.run();
                // The method's own frame may come next, and two cannot share a place.
                code.visitInsn(Opcodes.NOP);
            }
        }

        /** What writes the present frame. */
        private Runnable frame() {
            if (frames == null || frames.locals == null) {
                return () -> {};
            }
            Object[] locals = compact(frames.locals);
            Object[] stack = compact(frames.stack);
            return () -> code.visitFrame(Opcodes.F_NEW, locals.length, locals, stack.length, stack);
        }

        /** A frame lists a long or a double once. */
        private static Object[] compact(List<Object> slots) {
            return IntStream.range(0, slots.size())
                    .filter(i -> i == 0
                            || !(Opcodes.LONG.equals(slots.get(i - 1)) || Opcodes.DOUBLE.equals(slots.get(i - 1))))
                    .mapToObj(slots::get)
                    .toArray();
        }

        private void ask(int id, Mutation.Infection infection) {
            switch (infection) {
                case ALWAYS -> ask(id, "isOn", "");
                case IF_INTS_EQUAL -> ask(id, "isOnIfEqual", "II", Opcodes.DUP2);
                case IF_ZERO -> ask(id, "isOnIfEqual", "II", Opcodes.DUP, Opcodes.ICONST_0);
                case UNLESS_ZERO -> ask(id, "isOnUnlessEqual", "II", Opcodes.DUP, Opcodes.ICONST_0);
                case UNLESS_ONE -> ask(id, "isOnUnlessEqual", "II", Opcodes.DUP, Opcodes.ICONST_1);
                case UNLESS_LONG_ZERO -> ask(id, "isOnUnlessEqual", "JJ", Opcodes.DUP2, Opcodes.LCONST_0);
                case UNLESS_LONG_ONE -> ask(id, "isOnUnlessEqual", "JJ", Opcodes.DUP2, Opcodes.LCONST_1);
                case UNLESS_NULL -> ask(id, "isOnUnlessNull", "Ljava/lang/Object;", Opcodes.DUP);
            }
        }

        private void ask(int id, String question, String operands, int... pushes) {
            IntStream.of(pushes).forEach(code::visitInsn);
            code.visitLdcInsn(id);
            call(question, "(" + operands + "I)Z");
        }

        private void call(String name, String descriptor) {
            code.visitMethodInsn(Opcodes.INVOKESTATIC, SWITCH, name, descriptor, false);
        }
    }
}
