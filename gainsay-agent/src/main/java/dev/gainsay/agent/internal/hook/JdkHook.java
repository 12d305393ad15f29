package dev.gainsay.agent.internal.hook;

import static dev.gainsay.agent.internal.hook.HookPlace.entries;
import static dev.gainsay.agent.internal.hook.HookPlace.reads;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What can be hooked in the JDK. Whoever {@linkplain JdkHooks installs} a hook decides whether it denies, reports or
 * replaces. Only classes that every system has are named, apart from the optional ones.
 */
public enum JdkHook {
    /** All that {@code java.io} and {@code java.nio.file} do to a file that they know by name. */
    FILE,
    /** {@code File} checks a name before each use, even one that it has made up for a temporary file. */
    FILE_NAME_CHECK,
    /** Where {@code java.nio.file} makes up the name of a temporary file. */
    TEMPORARY_NAME,
    /** Writing to a file that is open already. */
    FILE_WRITE,
    /** The list of the machine's disks, from which each can be asked about its space and its attributes. */
    DISKS,
    SOCKET,
    /** Data on a socket that is open already. */
    TRAFFIC,
    HOST_LOOK_UP,
    PROCESS,
    /** The user's preferences, which Windows keeps in the registry, and the key stores of Windows and macOS. */
    PREFERENCES,
    NATIVE_LIBRARY,
    NATIVE_ACCESS,
    EXIT,
    THREAD_START,
    PROPERTY_READ,
    PROPERTY_WRITE,
    VARIABLE_READ,
    CLASS_LOOK_UP,
    CLASS_LOAD,
    /** {@code Instant.now()} and all that is made from it. */
    CURRENT_INSTANT,
    NEW_DATE,
    /** Where the JDK hands {@code System.currentTimeMillis()} on to its callers. */
    CURRENT_MILLIS,
    /** Where {@code java.util.concurrent} reads {@code System.nanoTime()} for a timeout or a delay. */
    DEADLINE_NANOS,
    PARK,
    UNPARK,
    /** The two numbers that {@code new Random()} makes its seed from. */
    RANDOM_SEED,
    RANDOM_SEED_NANOS,
    RANDOM_BITS,
    THREAD_LOCAL_BITS,
    SECURE_BYTES,
    /** What the JDK stirs into the system's own seed, by default on Windows: temporary files' names and network addresses. */
    EXTRA_ENTROPY,
    /** A source of randomness is made or asked for without a seed. */
    UNSEEDED,
    /** The two numbers that decide the order of {@code Set.of} and {@code Map.of}. */
    SET_SALT,
    SET_REVERSAL;

    private static final String FILE_METHODS = "canRead( canWrite( canExecute( exists( isDirectory( isFile( isHidden( "
            + "lastModified( length( normalizedList( getCanonicalPath( getTotalSpace( getFreeSpace( getUsableSpace( "
            + "createNewFile( delete( deleteOnExit( mkdir( renameTo( setLastModified( setReadOnly( setWritable(ZZ "
            + "setReadable(ZZ setExecutable(ZZ createTempFile(Ljava/lang/String;Ljava/lang/String;Ljava/io/File;";
    private static final String PREFERENCE_ROOTS =
            "Preferences FileSystemPreferencesFactory WindowsPreferencesFactory MacOSXPreferencesFactory";
    private static final String DEADLINE_KEEPERS = "locks/AbstractQueuedSynchronizer locks/StampedLock "
            + "locks/AbstractQueuedSynchronizer$ConditionObject locks/AbstractQueuedLongSynchronizer "
            + "locks/AbstractQueuedLongSynchronizer$ConditionObject FutureTask CompletableFuture "
            + "CompletableFuture$Signaller AbstractExecutorService ScheduledThreadPoolExecutor "
            + "ScheduledThreadPoolExecutor$ScheduledFutureTask ForkJoinTask ForkJoinPool SynchronousQueue$TransferStack "
            + "SynchronousQueue$TransferQueue LinkedTransferQueue LinkedTransferQueue$DualNode Phaser Phaser$QNode "
            + "Exchanger DelayScheduler ThreadPerTaskExecutor";
    private static final String SET_ITERATORS = "java/util/ImmutableCollections$Set12 "
            + "java/util/ImmutableCollections$Set12$1 java/util/ImmutableCollections$SetN$SetNIterator "
            + "java/util/ImmutableCollections$MapN$MapNIterator";

    /** Its place in the tables that hooked code reads. */
    @SuppressWarnings("EnumOrdinal") // The tables last no longer than the JVM.
    int index() {
        return ordinal();
    }

