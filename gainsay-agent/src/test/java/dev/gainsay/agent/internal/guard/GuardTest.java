package dev.gainsay.agent.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.agent.internal.guard.boot.Guard;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardTest {

    @TempDir
    Path scratch;

    static final class ClassPathSize {
        private ClassPathSize() {}

        public static void main(String[] arguments) {
            System.out.println(System.getProperty("java.class.path").split(File.pathSeparator, -1).length);
        }
    }

    @Test
    void blocksEveryEffectAndLeavesNoTrace(@TempDir Path temporary) throws Exception {
        Path folder = Files.createDirectories(temporary.resolve("my files"));
        Path kept = Files.writeString(folder.resolve("kept.txt"), "kept");
        Files.writeString(Files.createDirectory(folder.resolve("library")).resolve("data.txt"), "data");
        FileTime modified = Files.getLastModifiedTime(kept);
        Process bystander = new ProcessBuilder(Attempts.SHELL).start();
        try (ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            List<String> lines =
                    run(Attempts.class, folder.toString(), "" + listener.getLocalPort(), "" + bystander.pid());

            assertThat(lines)
                    .hasSize(File.separatorChar == '/' ? 56 : 57)
                    .allSatisfy(line -> assertThat(line).endsWith(" => " + line.substring(0, line.indexOf(' '))));
            assertThat(bystander.isAlive()).isTrue();
            listener.setSoTimeout(1);
            assertThatThrownBy(listener::accept).isInstanceOf(SocketTimeoutException.class);
        } finally {
            bystander.destroy();
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("kept.txt", "library");
        assertThat(kept).hasContent("kept");
        assertThat(Files.getLastModifiedTime(kept)).isEqualTo(modified);
        assertThat(scratch.resolve("home")).isEmptyDirectory();
    }

    @Test
    void startsWithAClassPathThatNoCommandHasRoomFor() throws Exception {
        String own = System.getProperty("java.class.path");
        String absent = File.pathSeparator + scratch.resolve("my #libraries/" + "a".repeat(100) + ".jar");
        System.setProperty("java.class.path", own + absent.repeat(1500));
        try {
            assertThat(run(ClassPathSize.class)).containsExactly("" + (own.split(File.pathSeparator).length + 1500));
        } finally {
            System.setProperty("java.class.path", own);
        }
    }

    @Test
    void cannotBeArmedWithoutItsHooks() {
        assertThatThrownBy(() -> Guard.arm(List.of())).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void survivesEveryOrderOfRewriting() throws Exception {
        assertThat(run(Rewritings.class)).hasSize(Rewritings.ORDERS).containsOnly("guarded");
    }

    private List<String> run(Class<?> main, String... arguments) throws Exception {
        return GuardedRun.lines(scratch, main, arguments);
    }
}
