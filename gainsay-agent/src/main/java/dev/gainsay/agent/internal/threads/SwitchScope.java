package dev.gainsay.agent.internal.threads;

import dev.gainsay.agent.internal.rewrite.BootHooks;
import dev.gainsay.internal.trial.Frames;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * The code in which a thread can be switched: the user's, and the JDK's collections when the user's code calls them.
 * The JDK also uses them for itself, to load a class or fill a cache, and that must not count: it happens only once.
 */
final class SwitchScope {
    private static final String[] COLLECTIONS = {
        "Abstract",
        "ArrayDeque",
        "ArrayList",
        "BitSet",
        "Collections",
        "EnumMap",
        "Hash",
        "IdentityHashMap",
        "Linked",
        "PriorityQueue",
        "RegularEnumSet",
        "Stack",
        "Tree",
        "Vector",
        "WeakHashMap",
        "Timer",
        "TaskQueue"
    };
    private static final String[] TOOLS = {
        "net.bytebuddy.",
        "org.jacoco.",
        "org.objectweb.asm.",
        "org.gradle.",
        "worker.org.gradle.",
        "com.intellij.",
        "com.sun.",
        "org.apache.logging.",
        "ch.qos.logback.",
        "org.slf4j."
    };

    private enum Kind {
        USERS,
        /** The JDK's, and at work for whoever called it. */
        PASSAGE,
        SCHEDULER,
        OTHER
    }

    private static final ClassValue<Kind> KINDS = new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
            String name = type.getName();
            if (name.startsWith(SwitchScope.class.getPackageName()) || name.equals(BootHooks.CLASS)) {
                return Kind.SCHEDULER;
            }
            return isUsers(name) ? Kind.USERS : isPassage(name) ? Kind.PASSAGE : Kind.OTHER;
        }
    };

    /** A method reference has no frame of the user's but its hidden one. */
    private static final StackWalker WALKER = StackWalker.getInstance(
            Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES), 12);

    private SwitchScope() {}

    static boolean isWoven(String name) {
        return isCollection(name) || name.equals("java.lang.Thread") || isUsers(name);
    }

    static boolean isUsers(String name) {
        return !name.startsWith("java.") && !startsWithAny(name, 0, TOOLS) && Frames.isUsers(name);
    }

    private static boolean isCollection(String name) {
        return name.startsWith("java.util.concurrent.")
                ? !name.startsWith("java.util.concurrent.ThreadLocalRandom")
                : name.startsWith("java.util.") && startsWithAny(name, "java.util.".length(), COLLECTIONS);
    }

    private static boolean isPassage(String name) {
        return isCollection(name)
                || List.of(
                                "java.util.Map",
                                "java.util.Collection",
                                "java.util.List",
                                "java.util.Set",
                                "java.util.Iterator",
                                "java.util.Optional",
                                "java.util.Arrays",
                                "java.util.Objects",
                                "java.lang.Iterable",
                                "java.lang.Thread",
                                "java.lang.System$1",
                                "java.lang.System$2")
                        .contains(name)
                || startsWithAny(
                        name,
                        0,
                        "java.util.stream.",
                        "java.util.function.",
                        "java.util.Spliterator",
                        "java.util.ImmutableCollections",
                        "jdk.internal.vm.");
    }

    private static boolean startsWithAny(String name, int from, String... prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix, from)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the JDK's code that called the scheduler works for the user's, or is all that its thread runs. */
    static boolean isForUser() {
        return WALKER.walk(frames -> {
            for (Iterator<StackFrame> each = frames.iterator(); each.hasNext(); ) {
                Kind kind = KINDS.get(each.next().getDeclaringClass());
                if (kind == Kind.USERS || kind == Kind.OTHER) {
                    return kind == Kind.USERS;
                }
            }
            return true;
        });
    }

    /** Where a thread is, as {@code Cart.java:12 in ArrayList.add}, or empty. */
    static String place(Thread thread) {
        StackTraceElement[] stack =
                thread == Thread.currentThread() ? new Throwable().getStackTrace() : thread.getStackTrace();
        StackTraceElement called = null;
        for (StackTraceElement frame : stack) {
            String name = frame.getClassName();
            if (isUsers(name) && frame.getFileName() != null) {
                return frame.getFileName() + ":" + frame.getLineNumber()
                        + (called == null ? "" : " in " + brief(called));
            } else if (isCollection(name) && frame.getFileName() != null) {
                called = frame;
            } else if (name.startsWith(SwitchScope.class.getPackageName()) && !name.contains("Task")) {
                called = null;
            }
        }
        return called == null ? "" : brief(called);
    }

    static String brief(StackTraceElement frame) {
        return simpleName(frame.getClassName()) + "." + frame.getMethodName();
    }

    static String simpleName(String name) {
        return name.substring(name.lastIndexOf('.') + 1).replace('$', '.');
    }
}
