package dev.gainsay.agent.internal.rewrite;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** The one way into the JDK: a copy of {@link Hooks} in {@code java.lang}, and access to the JDK's private members. */
public final class BootHooks {
    /** The binary name of the copy. */
    public static final String CLASS = "java.lang.GainsayHooks";

    private static final String NAME = CLASS.replace('.', '/');

    private static @Nullable Class<?> hooks;
    private static @Nullable Object opener;

    private BootHooks() {}

    /** It is loaded into a module of its own, so that the JDK is opened to none of the user's code. */
    public static final class Opener implements Supplier<MethodHandles.Lookup>, Consumer<AccessibleObject> {
        @Override
        public MethodHandles.Lookup get() {
            return MethodHandles.lookup();
        }

        @Override
        public void accept(AccessibleObject member) {
            member.setAccessible(true);
        }
    }

    private static final class LockOwner {
        static final Field FIELD = open(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread");
    }

    private static final class Island extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    /** Defines the copy, unless that has been done, and returns it. */
    public static synchronized Class<?> define() {
        if (hooks == null) {
            ClassWriter copy = new ClassWriter(0);
            new ClassReader(bytes(Hooks.class))
                    .accept(
                            new ClassRemapper(
                                    copy, new SimpleRemapper(Opcodes.ASM9, Type.getInternalName(Hooks.class), NAME)),
                            0);
            try {
                MethodHandles.Lookup outside = (MethodHandles.Lookup) ((Supplier<?>) openerOf(Object.class)).get();
                MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Object.class, outside);
                hooks = lookup.ensureInitialized(lookup.defineClass(copy.toByteArray()));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException("Gainsay cannot put its hooks into this JVM.", e);
            }
        }
        return hooks;
    }

    private static synchronized Object openerOf(Class<?> closed) {
        try {
            if (opener == null) {
                opener = new Island()
                        .define(bytes(Opener.class))
                        .getConstructor()
                        .newInstance();
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Gainsay cannot put its hooks into this JVM.", e);
        }
        Map<String, Set<Module>> opens =
                Map.of(closed.getPackageName(), Set.of(opener.getClass().getModule()));
        Agent.instrumentation().redefineModule(closed.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        return opener;
    }

    /** Makes a member of the JDK accessible. */
    @SuppressWarnings("unchecked") // It is an Opener, though not of this class loader.
    public static <T extends AccessibleObject & Member> T open(T member) {
        ((Consumer<AccessibleObject>) openerOf(member.getDeclaringClass())).accept(member);
        return member;
    }

    /** A field of the JDK, made accessible. */
    public static Field open(Class<?> owner, String field) {
        try {
            return open(owner.getDeclaredField(field));
        } catch (NoSuchFieldException e) {
            throw new LinkageError(field, e);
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
    public static @Nullable Thread ownerOf(AbstractOwnableSynchronizer lock) {
        try {
            return (Thread) LockOwner.FIELD.get(lock);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Writes a call of one of the copy's methods. */
    public static void call(MethodVisitor code, String name, String descriptor) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, NAME, name, descriptor, false);
    }
}
