package dev.gainsay.project.internal.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.process.Child;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs git in one folder. None of the user's hooks runs.
 *
 * @param settings configuration that overrides the user's, as {@code name=value}
 */
public record Git(Path folder, Map<String, String> environment, List<String> settings) {
    private static final String PROGRAM =
            Child.onPath("git").map(Path::toString).orElse("git");
    private static final List<String> ALWAYS =
            List.of("core.fsmonitor=false", "core.hooksPath=/dev/null", "core.longpaths=true");

    public Git(Path folder, Map<String, String> environment) {
        this(folder, environment, List.of());
    }

    public Git(Path folder) {
        this(folder, Map.of());
    }

    @SuppressWarnings("ArrayRecordComponent") // read once, and never compared
    private record Answer(int exit, byte[] out, String err) {}

    /** The output of a command that should succeed. */
    public byte[] bytes(String... arguments) {
        return output(ask(arguments), 0);
    }

    /** Runs a command that reads entries with {@code -z}. */
    void feed(List<String> entries, String... arguments) {
        String input = entries.stream().map(entry -> entry + "\0").collect(Collectors.joining());
        output(ask(input.getBytes(UTF_8), arguments), 0);
    }

    /** The patch between two files or folders that need be in no repository. No setting of the user's changes its form. */
    public byte[] diff(String from, String to, int context) {
        Answer answer = ask(
                "-c",
                "core.autocrlf=false",
                "-c",
                "diff.suppressBlankEmpty=false",
                "diff",
                "--no-index",
                "--no-prefix",
                "--no-color",
                "--no-ext-diff",
                "--no-textconv",
                "--no-renames",
                "--binary",
                "--diff-algorithm=histogram",
                "--inter-hunk-context=0",
                "--unified=" + context,
                "--",
                from,
                to);
        return output(answer, 1);
    }

    private byte[] output(Answer answer, int highestGoodExit) {
        if (answer.exit() > highestGoodExit) {
            throw new BadInput("git failed in " + folder + " (" + answer.err().strip()
                    + "): check the repository with `git status` and `git fsck`.");
        }
        return answer.out();
    }

    public String text(String... arguments) {
        return line(bytes(arguments));
    }

    /** The entries that a command run with {@code -z} prints. */
    public List<String> entries(String... arguments) {
        return Arrays.stream(new String(bytes(arguments), UTF_8).split("\0"))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** The output of a command whose failure means "no". */
    public Optional<String> query(String... arguments) {
        Answer answer = ask(arguments);
        if (answer.err().contains("safe.directory")) {
            throw new BadInput("git does not trust " + folder
                    + ", which another user owns: add it to safe.directory in your git configuration.");
        }
        return answer.exit() == 0 ? Optional.of(line(answer.out())) : Optional.empty();
    }

    private static String line(byte[] out) {
        return new String(out, UTF_8).replaceFirst("\n\\z", "");
    }

    private Answer ask(String... arguments) {
        return ask(new byte[0], arguments);
    }

    private Answer ask(byte[] input, String... arguments) {
        List<String> command = new ArrayList<>(List.of(PROGRAM, "--no-optional-locks"));
        Stream.concat(ALWAYS.stream(), settings.stream()).forEach(setting -> command.addAll(List.of("-c", setting)));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeAll(Child.GIT_LOCATIONS);
        builder.environment().putAll(environment);
        Process git;
        try {
            git = builder.start();
        } catch (IOException e) {
            throw new BadInput("Cannot run git (" + e.getMessage() + "): install it, and put it on the PATH.", e);
        }
        var err = CompletableFuture.supplyAsync(() -> drain(git.getErrorStream()), task -> new Thread(task).start());
        try (OutputStream in = git.getOutputStream()) {
            in.write(input);
        } catch (IOException ended) {
            // Its exit code and its complaint say why.
        }
        byte[] out = drain(git.getInputStream());
        return new Answer(git.onExit().join().exitValue(), out, new String(err.join(), UTF_8));
    }

    private static byte[] drain(InputStream stream) {
        try (stream) {
            return stream.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
