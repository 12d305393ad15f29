package dev.gainsay.project.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gainsay.internal.BadInput;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A command and everything that it starts, all of which is ended on closing.
 *
 * <p>A process whose parent has exited is no longer a descendant. Where there is {@code setsid}, the command leads a
 * session of its own, by which such orphans are still found.
 */
public final class Child implements ExitCleanup.Leftover {
    private static final boolean IS_WINDOWS = File.separatorChar == '\\';
    private static final Optional<Path> SETSID =
            Files.exists(Path.of("/proc/self/stat")) ? onPath("setsid") : Optional.empty();
    private static final int MOST_SWEEPS = 50;

    /** Set when Gainsay runs in a git hook. They would point a command in a scratch copy at the user's repository. */
    public static final List<String> GIT_LOCATIONS =
            List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX");

    private static final int SECONDS_TO_END = 2;

    private final Process process;
    private final Instant started;

    private Child(Process process) {
        this.process = process;
        this.started = process.info().startInstant().orElseGet(Instant::now);
    }

    /** Starts a command whose output is redirected to files. Its input is empty unless that is redirected too. */
    public static Child start(ProcessBuilder builder) {
        List<String> command = new ArrayList<>(builder.command());
        String program = command.get(0);
        SETSID.ifPresent(setsid -> command.addAll(0, List.of(setsid.toString(), "--")));
        if (IS_WINDOWS) {
            // Windows itself tries only .exe, and looks for a relative path from Gainsay's own folder.
            File folder = Objects.requireNonNullElse(builder.directory(), new File("."));
            find(program, folder.toPath()).ifPresent(file -> command.set(0, file.toString()));
        }
        builder.command(IS_WINDOWS ? WindowsCommand.spelled(command) : command);
        builder.environment().keySet().removeAll(GIT_LOCATIONS);
        return ExitCleanup.open(() -> {
            try {
                Process process = builder.start();
                process.getOutputStream().close();
                return new Child(process);
            } catch (IOException e) {
                throw new BadInput(
                        "Cannot run " + program + " (" + e.getMessage() + "): check that it is executable.", e);
            }
        });
    }

    /** The file that a command's first word stands for, when it runs in {@code folder}. */
    public static Optional<Path> find(String program, Path folder) {
        if (!isPath(program)) {
            return onPath(program);
        }
        return pathIn(folder, program)
                .filter(file -> file.getParent() != null)
                .flatMap(file -> programIn(file.resolveSibling(""), String.valueOf(file.getFileName())));
    }

    /** Whether a word of a command is spelled with a folder. */
    public static boolean isPath(String word) {
        return word.contains("/") || word.contains(File.separator);
    }

    /** The file that a word of a command would name. On Windows, a word such as {@code a|b} or {@code *} names none. */
    public static Optional<Path> pathIn(Path folder, String word) {
        try {
            return Optional.of(folder.resolve(word));
        } catch (InvalidPathException noName) {
            return Optional.empty();
        }
    }

    public static Optional<Path> onPath(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .flatMap(folder -> programIn(folder, program, IS_WINDOWS).stream())
                .findFirst();
    }

    public static Optional<Path> programIn(Path folder, String program) {
        return programIn(folder.toString(), program, IS_WINDOWS);
    }

    static Optional<Path> programIn(String folder, String program, boolean onWindows) {
        // An entry of Windows's PATH may be in quotes, or be no path at all.
        String unquoted = onWindows ? folder.replace("\"", "") : folder;
        return fileNames(program, onWindows).stream()
                .map(name -> new File(unquoted.isEmpty() ? "." : unquoted, name))
                .filter(file -> file.isFile() && file.canExecute())
                .map(file -> file.toPath().toAbsolutePath())
                .findFirst();
    }

    /** What a program's file may be called. On Windows, {@code mvn} itself is a script for another system's shell. */
    public static List<String> fileNames(String program) {
        return fileNames(program, IS_WINDOWS);
    }

    private static List<String> fileNames(String program, boolean onWindows) {
        if (!onWindows || program.matches("(?i).*\\.(exe|com|cmd|bat)")) {
            return List.of(program);
        }
        return List.of(program + ".exe", program + ".cmd", program + ".bat");
    }

    /**
     * The exit code, or nothing if the command is still running after {@code limit}.
     *
     * @throws CancellationException if this thread is interrupted or the JVM is exiting, when the code means nothing
     */
    public OptionalInt await(Duration limit) {
        try {
            boolean exited = process.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS);
            ExitCleanup.checkNotExiting();
            return exited ? OptionalInt.of(process.exitValue()) : OptionalInt.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        }
    }

    @Override
    public void close() {
        if (IS_WINDOWS) {
            endOnWindows();
        } else if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
        // A member may fork while the others are being ended, so look again until there are none.
        for (int sweep = 0; SETSID.isPresent() && sweep < MOST_SWEEPS; sweep++) {
            List<ProcessHandle> members = sessionMembers();
            if (members.isEmpty()) {
                break;
            }
            members.forEach(ProcessHandle::destroyForcibly);
        }
        ExitCleanup.closed(this);
    }

    /**
     * There an orphan keeps its parent's id, so one that is older than the command is another's. Their folder cannot be
     * deleted until all have ended.
     */
    private void endOnWindows() {
        List<ProcessHandle> all = new ArrayList<>(List.of(process.toHandle()));
        process.children()
                .filter(child ->
                        !child.info().startInstant().orElse(Instant.MIN).isBefore(started))
                .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()))
                .forEach(all::add);
        all.forEach(ProcessHandle::destroyForcibly);
        CompletableFuture.allOf(all.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, SECONDS_TO_END, TimeUnit.SECONDS)
                .join();
    }

    private List<ProcessHandle> sessionMembers() {
        List<ProcessHandle> members = new ArrayList<>();
        String[] names = new File("/proc").list();
        for (String name : names == null ? new String[0] : names) {
            if (Character.isDigit(name.charAt(0)) && isLiveMember(name)) {
                ProcessHandle.of(Long.parseLong(name)).ifPresent(members::add);
            }
        }
        return members;
    }

    private boolean isLiveMember(String pid) {
        // Not through a channel, which an interrupted thread could not read.
        try (var file = new FileInputStream("/proc/" + pid + "/stat")) {
            // pid (name) state parent group session ...
            String stat = new String(file.readAllBytes(), ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 5);
            return fields.length == 5 && !fields[0].equals("Z") && Long.parseLong(fields[3]) == process.pid();
        } catch (IOException ended) {
            return false;
        }
    }
}
