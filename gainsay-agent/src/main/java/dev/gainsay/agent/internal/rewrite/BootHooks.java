package dev.gainsay.agent.internal.rewrite;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** The copy of {@link Hooks} in {@code java.lang}. */
public final class BootHooks {
    private static final String NAME = "java/lang/GainsayHooks";

    private static @Nullable Class<?> hooks;
    private static @Nullable VarHandle owner;

    private BootHooks() {}

    /** It is loaded into a module of its own, so that the JDK is opened to none of the user's code. */
    public static final class Opener implements Callable<MethodHandles.Lookup> {
        @Override
        public MethodHandles.Lookup call() {
            return MethodHandles.lookup();
        }
    }

    private static final class Island extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static synchronized void define(Instrumentation jvm) {
        if (hooks != null) {
            return;
        }
        try {
            Class<?> opener = new Island().define(bytes(Opener.class));
            jvm.redefineModule(
                    Object.class.getModule(),
                    Set.of(),
                    Map.of(),
                    Map.of(
                            "java.lang",
                            Set.of(opener.getModule()),
                            "java.util.concurrent.locks",
                            Set.of(opener.getModule())),
                    Set.of(),
                    Map.of());
            ClassWriter copy = new ClassWriter(0);
            new ClassReader(bytes(Hooks.class))
                    .accept(
                            new ClassRemapper(
                                    copy, new SimpleRemapper(Opcodes.ASM9, Type.getInternalName(Hooks.class), NAME)),
                            0);
            MethodHandles.Lookup inside = (MethodHandles.Lookup)
                    ((Callable<?>) opener.getConstructor().newInstance()).call();
            owner = MethodHandles.privateLookupIn(AbstractOwnableSynchronizer.class, inside)
                    .findVarHandle(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread", Thread.class);
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Object.class, inside);
            hooks = lookup.ensureInitialized(lookup.defineClass(copy.toByteArray()));
        } catch (Exception e) {
            throw new IllegalStateException("Gainsay cannot put its hooks into this JVM.", e);
        }
    }

    static byte[] bytes(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            return Objects.requireNonNull(in).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One of the copy's static fields, once something has been woven. */
    public static synchronized VarHandle field(String name) {
        try {
            return MethodHandles.lookup()
                    .unreflectVarHandle(Objects.requireNonNull(hooks).getField(name));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Who holds a lock, which a lock tells only its subclasses. */
    public static synchronized @Nullable Thread ownerOf(AbstractOwnableSynchronizer lock) {
        return (Thread) Objects.requireNonNull(owner).get(lock);
    }

    /** Writes a call of one of the copy's methods. */
    public static void call(MethodVisitor code, String name, String descriptor) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, NAME, name, descriptor, false);
    }
}
