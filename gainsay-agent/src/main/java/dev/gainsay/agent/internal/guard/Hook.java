package dev.gainsay.agent.internal.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A call to the guard at the start of every method of a name, in a class of the JDK.
 *
 * @param check the method of {@code Guard} to call
 * @param operands which of the hooked method's operands to pass, counting a receiver as the first
 * @param required false for a method that only some JDKs have
 */
record Hook(String owner, String method, String check, List<Integer> operands, boolean required) {
    private static final String NATIVE = "sun/nio/fs/UnixNativeDispatcher";

    static final List<Hook> ALL = Stream.of(
                    hooks("java/io/FileOutputStream", "open", "write", 1),
                    hooks("java/io/FileInputStream", "open", "read", 1),
                    hooks("java/io/RandomAccessFile", "open", "openRandomAccess", 1, 2),
                    hooks(
                            "java/io/File",
                            "createNewFile createTempFile delete deleteOnExit mkdir renameTo",
                            "write",
                            0),
                    hooks(
                            "java/io/File",
                            "setLastModified setReadOnly setWritable setReadable setExecutable",
                            "write",
                            0),
                    hooks("java/io/File", "normalizedList canWrite canExecute", "inspect", 0),
                    hooks(NATIVE, "open", "open", 0, 1),
                    hooks(NATIVE, "openat", "open", 1, 2),
                    hooks(NATIVE, "opendir", "inspect", 0),
                    hooks(NATIVE, "unlink mknod rename mkdir rmdir chown lchown chmod", "write", 0),
                    hooks(NATIVE, "link symlink unlinkat renameat fsetxattr fremovexattr", "write", 1),
                    hooks(NATIVE, "utimes? lutimes?", "write", 0),
                    hooks(NATIVE, "utimensat? fchmodat?", "write", 1),
                    hooks("java/nio/file/Files", "isWritable isExecutable", "inspect", 0),
                    hooks("sun/nio/fs/UnixFileAttributeViews$Basic", "setTimes", "write", 0),
                    hooks("sun/nio/fs/UnixFileAttributeViews$Posix", "setMode setOwners", "write", 0),
                    hooks("sun/nio/fs/UnixSecureDirectoryStream$BasicFileAttributeViewImpl", "setTimes", "write", 0),
                    hooks(
                            "sun/nio/fs/UnixSecureDirectoryStream$PosixFileAttributeViewImpl",
                            "setPermissions setOwners",
                            "write",
                            0),
                    hooks("java/util/prefs/FileSystemPreferences", "lockFile?", "write", 0),
                    hooks("sun/nio/ch/Net", "socket serverSocket", "socket"),
                    hooks("sun/nio/ch/UnixDomainSockets", "socket", "socket"),
                    hooks("java/net/InetAddress", "isReachable", "socket"),
                    hooks(
                            "java/net/InetAddress",
                            "getAddressesFromNameService getHostFromNameService getLocalHost",
                            "lookUp"),
                    hooks("java/lang/ProcessImpl", "start", "process"),
                    hooks("java/lang/ProcessHandleImpl", "destroyProcess", "process"),
                    hooks("java/lang/Runtime", "load0 loadLibrary0", "load", 1),
                    hooks("jdk/internal/reflect/Reflection", "ensureNativeAccess?", "load", 0),
                    hooks("java/lang/Runtime", "exit halt", "exit", 1),
                    hooks("java/lang/Thread", "start", "start", 0))
            .flatMap(List::stream)
            .toList();

    /** A name that ends in a question mark is not required. */
    private static List<Hook> hooks(String owner, String methods, String check, Integer... operands) {
        List<Hook> hooks = new ArrayList<>();
        for (String method : methods.split(" ", -1)) {
            hooks.add(new Hook(owner, method.replace("?", ""), check, List.of(operands), !method.endsWith("?")));
        }
        return hooks;
    }
}
