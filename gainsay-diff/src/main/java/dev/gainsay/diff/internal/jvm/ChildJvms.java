package dev.gainsay.diff.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.agent.internal.guard.GuardAgent;
import dev.gainsay.agent.internal.guard.GuardedJvm;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.Channel;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts guarded JVMs, and ends those that are left when it is closed. One whose parent dies ends itself. */
public final class ChildJvms implements AutoCloseable {
    /** A guarded JVM that is running. */
    public final class ChildJvm implements AutoCloseable {
        private final List<String> command;
        private final Process process;
        private final Channel channel;
        private boolean resting;
        private boolean ended;

        private ChildJvm(List<String> command, Process process, Channel channel) {
            this.command = command;
            this.process = process;
            this.channel = channel;
            running.add(this);
        }

        public Channel channel() {
            return channel;
        }

        /** Says that it has answered all that it was asked, so that it could take another set-up. */
        public synchronized void rest() {
            resting = true;
        }

        /** Comes before the first message after {@link #rest}. */
        public synchronized void resume() throws InterruptedIOException {
            if (ended) {
                throw new InterruptedIOException("The run is over.");
            }
            resting = false;
        }

        @Override
        public synchronized void close() {
            running.remove(this);
            if (!ended && resting && lender != null) {
                lender.spare.add(lender.new ChildJvm(command, process, channel));
            } else if (!ended) {
                List<ProcessHandle> twins = process.children().toList();
                process.destroyForcibly();
                twins.forEach(ProcessHandle::destroyForcibly);
            }
            ended = true;
        }
    }

    private final GuardedJvm jvm;
    private final Path log;
    private final List<String> common;
    private final Set<ChildJvm> running = ConcurrentHashMap.newKeySet();
    private final @Nullable MemoryFolder memory;
    private final Queue<ChildJvm> spare = new ConcurrentLinkedQueue<>();
    private final @Nullable ChildJvms lender;
    private boolean closed;

    /** The caller deletes the {@code scratch} folder. */
    public ChildJvms(Path scratch) throws IOException {
        this(scratch, List.of());
    }

    /** Every JVM gets the {@code common} options last. */
    public ChildJvms(Path scratch, List<String> common) throws IOException {
        this.common = common;
        memory = MemoryFolder.create();
        jvm = memory == null ? new GuardedJvm(scratch) : new GuardedJvm(scratch, memory.path());
        log = scratch.resolve("guests.log");
        lender = null;
    }

    private ChildJvms(ChildJvms lender) {
        this.lender = lender;
        common = lender.common;
        jvm = lender.jvm;
        log = lender.log;
        memory = null;
    }

    /** For one of many short runs on the same class paths. A JVM that is at rest when such a run closes it serves the next. */
    public ChildJvms lend() {
        return new ChildJvms(this);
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
        ChildJvm used = lender == null ? null : lender.takeSpare(command.command());
        if (used != null) {
            return new ChildJvm(used.command, used.process, used.channel);
        }
        Process process = command.redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        return new ChildJvm(
                command.command(), process, new Channel(process.getInputStream(), process.getOutputStream()));
    }

    private @Nullable ChildJvm takeSpare(List<String> command) {
        for (Iterator<ChildJvm> all = spare.iterator(); all.hasNext(); ) {
            ChildJvm each = all.next();
            if (each.command.equals(command) && each.process.isAlive()) {
                all.remove();
                running.remove(each);
                return each;
            }
        }
        return null;
    }

    /**
     * What the JVMs have said on their standard error, which is nothing unless one failed.
     *
     * @throws BadInput if it is that the guard cannot run on their JDK, which is no fault in Gainsay
     */
    public String complaints() throws IOException {
        String said = new String(Files.readAllBytes(log), UTF_8).strip();
        for (String line : said.lines().toList()) {
            if (line.startsWith(GuardAgent.REFUSAL)) {
                throw new BadInput(line + ", so diff, check and mutate need another JDK, such as OpenJDK 17 or 25."
                        + " Properties, coverage, reduce and merge work on this one.");
            }
        }
        return said;
    }

    @Override
    public synchronized void close() {
        closed = true;
        List<ChildJvm> left = List.copyOf(running);
        left.forEach(ChildJvm::close);
        left.stream()
                .filter(childJvm -> lender == null || !childJvm.resting)
                .forEach(childJvm -> childJvm.process
                        .onExit()
                        .completeOnTimeout(childJvm.process, 2, TimeUnit.SECONDS)
                        .join());
        if (memory != null) {
            memory.delete();
        }
    }
}
