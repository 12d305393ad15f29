package dev.gainsay.agent.internal.rewrite;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/**
 * Gainsay's only class transformer. The JVM starts from the original class each time that it is rewritten, so every
 * rewriter has its turn every time, in the order of the stages. None can undo another's work.
 */
public final class TransformerChain implements ClassFileTransformer {
    /** In the order in which they rewrite. */
    public enum Stage {
        /** It lines the class up with its file, so it comes first. */
        COVERAGE,
        LIBRARIES,
        GUIDANCE,
        WEAVING,
        /** Last, so that nothing comes before a hook. It concerns loaded classes only. */
        JDK_HOOKS
    }

    /**
     * A class that is about to be defined.
     *
     * @param name as class files spell it
     * @param redefined null while the class is first loaded
     */
    public record OfferedClass(
            String name,
            @Nullable ClassLoader loader,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain) {}

    /** One way to change classes. */
    public interface Rewriter {
        /** Null leaves the class as it is. */
        byte @Nullable [] rewrite(OfferedClass type, byte[] bytes);
    }

    private record Link(Stage stage, Rewriter rewriter) {}

    private static final TransformerChain INSTANCE = new TransformerChain();
    private static final ThreadLocal<Boolean> REWRITING = new ThreadLocal<>();

    private static volatile Link[] links = {};
    private static volatile @Nullable Thread retransforming;
    private static boolean attached;

    private TransformerChain() {}

    /** Applies to the classes that are loaded or {@linkplain #retransform retransformed} from now on. */
    public static synchronized void add(Stage stage, Rewriter rewriter) {
        List<Link> all = new ArrayList<>(Arrays.asList(links));
        int place = 0;
        while (place < all.size() && all.get(place).stage.compareTo(stage) <= 0) {
            place++;
        }
        all.add(place, new Link(stage, rewriter));
        links = all.toArray(new Link[0]);
        attachIfNeeded();
    }

    public static synchronized void remove(Rewriter rewriter) {
        links = Arrays.stream(links).filter(link -> link.rewriter != rewriter).toArray(Link[]::new);
        attachIfNeeded();
    }

    /** Whether this thread is inside the chain, so that what it reads is none of the program's doing. */
    public static boolean isRewriting() {
        return REWRITING.get() != null;
    }

    /** A JVM with a transformer loads every class from its file, not from its archive, which makes it slow to start. */
    private static void attachIfNeeded() {
        boolean needed = retransforming != null || (links.length > 0 && links[0].stage != Stage.JDK_HOOKS);
        if (needed && !attached) {
            // Loading a class that the chain itself needs must not be what first runs the chain.
            INSTANCE.transform(null, "", null, null, new byte[0]);
            Agent.instrumentation().addTransformer(INSTANCE, true);
        } else if (attached && !needed) {
            Agent.instrumentation().removeTransformer(INSTANCE);
        }
        attached = needed;
    }

    /** Rewrites loaded classes anew, and returns those that the JVM would not take. */
    public static synchronized List<Class<?>> retransform(Collection<Class<?>> types) {
        retransforming = Thread.currentThread();
        try {
            attachIfNeeded();
            return refusedAmong(List.copyOf(types));
        } finally {
            retransforming = null;
            attachIfNeeded();
        }
    }

    /** One class that cannot be linked fails them all, and stays as it is. It is found by halves: each try is slow. */
    private static List<Class<?>> refusedAmong(List<Class<?>> types) {
        try {
            Agent.instrumentation().retransformClasses(types.toArray(new Class<?>[0]));
            return List.of();
        } catch (UnmodifiableClassException | LinkageError | InternalError some) {
            if (types.size() <= 1) {
                return types;
            }
            List<Class<?>> refused = new ArrayList<>(refusedAmong(types.subList(0, types.size() / 2)));
            refused.addAll(refusedAmong(types.subList(types.size() / 2, types.size())));
            return refused;
        }
    }

    @Override
    @SuppressWarnings("NullAway") // Null leaves the class as it is.
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        if (name == null) {
            return null;
        }
        OfferedClass type = new OfferedClass(name, loader, redefined, domain);
        REWRITING.set(true);
        try {
            byte[] bytes = original;
            for (Link link : links) {
                bytes = apply(link.rewriter, type, bytes);
            }
            if (redefined != null && (bytes != original || retransforming == Thread.currentThread())) {
                bytes = mend(redefined, bytes);
            }
            return bytes == original ? null : bytes;
        } finally {
            REWRITING.set(null);
        }
    }

    /** If this let an exception through, the JVM would go on with the original class, without any stage's work. */
    private static byte[] apply(Rewriter rewriter, OfferedClass type, byte[] bytes) {
        try {
            byte[] rewritten = rewriter.rewrite(type, bytes);
            return rewritten == null ? bytes : rewritten;
        } catch (RuntimeException | LinkageError | StackOverflowError tooLargeOrOdd) {
            return bytes;
        }
    }

    /**
     * Works around two faults of HotSpot's. Before 19, it hands a loaded class over without its parameters' names. And it
     * misreads the type annotations of a record's components, and leaves the class half rewritten: so they are left out
     * of the new version, and reflection still has those of the old.
     */
    private static byte[] mend(Class<?> loaded, byte[] bytes) {
        boolean lostNames = loaded.getClassLoader() != null && Runtime.version().feature() < 19;
        if (!lostNames && !loaded.isRecord()) {
            return bytes;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassNode type = new ClassNode();
        reader.accept(type, 0);
        if (lostNames) {
            ParameterNames.restore(loaded, type);
        }
        if (type.recordComponents != null) {
            type.recordComponents.forEach(component -> component.visibleTypeAnnotations = null);
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
