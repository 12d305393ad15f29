package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes a method of examined code use the {@link SimulatedCalls}. It adds no branch. */
public final class SimulationWriter {
    private static final String CALLS = Type.getInternalName(SimulatedCalls.class);

    /** For each of the JDK's methods, the one that replaces it, if there is one with a fitting descriptor. */
    private static final Map<String, String> REPLACED = Map.ofEntries(
            Map.entry("java/lang/System.currentTimeMillis", "currentTimeMillis"),
            Map.entry("java/lang/System.nanoTime", "nanoTime"),
            Map.entry("java/lang/System.getenv", "getenv"),
            Map.entry("java/lang/System.getProperty", "getProperty"),
            Map.entry("java/util/Properties.getProperty", "getProperty"),
            Map.entry("java/lang/Boolean.getBoolean", "getBoolean"),
            Map.entry("java/lang/Integer.getInteger", "getInteger"),
            Map.entry("java/lang/Long.getLong", "getLong"),
            Map.entry("java/lang/Thread.sleep", "sleep"),
            Map.entry("java/util/concurrent/TimeUnit.sleep", "sleep"),
            Map.entry("java/lang/Thread.join", "join"),
            Map.entry("java/lang/Object.wait", "waitOn"),
            Map.entry("java/util/random/RandomGenerator.getDefault", "getDefault"));

    private static final Set<String> REPLACEMENTS = Stream.of(SimulatedCalls.class.getMethods())
            .map(method -> method.getName() + Type.getMethodDescriptor(method))
            .collect(Collectors.toSet());

    private static final Map<String, Aspect> UNWRAPPERS = Map.of(
            "java/util/zip/GZIPInputStream", Aspect.GZIP,
            "java/util/zip/ZipInputStream", Aspect.ZIP,
            "java/util/zip/ZipFile", Aspect.ZIP,
            "java/util/jar/JarInputStream", Aspect.ZIP,
            "java/util/jar/JarFile", Aspect.ZIP,
            "java/util/zip/Inflater", Aspect.DEFLATE,
            "java/util/zip/InflaterInputStream", Aspect.DEFLATE,
            "java/util/Base64$Decoder", Aspect.BASE64,
            "java/util/zip/CRC32", Aspect.CRC32,
            "java/util/zip/Adler32", Aspect.ADLER32);

    private static final Set<String> SEEDING = Set.of(
            "java/util/Random.<init>(J)V", "java/util/Random.setSeed(J)V", "java/util/SplittableRandom.<init>(J)V");

    private static final Set<String> POOLS = Set.of(
            "java/util/concurrent/ThreadPoolExecutor",
            "java/util/concurrent/ScheduledThreadPoolExecutor",
            "java/util/concurrent/ForkJoinPool",
            "java/util/Timer");

    private SimulationWriter() {}

    /** For a class of a side that gets no probes. */
    public static byte[] rewrite(byte[] classFile) {
        return rewrite(classFile, SimulationWriter::rewrite);
    }

    /** For the class of an example, which stands for the scenario: its sleeps are pauses, and its calls finish their work. */
    public static byte[] rewriteExample(byte[] classFile) {
        return rewrite(classFile, (type, method) -> {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof MethodInsnNode call && method.name.equals("run")) {
                    if (call.owner.equals("java/lang/Thread") && call.name.equals("sleep")) {
                        call.owner = Type.getInternalName(SimulatedClock.class);
                        call.name = "pause";
                    }
                    method.instructions.insert(
                            call,
                            new MethodInsnNode(
                                    Opcodes.INVOKESTATIC, Type.getInternalName(Simulation.class), "afterCall", "()V"));
                }
            }
        });
    }

    private static byte[] rewrite(byte[] classFile, BiConsumer<ClassNode, MethodNode> change) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, 0);
        type.methods.forEach(method -> change.accept(type, method));
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    public static void rewrite(ClassNode type, MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call) {
                rewrite(type, method.instructions, call);
            } else if (instruction instanceof InvokeDynamicInsnNode lambda
                    && lambda.bsmArgs.length > 1
                    && lambda.bsmArgs[1] instanceof Handle reference
                    && reference.getTag() == Opcodes.H_INVOKESTATIC) {
                String name = replacement(reference.getOwner(), reference.getName(), reference.getDesc());
                if (name != null) {
                    lambda.bsmArgs[1] = new Handle(Opcodes.H_INVOKESTATIC, CALLS, name, reference.getDesc(), false);
                }
            }
        }
    }

    private static @Nullable String replacement(String owner, String name, String descriptor) {
        String replacement = REPLACED.get(owner + "." + name);
        return replacement != null && REPLACEMENTS.contains(replacement + descriptor) ? replacement : null;
    }

    private static void rewrite(ClassNode type, InsnList code, MethodInsnNode call) {
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        // A subclass of Thread calls sleep under its own name.
        String owner = isStatic && call.name.equals("sleep") && call.owner.equals(type.name) && !declares(type, call)
                ? type.superName
                : call.owner;
        if (!owner.startsWith("java/")) {
            return;
        }
        String descriptor = isStatic ? call.desc : "(L" + owner + ";" + call.desc.substring(1);
        String name = call.getOpcode() == Opcodes.INVOKESPECIAL ? null : replacement(owner, call.name, descriptor);
        Aspect wrapping = UNWRAPPERS.get(owner);
        if (name != null) {
            code.set(call, calling(name, descriptor));
        } else if (wrapping != null) {
            code.insertBefore(call, new LdcInsnNode(wrapping.name()));
            code.insertBefore(call, calling("unwrapping", "(Ljava/lang/String;)V"));
        } else if (owner.equals("java/lang/Object") && call.name.startsWith("notify")) {
            code.insertBefore(call, calling("notifying", "()V"));
        } else if (owner.equals("java/util/SplittableRandom") && call.desc.equals("()V")) {
            code.insertBefore(call, calling("seed", "()J"));
            call.desc = "(J)V";
        } else if (SEEDING.contains(owner + "." + call.name + call.desc)) {
            code.insertBefore(call, calling("seed", "(J)J"));
        } else if (owner.equals("java/lang/Runtime") && call.name.equals("addShutdownHook")) {
            code.insertBefore(call, calling("addingShutdownHook", "()V"));
        } else if (makesPool(type, call)) {
            code.insert(call, calling("made", "(Ljava/lang/Object;)V"));
            code.insert(call, new InsnNode(Opcodes.DUP));
        } else if (owner.startsWith("java/util/concurrent/")
                && (call.desc.contains("JLjava/util/concurrent/TimeUnit;") || call.name.endsWith("Nanos"))
                && !owner.endsWith("/TimeUnit")) {
            SimulatedThreads.hook();
        }
    }

    private static boolean declares(ClassNode type, MethodInsnNode call) {
        return type.methods.stream().anyMatch(method -> method.name.equals(call.name) && method.desc.equals(call.desc));
    }

    /** After a constructor that is not a superclass's, the new object is on the stack. */
    private static boolean makesPool(ClassNode type, MethodInsnNode call) {
        return call.name.equals("<init>")
                ? POOLS.contains(call.owner) && !call.owner.equals(type.superName)
                : call.owner.equals("java/util/concurrent/Executors") && call.name.startsWith("new");
    }

    private static MethodInsnNode calling(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, CALLS, name, descriptor);
    }
}
