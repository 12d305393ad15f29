package dev.gainsay.worker.internal.record;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.Reader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the project's rewritten methods call. It tells the calls from outside from those that they lead to. */
public final class CallHooks {
    /** A call that leads to more than so many others is no use as a seed, and its test is ended to save time. */
    private static final int MOST_INNER_CALLS = 1_000_000;

    /** The same for one with a long text, whose start may still be of use. */
    private static final int MOST_FOR_LONG_TEXT = 100_000;

    private static final ThreadLocal<CallStack> STACKS = ThreadLocal.withInitial(CallStack::new);

    private static volatile @Nullable CallRecorder recorder;

    private static final class CallStack {
        int depth;
        int innerCalls;

        @Nullable
        OpenCall outermost;

        /** Whether the project's code has passed control on, as a servlet filter does to its chain. */
        boolean hasHandedOver;

        /** The calls that were under way when it did, if these are what came back. */
        @Nullable
        CallStack outer;
    }

    private CallHooks() {}

    static void reportTo(CallRecorder target) {
        recorder = target;
    }

    /** The call from outside that this thread is in, if it is being recorded. */
    static @Nullable OpenCall current() {
        return STACKS.get().outermost;
    }

    /** Whether the method that is starting was called from outside. */
    public static boolean enter() {
        CallStack stack = STACKS.get();
        if (stack.hasHandedOver) {
            CallStack inner = new CallStack();
            inner.outer = stack;
            STACKS.set(inner);
            stack = inner;
        }
        if (stack.depth == 0) {
            stack.innerCalls = 0;
        } else if (++stack.innerCalls % MOST_FOR_LONG_TEXT == 0) {
            endIfLong(stack);
        }
        return stack.depth++ == 0;
    }

    private static void endIfLong(CallStack stack) {
        OpenCall call = stack.outermost;
        if (call != null
                && (stack.innerCalls >= MOST_INNER_CALLS
                        || call.term.flattened().anyMatch(JdkTerms::isLong))) {
            stack.outermost = stack.innerCalls >= MOST_INNER_CALLS ? null : call;
            throw new AssertionError("This call takes too long to be recorded.");
        }
    }

    public static void begin(int site, @Nullable Object receiver, @Nullable Object[] arguments) {
        try {
            STACKS.get().outermost = Objects.requireNonNull(recorder).begin(site, receiver, arguments);
        } catch (RuntimeException | LinkageError | StackOverflowError undescribed) {
            // An argument would not be looked into, which costs this call's seed and must not fail the test.
        }
    }

    /** A method is about to call one of its parameters, of that type. If it is a library's, what it calls comes from outside. */
    public static void handOver(String type) {
        if (!Objects.requireNonNull(recorder).states.isOwn(type)) {
            STACKS.get().hasHandedOver = true;
        }
    }

    public static void takeBack() {
        STACKS.get().hasHandedOver = false;
    }

    public static void meetChange() {
        OpenCall call = current();
        if (call != null) {
            call.reaches = true;
        }
    }

    public static void initialising(String type) {
        Objects.requireNonNull(recorder).initialising(type);
    }

    /** The result is the new object for a constructor, and null for a primitive. */
    public static void exit(@Nullable Object result) {
        leave(result, false);
    }

    public static void thrown() {
        leave(null, true);
    }

    private static void leave(@Nullable Object result, boolean threw) {
        CallStack stack = STACKS.get();
        stack.hasHandedOver = false;
        OpenCall call = stack.outermost;
        if (stack.depth == 1 && call != null) {
            stack.outermost = null;
            try {
                Objects.requireNonNull(recorder).end(call, result, threw);
            } catch (RuntimeException | LinkageError | StackOverflowError undescribed) {
                // As when it began.
            }
        }
        stack.depth = Math.max(0, stack.depth - 1);
        if (stack.depth == 0 && stack.outer != null) {
            STACKS.set(stack.outer);
        }
    }

    /** The same bytes, from a stream that can be read ahead. One of a test's own may do more than give them. */
    public static @Nullable InputStream rewindable(@Nullable InputStream in) {
        return in == null || !ValueTerms.isOfJdk(in) || in.markSupported() ? in : new BufferedInputStream(in);
    }

    public static @Nullable Reader rewindable(@Nullable Reader in) {
        return in == null || !ValueTerms.isOfJdk(in) || in.markSupported() ? in : new BufferedReader(in);
    }
}
