package dev.gainsay.agent.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.agent.internal.guard.boot.ClockAndOrder;
import dev.gainsay.agent.internal.guard.boot.Guard;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardTest {
    private static final Path JDK = Path.of(System.getProperty("java.home"));

    @TempDir
    Path scratch;

    @Test
    void blocksEveryEffectAndLeavesNoTrace(@TempDir Path temporary) throws Exception {
        Path folder = Files.createDirectories(temporary.resolve("my files"));
        Path kept = Files.writeString(folder.resolve("kept.txt"), "kept");
        Files.writeString(Files.createDirectory(folder.resolve("library")).resolve("data.txt"), "data");
        FileTime modified = Files.getLastModifiedTime(kept);
        Process bystander = new ProcessBuilder("sleep", "120").start();
        try (ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            List<String> lines =
                    run(Attempts.class, folder.toString(), "" + listener.getLocalPort(), "" + bystander.pid());

            assertThat(lines)
                    .hasSize(52)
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
    void holdsAndVariesTheClockAndTheOrderOfImmutableSets() throws Exception {
        assertThat(run(Clocks.class))
                .containsExactly("2023-11-14T22:13:20Z 1700000000000 1700000000000", "later true", "reordered true");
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
        ProcessBuilder builder =
                new GuardedJvm(scratch).command(JDK, List.of(), main).redirectErrorStream(true);
        builder.command().addAll(List.of(arguments));
        Process process = builder.start();
        List<String> lines = process.inputReader()
                .lines()
                .filter(line -> !line.startsWith("WARNING") && !line.isEmpty())
                .toList();
        assertThat(process.waitFor()).as("%s", lines).isZero();
        return lines;
    }

    static final class Clocks {
        private Clocks() {}

        @SuppressWarnings("JavaUtilDate") // Its clock is what is tested.
        public static void main(String[] arguments) {
            ClockAndOrder.hold();
            System.out.println(Instant.now() + " " + new Date().getTime() + " "
                    + Calendar.getInstance().getTimeInMillis());
            Set<Integer> set = Set.of(1, 2, 3, 4, 5);
            String before = set.toString();
            ClockAndOrder.vary(1);
            System.out.println("later " + (Clock.systemUTC().millis() - System.currentTimeMillis() > 1_000_000_000L));
            System.out.println("reordered " + !before.equals(set.toString()));
        }
    }
}
