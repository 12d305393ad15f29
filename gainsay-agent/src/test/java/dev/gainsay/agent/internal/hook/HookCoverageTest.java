package dev.gainsay.agent.internal.hook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks the table of hooks against the classes of the JDK that runs the test, whichever system that is for. */
class HookCoverageTest {
    /** A watch service names no file until {@code Path.register} gives it one, and that is hooked. */
    private static final String WATCH_SERVICE = ".newWatchService(";

    /** The native methods that name no file. */
    private static final Pattern HARMLESS = Pattern.compile(String.join(
            "|",
            // They use what is open already, or have nothing to do with files.
            "java/io/(File(In|Out)putStream|RandomAccessFile)\\.(?!open).*",
            "java/io/(FileDescriptor|Console|ObjectStreamClass)\\..*",
            // They spell a path, or list the letters of the drives.
            ".*\\.(getcwd|normalizepath|getDriveDirectory|GetFullPathName0|GetDriveType0|listRoots0|GetLogicalDrives)",
            // They name an error, a user, a group, or the type of files with some ending.
            ".*\\.(strerror|FormatMessage|getpwuid|getgrgid)",
            ".*FileTypeDetector\\.(queryStringValue|probe0)"));

    private final UnhookedNatives natives = new UnhookedNatives();

    HookCoverageTest() throws IOException {}

    private Map<String, String> waysPast(Stream<HookPlace> places) {
        List<String> hooked =
                places.map(place -> place.owner() + "." + place.member()).toList();
        Map<String, String> ways = new TreeMap<>(natives.find(
                method -> method.contains(WATCH_SERVICE) || hooked.stream().anyMatch(method::startsWith)));
        ways.keySet().removeIf(HARMLESS.asMatchPredicate());
        return ways;
    }

    private static Stream<HookPlace> table() {
        return Stream.of(JdkHook.FILE, JdkHook.DISKS, JdkHook.PREFERENCES).flatMap(hook -> hook.places().stream());
    }

    @Test
    void everyWayToAFileOrAPreferencePassesAHookAndAMissingOneWouldShow() {
        assertThat(waysPast(table())).isEmpty();

        for (String method : List.of("copy", "getFileAttributeView", "mkdir", "userRoot")) {
            assertThat(waysPast(table().filter(place -> !place.member().startsWith(method))))
                    .as("without the hook on %s", method)
                    .isNotEmpty();
        }
    }
}
