package dev.gainsay.agent.internal.meter;

import dev.gainsay.agent.internal.rewrite.BootHooks;
import dev.gainsay.agent.internal.rewrite.Weaving;
import dev.gainsay.internal.cost.Meter;
import dev.gainsay.internal.trial.Frames;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;

/** Counts through hooks in the classes that run. The counters are the JVM's, so threads take turns with them. */
public final class WovenMeter implements Meter {
    /** What computes. Input and output, threads and reflection count as the one step that calls them. */
    private static final String[] OF_JDK = {
        "java.util.",
        "java.math.",
        "java.text.",
        "java.time.",
        "java.lang.String",
        "java.lang.AbstractStringBuilder",
        "java.lang.Char",
        "java.lang.Integer",
        "java.lang.Long",
        "java.lang.Iterable",
        "jdk.internal.util.ArraysSupport",
        "java.io.ByteArray",
        "java.io.CharArray",
        "java.io.String",
        "java.io.Buffered"
    };

    private static final String[] TOOLS = {
        "net.bytebuddy.", "org.jacoco.", "org.objectweb.asm.", "com.sun.", "java.util.jar.", "java.util.zip."
    };
    private static final Weaving WEAVING = weaving(name -> false);
    private static final ReentrantLock TURN = new ReentrantLock();

    /** The hooks' fields, which exist once something is woven. */
    private static final class Wires {
        static final VarHandle COUNTED = BootHooks.field("counted");
        static final VarHandle STEPS = BootHooks.field("steps");
        static final VarHandle BYTES = BootHooks.field("bytes");
        static final VarHandle LIMIT = BootHooks.field("limit");
        static final VarHandle MUTED = BootHooks.field("muted");

        static {
            BootHooks.field("overLimit").set((Error) new OverLimit());
        }
    }

    private static final class OverLimit extends Error {
        private static final long serialVersionUID = 1L;

        OverLimit() {
            super("too many steps", null, false, false);
        }
    }

    private final Weaving weaving;

    public WovenMeter() {
        weaving = WEAVING;
    }

    /** {@code spared} says of a binary name that the class must stay as it is. No other meter may be used in this JVM. */
    public WovenMeter(Predicate<String> spared) {
        weaving = weaving(spared);
    }

    private static Weaving weaving(Predicate<String> spared) {
        return new Weaving(
                name -> (startsWithAny(name, OF_JDK)
                                || Frames.isUsers(name)
                                || StepWriter.isOverhead(name.replace('.', '/')))
                        && !startsWithAny(name, TOOLS)
                        && !spared.test(name),
                StepWriter::new);
    }

    private static boolean startsWithAny(String name, String[] prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void open() {
        weaving.acquire();
        TURN.lock();
        // Linking the handles takes steps of its own.
        start(Integer.MAX_VALUE);
        stop();
    }

    @Override
    public void start(long limit) {
        Wires.STEPS.set(0L);
        Wires.BYTES.set(0L);
        Wires.MUTED.set(0);
        Wires.LIMIT.set(limit);
        Wires.COUNTED.set(Thread.currentThread());
    }

    @Override
    public Usage stop() {
        Wires.COUNTED.set((Thread) null);
        long steps = (long) Wires.STEPS.get();
        return new Usage(steps, (long) Wires.BYTES.get(), steps > (long) Wires.LIMIT.get());
    }

    @Override
    public void close() {
        TURN.unlock();
        weaving.release();
    }
}
