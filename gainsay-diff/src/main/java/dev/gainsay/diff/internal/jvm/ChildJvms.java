package dev.gainsay.diff.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.agent.internal.guard.GuardedJvm;
import dev.gainsay.worker.internal.protocol.Channel;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts guarded JVMs, and ends those that are left when it is closed. One whose parent dies ends itself. */
public final class ChildJvms implements AutoCloseable {
    /** A guarded JVM that is running. */
    public final class ChildJvm implements AutoCloseable {
        private final Process process;
        private final Channel channel;

        private ChildJvm(Process process) throws IOException {
            this.process = process;
            this.channel = new Channel(process.getInputStream(), process.getOutputStream());
        }

        public Channel channel() {
            return channel;
        }

        @Override
        public void close() {
            List<ProcessHandle> twins = process.children().toList();
            process.destroyForcibly();
            twins.forEach(ProcessHandle::destroyForcibly);
            running.remove(this);
        }
    }

    private final GuardedJvm jvm;
    private final Path log;
    private final List<String> common;
    private final Set<ChildJvm> running = ConcurrentHashMap.newKeySet();
    private final @Nullable MemoryFolder memory;
    private boolean closed;

    /** The caller deletes the {@code scratch} folder. */
    public ChildJvms(Path scratch) throws IOException {
        this(scratch, List.of());
    }

    /** Every JVM gets the {@code common} options last. */
    public ChildJvms(Path scratch, List<String> common) throws IOException {
        this.common = common;
        memory = MemoryFolder.create(this::close);
        jvm = memory == null ? new GuardedJvm(scratch) : new GuardedJvm(scratch, memory.path());
        log = scratch.resolve("guests.log");
    }

    public ProcessBuilder command(Environment environment, List<String> options, Class<?> main) {
        return jvm.command(
                environment.javaHome(),
                Stream.of(environment.options(), options, common)
                        .flatMap(List::stream)
                        .toList(),
                main);
    }

    public ChildJvm start(Environment environment, List<String> options, Class<?> main) throws IOException {
        return start(command(environment, options, main));
    }

    /** Starts what {@link #command} gave. */
    public synchronized ChildJvm start(ProcessBuilder command) throws IOException {
        if (closed) {
            throw new InterruptedIOException("The run is over.");
        }
        ChildJvm childJvm = new ChildJvm(command.redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start());
        running.add(childJvm);
        return childJvm;
    }

    /** What the JVMs have said on their standard error, which is nothing unless one failed. */
    public String complaints() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8).strip();
    }

    @Override
    public synchronized void close() {
        closed = true;
        List<ChildJvm> left = List.copyOf(running);
        left.forEach(ChildJvm::close);
        left.forEach(childJvm -> childJvm.process
                .onExit()
                .completeOnTimeout(childJvm.process, 2, TimeUnit.SECONDS)
                .join());
        if (memory != null) {
            memory.delete();
        }
    }
}
