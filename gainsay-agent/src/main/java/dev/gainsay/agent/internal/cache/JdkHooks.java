package dev.gainsay.agent.internal.cache;

import dev.gainsay.agent.internal.rewrite.Agent;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes the JDK say when a file, a property, the network, a process, a clock or chance is used. */
final class JdkHooks implements ClassFileTransformer {
    /** The JDK can only call its own module, so the listener hangs in a class that is added to an unused package of it. */
    private static final String TAP = "sun/invoke/empty/GainsayTap";

    private static final String LISTENER = Type.getDescriptor(BiConsumer.class);

    /**
     * A place in the JDK.
     *
     * @param method a name, with as much of the descriptor as tells the overloads that are meant
     * @param operand the local to pass on, or -1
     */
    private record Hook(String owner, String method, String event, int operand) {}

    private static final List<Hook> HOOKS = List.of(
            new Hook("java/io/File", "isInvalid(", "file", 0),
            new Hook("java/io/File", "normalizedList(", "folder", 0),
            new Hook("sun/nio/fs/UnixNativeDispatcher", "copyToNativeBuffer(", "file", 0),
            new Hook("sun/nio/fs/UnixFileSystemProvider", "newDirectoryStream(", "folder", 1),
            new Hook("java/lang/System", "getProperty(", "property", 0),
            new Hook("java/lang/System", "getenv(Ljava/lang/String;", "variable", 0),
            new Hook("java/lang/System", "getenv()", "variable", -1),
            new Hook("java/lang/Class", "forName(Ljava/lang/String;", "class", 0),
            new Hook("java/lang/Class", "forName(Ljava/lang/Module;", "class", 1),
            new Hook("java/lang/ClassLoader", "loadClass(Ljava/lang/String;)", "load", 1),
            new Hook("java/lang/ProcessBuilder", "start(", Effects.PROCESS, -1),
            new Hook("java/lang/System", "setProperty(", Effects.SETTING, -1),
            new Hook("java/lang/System", "clearProperty(", Effects.SETTING, -1),
            new Hook("java/net/InetAddress", "getAllByName(", Effects.NETWORK, -1),
            new Hook("java/net/InetAddress", "getLocalHost(", Effects.NETWORK, -1),
            new Hook("sun/nio/ch/Net", "socket(", Effects.NETWORK, -1),
            new Hook("sun/nio/ch/Net", "serverSocket(", Effects.NETWORK, -1),
            new Hook("sun/nio/ch/UnixDomainSockets", "socket(", Effects.NETWORK, -1),
            new Hook("sun/nio/ch/NioSocketImpl", "write(", Effects.NETWORK, -1),
            new Hook("sun/nio/ch/NioSocketImpl", "read(", Effects.NETWORK, -1),
            new Hook("sun/nio/ch/SocketChannelImpl", "write(", Effects.NETWORK, -1),
            new Hook("sun/nio/ch/SocketChannelImpl", "read(", Effects.NETWORK, -1),
            new Hook("sun/nio/ch/DatagramChannelImpl", "send(", Effects.NETWORK, -1),
            new Hook("java/time/Clock", "currentInstant(", Effects.CLOCK, -1),
            new Hook("java/util/Date", "<init>()", Effects.CLOCK, -1),
            new Hook("java/util/Random", "<init>()", Effects.CHANCE, -1),
            new Hook("java/lang/Math", "random(", Effects.CHANCE, -1),
            new Hook("java/util/concurrent/ThreadLocalRandom", "current(", Effects.CHANCE, -1),
            new Hook("java/security/SecureRandom", "nextBytes(", Effects.CHANCE, -1));

    private static final Set<String> OWNERS = HOOKS.stream().map(Hook::owner).collect(Collectors.toSet());
    private static final Set<Hook> PLACED = ConcurrentHashMap.newKeySet();
    private static @Nullable Field tap;

    private JdkHooks() {}

    /**
     * Replaces the listener, which gets an event and its operand.
     *
     * @throws IllegalStateException if this JDK or system lacks a place for some hook
     */
    static synchronized void listen(BiConsumer<String, @Nullable Object> listener) {
        try {
            if (tap == null) {
                tap = defineTap();
                tap.set(null, listener);
                List<Class<?>> owners = new ArrayList<>();
                for (String owner : OWNERS) {
                    owners.add(Class.forName(owner.replace('/', '.'), false, null));
                }
                Agent.instrumentation().addTransformer(new JdkHooks(), true);
                Agent.instrumentation().retransformClasses(owners.toArray(new Class<?>[0]));
            }
            tap.set(null, listener);
        } catch (ReflectiveOperationException | UnmodifiableClassException | LinkageError e) {
            throw new IllegalStateException("this JDK and system cannot be watched: " + e, e);
        }
        for (Hook hook : HOOKS) {
            if (!PLACED.contains(hook)) {
                throw new IllegalStateException("this JDK has no " + hook.owner + "." + hook.method + "…) to watch");
            }
        }
    }

    private static Field defineTap() throws ReflectiveOperationException {
        Class<?> neighbour = Class.forName("sun.invoke.empty.Empty");
        Map<String, Set<Module>> toUs = Map.of(neighbour.getPackageName(), Set.of(JdkHooks.class.getModule()));
        Agent.instrumentation().redefineModule(Object.class.getModule(), Set.of(), toUs, toUs, Set.of(), Map.of());
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, TAP, null, "java/lang/Object", null);
        writer.visitField(
                Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE, "listener", LISTENER, null, null);
        return MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup())
                .defineClass(writer.toByteArray())
                .getField("listener");
    }

    @Override
    @SuppressWarnings("NullAway") // Null leaves the class as it is.
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (redefined == null || !OWNERS.contains(name)) {
            return null;
        }
        List<Hook> found = new ArrayList<>();
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor next = super.visitMethod(access, method, descriptor, signature, exceptions);
                        for (Hook hook : HOOKS) {
                            if (hook.owner.equals(name) && (method + descriptor).startsWith(hook.method)) {
                                return calling(hook, next, found);
                            }
                        }
                        return next;
                    }
                },
                0);
        byte[] hooked = writer.toByteArray();
        PLACED.addAll(found);
        return hooked;
    }

    private static MethodVisitor calling(Hook hook, MethodVisitor next, List<Hook> found) {
        return new MethodVisitor(Opcodes.ASM9, next) {
            @Override
            public void visitCode() {
                super.visitCode();
                visitFieldInsn(Opcodes.GETSTATIC, TAP, "listener", LISTENER);
                visitLdcInsn(hook.event);
                if (hook.operand < 0) {
                    visitLdcInsn("");
                } else {
                    visitVarInsn(Opcodes.ALOAD, hook.operand);
                }
                visitMethodInsn(
                        Opcodes.INVOKEINTERFACE,
                        "java/util/function/BiConsumer",
                        "accept",
                        "(Ljava/lang/Object;Ljava/lang/Object;)V",
                        true);
                found.add(hook);
            }
        };
    }
}
