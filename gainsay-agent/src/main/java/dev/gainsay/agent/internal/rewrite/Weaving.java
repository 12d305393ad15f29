package dev.gainsay.agent.internal.rewrite;

import dev.gainsay.internal.trial.Preparation;
import java.lang.instrument.Instrumentation;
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
    private final TransformerChain.Rewriter rewriter = this::rewrite;
    private boolean woven;
    private int users;
    private long uses;

    /** {@code wanted} says of a binary name whether to rewrite that class. */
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
            BootHooks.define();
            // A class that a transformer is the first to need is not transformed, so it has a dry run first.
            loaded(jvm);
            weave(BootHooks.bytes(ArrayList.class));
            woven = true;
            TransformerChain.add(TransformerChain.Stage.WEAVING, rewriter);
            List<Class<?>> first = loaded(jvm);
            TransformerChain.retransform(first);
            List<Class<?>> since = new ArrayList<>(loaded(jvm));
            since.removeAll(new HashSet<>(first));
            TransformerChain.retransform(since);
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
        woven = false;
        TransformerChain.remove(rewriter);
        TransformerChain.retransform(loaded(Agent.instrumentation()));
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

    private byte @Nullable [] rewrite(TransformerChain.OfferedClass type, byte[] bytes) {
        return wanted.test(type.name().replace('/', '.')) ? weave(bytes) : null;
    }
}
