package dev.gainsay.prove.internal.solve;

import dev.gainsay.internal.store.Disk;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One running solver. Z3 unpacks its library into a folder that goes when the process does. */
final class SolverProcess implements AutoCloseable {
    private static final String ENDED = "\0";

    private final Path folder;
    private final Process process;
    private final Writer requests;
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final Thread atExit = new Thread(this::destroy);
    private boolean ready;

    SolverProcess(List<Path> classPath) throws IOException {
        folder = Files.createTempDirectory("gainsay-solver");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-Xss64m",
                        "-Xlog:disable",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-XX:-CreateCoredumpOnCrash",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
                        SolverMain.class.getName())
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(atExit);
        requests = process.outputWriter(StandardCharsets.UTF_8);
        Thread reader = new Thread(this::read, "gainsay-solver");
        reader.setDaemon(true);
        reader.start();
    }

    /** Where this class and Z3 were loaded from. Z3 is left out if it is missing, and the process then fails to start. */
    static List<Path> ownClassPath() {
        List<Path> entries = new ArrayList<>();
        for (String name :
                List.of(SolverMain.class.getName(), "com.microsoft.z3.Context", "tools.aqua.turnkey.support.TurnKey")) {
            try {
                Class<?> type = Class.forName(name, false, SolverProcess.class.getClassLoader());
                entries.add(Path.of(
                        type.getProtectionDomain().getCodeSource().getLocation().toURI()));
            } catch (ClassNotFoundException | LinkageError | URISyntaxException e) {
                break;
            }
        }
        return entries;
    }

    private void read() {
        try (BufferedReader in = process.inputReader(StandardCharsets.UTF_8)) {
            in.lines().forEach(replies::add);
        } catch (IOException | UncheckedIOException e) {
            process.destroyForcibly();
        } finally {
            replies.add(ENDED);
        }
    }

    /** Whether it has loaded Z3, waiting so long for that. */
    boolean awaitReady(Duration patience) throws IOException, InterruptedException {
        ready = ready || reply(patience) != null;
        return ready;
    }

    /** The reply to a script, or null if it did not come in time. */
    @Nullable
    String ask(String script, Duration patience) throws IOException, InterruptedException {
        requests.append(script.replace('\n', ' ')).append('\n').flush();
        return reply(patience);
    }

    private @Nullable String reply(Duration patience) throws IOException, InterruptedException {
        String reply = replies.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
        if (ENDED.equals(reply) || (!ready && reply != null && !reply.equals(SolverMain.READY))) {
            throw new IOException(ready ? "crashed" : "did not load");
        }
        return reply;
    }

    private void destroy() {
        process.destroyForcibly().onExit().join();
        Disk.delete(folder);
    }

    @Override
    public void close() {
        destroy();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException e) {
            // The JVM is already shutting down, and the hook will find nothing left to do.
        }
    }
}
