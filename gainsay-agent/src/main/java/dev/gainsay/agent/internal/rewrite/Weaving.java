package dev.gainsay.agent.internal.rewrite;

import dev.gainsay.internal.trial.Preparation;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;

/** One rewriting of this JVM's classes. It is undone soon after its last use, so that other tests run at full speed. */
public final class Weaving {
    private static final long IDLE_MILLIS = 1000;

    private final Predicate<String> wanted;
    private final UnaryOperator<ClassVisitor> writer;
    private final ClassFileTransformer transformer = new Transformer();
    private volatile boolean woven;
    private int users;
    private long uses;

    /** Takes what says of a binary name whether to rewrite that class. */
    public Weaving(Predicate<String> wanted, UnaryOperator<ClassVisitor> writer) {
        this.wanted = wanted;
        this.writer = writer;
    }

    /** The classes are rewritten from now until {@link #release}. */
    public void acquire() {
        Preparation.begin();
        try {
            join();
        } finally {
            Preparation.end();
        }
    }

    private synchronized void join() {
        if (!woven) {
            Instrumentation jvm = Agent.instrumentation();
            BootHooks.define(jvm);
            // A class that a transformer is the first to need is not transformed, so it has a dry run first.
            loaded(jvm);
            weave(BootHooks.bytes(ArrayList.class));
            woven = true;
            jvm.addTransformer(transformer, true);
            List<Class<?>> first = loaded(jvm);
            Agent.retransform(first);
            List<Class<?>> since = new ArrayList<>(loaded(jvm));
            since.removeAll(new HashSet<>(first));
            Agent.retransform(since);
            Thread undoing = new Thread(this::undoWhenIdle, "gainsay unweaving");
            undoing.setDaemon(true);
            undoing.start();
        }
        users++;
    }

    public synchronized void release() {
        users--;
        uses++;
    }

    private synchronized void undoWhenIdle() {
        for (long seen = -1; users > 0 || seen != uses; ) {
            seen = uses;
            try {
                wait(IDLE_MILLIS);
            } catch (InterruptedException early) {
                seen = -1;
            }
        }
        Instrumentation jvm = Agent.instrumentation();
        woven = false;
        Agent.retransform(loaded(jvm));
        jvm.removeTransformer(transformer);
    }

    private byte[] weave(byte[] bytes) {
        ClassReader reader = new ClassReader(bytes);
        ClassWriter out = new ClassWriter(reader, 0);
        reader.accept(writer.apply(out), 0);
        return out.toByteArray();
    }

    private List<Class<?>> loaded(Instrumentation jvm) {
        return Arrays.<Class<?>>stream(jvm.getAllLoadedClasses())
                .filter(type -> jvm.isModifiableClass(type) && wanted.test(type.getName()))
                .toList();
    }

    private final class Transformer implements ClassFileTransformer {
        @Override
        @SuppressWarnings("NullAway") // Null leaves the class as it is.
        public byte @Nullable [] transform(
                @Nullable ClassLoader loader,
                @Nullable String name,
                @Nullable Class<?> redefined,
                @Nullable ProtectionDomain domain,
                byte[] bytes) {
            if (name == null || !wanted.test(name.replace('/', '.'))) {
                return null;
            }
            boolean lostNames =
                    redefined != null && loader != null && Runtime.version().feature() < 19;
            byte[] whole = redefined != null && lostNames ? ParameterNames.restore(redefined, bytes) : bytes;
            return woven ? weave(whole) : lostNames ? whole : null;
        }
    }
}
