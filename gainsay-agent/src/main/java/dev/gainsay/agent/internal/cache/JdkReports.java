package dev.gainsay.agent.internal.cache;

import dev.gainsay.agent.internal.hook.FileCall;
import dev.gainsay.agent.internal.hook.JdkHook;
import dev.gainsay.agent.internal.hook.JdkHooks;
import dev.gainsay.agent.internal.rewrite.BootHooks;
import dev.gainsay.agent.internal.rewrite.TransformerChain;
import java.io.File;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Makes the JDK and libraries say when a file, a property, the network, a process, a clock or chance is used. */
final class JdkReports {
    private static final LibraryClocks CLOCKS = new LibraryClocks();

    private static volatile @Nullable BiConsumer<String, @Nullable Object> listener;

    private JdkReports() {}

    /**
     * Sets the listener, which gets an event and its operand.
     *
     * @throws IllegalStateException if this JDK or system lacks a place for some hook
     */
    static void start(BiConsumer<String, @Nullable Object> events) {
        // What a hook needs is loaded now: later, it may be called in the middle of loading just that.
        file("java/io/File.exists()Z", new Object[] {new File("")});
        List<String> missing = new JdkHooks()
                .on(JdkReports::file, JdkHook.FILE, JdkHook.FILE_NAME_CHECK)
                .on(naming("property"), JdkHook.PROPERTY_READ)
                .on(naming("variable"), JdkHook.VARIABLE_READ)
                .on(naming("class"), JdkHook.CLASS_LOOK_UP)
                .on(naming("load"), JdkHook.CLASS_LOAD)
                .on(naming(Effects.PROCESS), JdkHook.PROCESS)
                .on(naming(Effects.PREFERENCES), JdkHook.PREFERENCES)
                .on(naming(Effects.SETTING), JdkHook.PROPERTY_WRITE)
                .on(naming(Effects.NETWORK), JdkHook.SOCKET, JdkHook.TRAFFIC, JdkHook.HOST_LOOK_UP)
                .on(naming(Effects.CLOCK), JdkHook.CURRENT_INSTANT, JdkHook.NEW_DATE)
                .on(naming(Effects.CHANCE), JdkHook.UNSEEDED)
                .install();
        if (!missing.isEmpty()) {
            throw new IllegalStateException("this JDK has no " + String.join(", ", missing) + " to watch");
        }
        TransformerChain.add(TransformerChain.Stage.LIBRARIES, CLOCKS);
        listener = events;
    }

    static void stop() {
        listener = null;
        TransformerChain.remove(CLOCKS);
    }

    /** Whether a frame of this class lies between a hooked method and the listener. */
    static boolean isPassage(Class<?> type) {
        return type == JdkReports.class
                || type == JdkHooks.Handler.class
                || type.getName().equals(BootHooks.CLASS);
    }

    static void report(String event, String operand) {
        BiConsumer<String, @Nullable Object> events = listener;
        if (events != null && !TransformerChain.isRewriting()) {
            events.accept(event, operand);
        }
    }

    private static Object file(String method, @Nullable Object[] operands) {
        FileCall call = new FileCall(method, operands);
        for (int file : call.files()) {
            if (!method.startsWith("java/io/") || call.name().equals("isInvalid")) {
                report("file", call.file(file));
            }
            if (call.lists()) {
                report("folder", call.file(file));
            }
        }
        return operands;
    }

    /** Reports the first text among the operands, or an empty one. */
    private static JdkHooks.Handler naming(String event) {
        return (method, operands) -> {
            String name = "";
            for (int i = operands.length - 1; i >= 0; i--) {
                name = operands[i] instanceof String text ? text : name;
            }
            report(event, name);
            return operands;
        };
    }
}
