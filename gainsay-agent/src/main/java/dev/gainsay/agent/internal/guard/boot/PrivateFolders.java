package dev.gainsay.agent.internal.guard.boot;

import dev.gainsay.agent.internal.guard.boot.Denied.Effect;
import dev.gainsay.agent.internal.hook.FileCall;
import dev.gainsay.agent.internal.hook.JdkHook;
import dev.gainsay.agent.internal.hook.JdkHooks;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The guard as a project's own tests have it: they may read any file, and change those in some folders. */
public final class PrivateFolders {
    /** Set while a thread makes a call that has been allowed. One such call may pass several hooks. */
    private static final ThreadLocal<Boolean> ALLOWED = new ThreadLocal<>();

    private final List<Path> roots = new ArrayList<>();

    private PrivateFolders(List<Path> folders) throws IOException {
        for (Path folder : folders) {
            roots.add(folder.toRealPath());
        }
    }

    /** In place of {@link Guard#arm}. */
    public static void arm(List<Path> writable) throws IOException {
        new JdkHooks()
                .on(new PrivateFolders(writable)::file, JdkHook.FILE)
                // A name is only made up here. The file is judged when it is created.
                .on((method, operands) -> operands, JdkHook.TEMPORARY_NAME)
                .on(PrivateFolders::lookUp, JdkHook.HOST_LOOK_UP)
                .install();
        Guard.arm(List.of());
    }

    private @Nullable Object file(String method, @Nullable Object[] operands) throws Throwable {
        if (ALLOWED.get() != null) {
            return operands;
        }
        ALLOWED.set(true);
        try {
            FileCall call = new FileCall(method, operands);
            for (int file : call.files()) {
                if (call.changes(file) && !call.isHarmless(file) && (call.isSpecial(file) || !holds(call.file(file)))) {
                    Guard.deny(Effect.WRITE, "writing " + call.file(file));
                }
            }
            return method.startsWith("java/") ? operands : call.repeat(operands);
        } finally {
            ALLOWED.set(null);
        }
    }

    /**
     * No look-up is made. Two callers are ready for there being no answer, so theirs is no attempt: frameworks that ask for this machine's name as they start, and {@code URL.equals}, which then compares names.
     */
    private static Object lookUp(String method, @Nullable Object[] operands) throws UnknownHostException {
        boolean comparesUrls = false;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            comparesUrls |= frame.getClassName().equals("java.net.URLStreamHandler")
                    && frame.getMethodName().equals("getHostAddress");
        }
        if (!comparesUrls && !method.contains("getLocalHost")) {
            Guard.deny(Effect.NETWORK, "looking up a host");
        }
        throw new UnknownHostException("The guard allows no look-up.");
    }

    /** A link that leads out of a folder gives no way out. */
    private boolean holds(String file) {
        try {
            Path absolute = Path.of(file).toAbsolutePath();
            Path existing = absolute;
            while (existing.getParent() != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                existing = existing.getParent();
            }
            Path real =
                    existing.toRealPath().resolve(existing.relativize(absolute)).normalize();
            return roots.stream().anyMatch(real::startsWith);
        } catch (InvalidPathException noFileHasSuchAName) {
            return file.indexOf('\0') >= 0;
        } catch (IOException brokenLink) {
            return false;
        }
    }
}