    List<HookPlace> places() {
        return switch (this) {
            case FILE ->
                all(
                        entries("java/io/FileInputStream java/io/FileOutputStream java/io/RandomAccessFile", "open("),
                        entries("java/io/File", FILE_METHODS),
                        HookPlace.takingPaths(
                                FileSystems.getDefault().provider().getClass()),
                        entries(
                                Path.of("").getClass().getName().replace('.', '/'),
                                "toRealPath([Ljava/nio/file/LinkOption;) toUri( register("));
            case FILE_NAME_CHECK -> entries("java/io/File", "isInvalid(");
            case TEMPORARY_NAME -> entries("java/nio/file/TempFileHelper", "generatePath(");
            case FILE_WRITE ->
                all(
                        entries("java/io/FileOutputStream java/io/RandomAccessFile", "write([B"),
                        entries("sun/nio/ch/FileChannelImpl", "write( transferTo( transferFrom( map("));
            case DISKS -> HookPlace.inherited(FileSystems.getDefault().getClass(), "getFileStores");
            case SOCKET ->
                all(
                        entries("sun/nio/ch/Net", "socket( serverSocket("),
                        entries("sun/nio/ch/UnixDomainSockets", "socket("),
                        entries("java/net/InetAddress", "isReachable("));
            case TRAFFIC ->
                all(
                        entries("sun/nio/ch/NioSocketImpl sun/nio/ch/SocketChannelImpl", "write( read("),
                        entries("sun/nio/ch/DatagramChannelImpl", "send("),
                        entries("java/net/InetAddress", "getAllByName("));
            case HOST_LOOK_UP ->
                entries("java/net/InetAddress", "getAddressesFromNameService( getHostFromNameService( getLocalHost(");
            case PROCESS ->
                all(
                        entries("java/lang/ProcessImpl", "start("),
                        entries("java/lang/ProcessHandleImpl", "destroyProcess("));
            case PREFERENCES ->
                all(
                        entries(PREFERENCE_ROOTS.replaceAll("\\S+", "java/util/prefs/$0"), "userRoot(? systemRoot(?"),
                        entries("sun/security/mscapi/CKeyStore apple/security/KeychainStore", "engineLoad(?"));
            case NATIVE_LIBRARY -> entries("java/lang/Runtime", "load0( loadLibrary0(");
            case NATIVE_ACCESS -> entries("jdk/internal/reflect/Reflection", "ensureNativeAccess(?");
            case EXIT -> entries("java/lang/Runtime", "exit( halt(");
            case THREAD_START -> entries("java/lang/Thread", "start(");
            case PROPERTY_READ -> entries("java/lang/System", "getProperty(");
            case PROPERTY_WRITE -> entries("java/lang/System", "setProperty( clearProperty(");
            case VARIABLE_READ -> entries("java/lang/System", "getenv(");
            case CLASS_LOOK_UP -> entries("java/lang/Class", "forName(Ljava/lang/String; forName(Ljava/lang/Module;");
            case CLASS_LOAD -> entries("java/lang/ClassLoader", "loadClass(Ljava/lang/String;)");
            case CURRENT_INSTANT -> entries("java/time/Clock", "currentInstant(");
            case NEW_DATE -> entries("java/util/Date", "<init>()");
            case CURRENT_MILLIS ->
                reads(
                        "java/util/Date java/util/GregorianCalendar sun/util/locale/provider/CalendarProviderImpl "
                                + "java/time/Clock$SystemClock java/time/Clock$SystemInstantSource "
                                + "java/text/SimpleDateFormat",
                        "currentTimeMillis");
            case DEADLINE_NANOS -> reads(DEADLINE_KEEPERS.replaceAll("\\S+", "java/util/concurrent/$0"), "nanoTime");
            case PARK -> entries("java/util/concurrent/locks/LockSupport", "park( parkNanos(");
            case UNPARK -> entries("java/util/concurrent/locks/LockSupport", "unpark(");
            case RANDOM_SEED -> entries("java/util/Random", "seedUniquifier(");
            case RANDOM_SEED_NANOS -> reads("java/util/Random", "nanoTime");
            case RANDOM_BITS -> entries("java/util/Random", "next(");
            case THREAD_LOCAL_BITS -> entries("java/util/concurrent/ThreadLocalRandom", "nextSeed(");
            case SECURE_BYTES -> entries("java/security/SecureRandom", "nextBytes([B) generateSeed(");
            case EXTRA_ENTROPY -> entries("sun/security/provider/SeedGenerator", "getSystemEntropy(?");
            case UNSEEDED ->
                all(
                        entries("java/util/Random", "<init>()"),
                        entries("java/lang/Math", "random("),
                        entries("java/util/concurrent/ThreadLocalRandom", "current("),
                        entries("java/security/SecureRandom", "nextBytes("));
            case SET_SALT -> reads(SET_ITERATORS, "SALT32L");
            case SET_REVERSAL -> reads(SET_ITERATORS, "REVERSE");
        };
    }

    @SafeVarargs
    private static List<HookPlace> all(List<HookPlace>... groups) {
        List<HookPlace> all = new ArrayList<>();
        for (List<HookPlace> group : groups) {
            all.addAll(group);
        }
        return all;
    }
}
