package dev.gainsay.benchmarks.reduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** The interestingness test that both reducers get: a script that asks this JVM, which counts the questions. */
final class Referee implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final AtomicInteger runs = new AtomicInteger();
    private final Sample sample;

    Referee(Sample sample, Path script) throws IOException {
        this.sample = sample;
        Files.writeString(script, """
                #!/bin/bash
                exec 3<>/dev/tcp/%s/%d
                pwd >&3
                read -r answer <&3
                [ "$answer" = true ]
                """.formatted(server.getInetAddress().getHostAddress(), server.getLocalPort()));
        script.toFile().setExecutable(true);
        new Thread(this::serve).start();
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket script = server.accept()) {
                String folder = new BufferedReader(new InputStreamReader(script.getInputStream(), UTF_8)).readLine();
                if (folder != null) {
                    boolean isShown = sample.isShownIn(Path.of(folder));
                    script.getOutputStream().write((isShown + "\n").getBytes(UTF_8));
                    runs.incrementAndGet();
                }
            } catch (IOException abandoned) {
                // The reducer has ended this run and deleted its folder, so it does not count.
            }
        }
    }

    int runs() {
        return runs.get();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
