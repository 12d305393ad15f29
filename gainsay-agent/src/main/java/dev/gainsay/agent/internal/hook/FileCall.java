package dev.gainsay.agent.internal.hook;

import dev.gainsay.agent.internal.rewrite.BootHooks;
import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** One call that {@link JdkHook#FILE} has caught: which files it names, and which of them it may change. */
public final class FileCall {
    /** Any other method may change its files, so one that a later JDK adds is safe. */
    private static final Set<String> READERS = Set.of(
            "canRead",
            "canWrite",
            "canExecute",
            "exists",
            "isDirectory",
            "isFile",
            "isRegularFile",
            "isHidden",
            "lastModified",
            "length",
            "normalizedList",
            "getCanonicalPath",
            "getTotalSpace",
            "getFreeSpace",
            "getUsableSpace",
            "readAttributes",
            "readAttributesIfExists",
            "checkAccess",
            "isReadable",
            "isWritable",
            "isExecutable",
            "isSameFile",
            "getFileStore",
            "newDirectoryStream",
            "readSymbolicLink",
            "toRealPath",
            "toUri",
            "register",
            "getSunPathForSocketFile");

    private static final boolean IS_WINDOWS = File.separatorChar == '\\';
    private static final int RANDOM_ACCESS_WRITES = 2;
    private static final Class<?> DEFAULT_PATH = Path.of("").getClass();
    private static final Map<String, Method> METHODS = new ConcurrentHashMap<>();

    private static final ThreadLocal<Boolean> PASSING = ThreadLocal.withInitial(() -> false);

    private final String method;
    private final String name;
    private final @Nullable Object[] operands;

    /** The parameters are a {@link JdkHooks.Handler}'s. */
    public FileCall(String method, @Nullable Object[] operands) {
        this.method = method;
        this.name = method.substring(method.indexOf('.') + 1, method.indexOf('('));
        this.operands = operands;
    }

    /** Sets whether this thread's calls go past the hooks, as those of a handler must. Returns what held before. */
    public static boolean passHooks(boolean pass) {
        boolean before = PASSING.get();
        PASSING.set(pass);
        return before;
    }

    /** The method's simple name. */
    public String name() {
        return name;
    }

    public @Nullable Object[] operands() {
        return operands;
    }

    /** The indices of the operands that name files: a {@code File}, a {@code Path}, or a stream's {@code String}. */
    public List<Integer> files() {
        List<Integer> files = new ArrayList<>(2);
        for (int i = 0; i < operands.length; i++) {
            Object operand = operands[i];
            if (operand instanceof File || DEFAULT_PATH.isInstance(operand) || (i == 1 && name.equals("open"))) {
                files.add(i);
            }
        }
        return files;
    }

    /** One of the {@link #files}, as the caller spelled it. */
    public String file(int operand) {
        return operands[operand] instanceof File file ? file.getPath() : String.valueOf(operands[operand]);
    }

    /** Whether the call can neither show nor change a file: it opens the null device, or {@code java.io} refuses the name. */
    public boolean isHarmless(int operand) {
        String file = file(operand);
        return ((IS_WINDOWS ? file.equalsIgnoreCase("NUL") : file.equals("/dev/null")) && opens())
                || (file.isEmpty()
                        && operands.length == 1
                        && operands[0] instanceof File
                        && Runtime.version().feature() < 25);
    }

    /** Whether it opens a file to read or write its bytes. */
    public boolean opens() {
        return name.equals("open") || name.endsWith("Channel");
    }

    /** Whether one of the {@link #files} would be no ordinary file even in a private folder. Only Windows has such names. */
    public boolean isSpecial(int operand) {
        return IS_WINDOWS && WindowsNames.isSpecial(absolute(file(operand)), changes(operand));
    }

    public boolean lists() {
        return name.equals("normalizedList") || name.equals("newDirectoryStream");
    }

    /** Whether one of the {@link #files} may be changed, made or removed. */
    public boolean changes(int operand) {
        if (name.equals("open")) {
            return operands.length > 2 && !(operands[2] instanceof Integer mode && (mode & RANDOM_ACCESS_WRITES) == 0);
        } else if (name.endsWith("Channel") && operands[2] instanceof Set<?> options) {
            return options.contains(StandardOpenOption.WRITE)
                    || options.contains(StandardOpenOption.APPEND)
                    || options.contains(StandardOpenOption.DELETE_ON_CLOSE);
        }
        return !READERS.contains(name) && !(name.equals("copy") && operand == 1);
    }

    /** Calls the hooked method with other operands. That passes its hook again. */
    public @Nullable Object repeat(@Nullable Object[] others) throws Throwable {
        Method target = METHODS.get(method);
        if (target == null) {
            target = BootHooks.open(find());
            METHODS.put(method, target);
        }
        try {
            return target.invoke(others[0], Arrays.copyOfRange(others, 1, others.length));
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private Method find() throws ClassNotFoundException {
        String owner = method.substring(0, method.indexOf('.')).replace('/', '.');
        for (Method declared : Class.forName(owner, false, null).getDeclaredMethods()) {
            if (declared.getName().equals(name) && method.endsWith(Type.getMethodDescriptor(declared))) {
                return declared;
            }
        }
        throw new NoSuchMethodError(method);
    }

    /** A file's absolute name, with {@code /} between its parts, and no {@code .} or {@code ..}. It asks no disk. */
    public static String absolute(String file) {
        String path = new File(file).getAbsolutePath().replace(File.separatorChar, '/');
        if (IS_WINDOWS) {
            path = Character.toUpperCase(path.charAt(0)) + path.substring(1);
        }
        if (!path.contains("/.")) {
            return path;
        }
        // The first part is the drive, or empty.
        List<String> parts = new ArrayList<>();
        for (String part : path.split("/", -1)) {
            if (!part.equals(".") && !part.equals("..")) {
                parts.add(part);
            } else if (part.equals("..") && parts.size() > 1) {
                parts.remove(parts.size() - 1);
            }
        }
        return parts.size() == 1 ? parts.get(0) + "/" : String.join("/", parts);
    }

    /** Whether one {@link #absolute} name is another, or lies below it. */
    public static boolean isWithin(String file, String folder) {
        return file.startsWith(folder)
                && (file.length() == folder.length() || folder.endsWith("/") || file.charAt(folder.length()) == '/');
    }
}
