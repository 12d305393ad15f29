package dev.gainsay.reduce.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.process.Child;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One run of the user's command, as an argument list.
 *
 * @param input the file for its standard input, which is otherwise empty
 * @param ownHome whether to give it a scratch {@code HOME}
 */
public record CommandLineRun(List<String> arguments, Path directory, Optional<Path> input, boolean ownHome) {
    private static final Duration LOOK_EVERY = Duration.ofMillis(100);
    private static final int MOST_OUTPUT = 8 << 20;

    /** Refuses a program that cannot be started, whose exit code 127 would pass for the failure to keep. */
    public static void checkProgram(String program, Path directory) {
        if (Child.find(program, directory).isPresent()) {
            return;
        } else if (Child.isPath(program)) {
            String cure = File.separatorChar == '/' ? "run chmod +x on it" : "put its interpreter before it";
            throw new BadInput(program + " is not an executable file: check the path, or " + cure + ".");
        }
        String cure = "check its spelling";
        if (Child.pathIn(directory, program).filter(Files::isRegularFile).isPresent()) {
            cure = "write ." + File.separator + program;
        } else if (program.contains(" ")) {
            cure = "give the command as separate words, or as "
                    + (File.separatorChar == '/' ? "sh -c '...'" : "cmd /c \"...\"");
        }
        throw new BadInput("There is no command " + program + " on the PATH: " + cure + ".");
    }

    /** Its temporary files and its output go into {@code scratch}. Nothing that it started is running afterwards. */
    CommandResult run(Path scratch, Duration limit) throws IOException {
        Path out = scratch.resolve("stdout");
        Path err = scratch.resolve("stderr");
        var builder = new ProcessBuilder(arguments)
                .directory(directory.toFile())
                .redirectOutput(Redirect.appendTo(out.toFile()))
                .redirectError(Redirect.appendTo(err.toFile()));
        input.ifPresent(file -> builder.redirectInput(file.toFile()));
        point(builder.environment(), "TMPDIR", "TMP|TEMP", Files.createDirectory(scratch.resolve("tmp")));
        builder.environment().put("PWD", directory.toString());
        if (ownHome) {
            Path home = Files.createDirectory(scratch.resolve("home"));
            point(builder.environment(), "HOME", "USERPROFILE|APPDATA|LOCALAPPDATA", home);
            builder.environment().keySet().removeIf(name -> name.equals("OLDPWD") || name.matches("XDG_.*_HOME"));
        }
        // The launcher changes an ASCII locale for Gainsay's own sake, and a failure may depend on it.
        String usersLocale = builder.environment().remove("GAINSAY_USERS_LC_ALL");
        if (usersLocale != null) {
            builder.environment().put("LC_ALL", usersLocale);
        }
        long start = System.nanoTime();
        OptionalInt exit = OptionalInt.empty();
        Duration took = Duration.ZERO;
        try (Child child = Child.start(builder)) {
            while (exit.isEmpty() && took.compareTo(limit) < 0) {
                Duration left = limit.minus(took);
                exit = child.await(left.compareTo(LOOK_EVERY) < 0 ? left : LOOK_EVERY);
                took = Duration.ofNanos(System.nanoTime() - start);
                cap(out);
                cap(err);
            }
        }
        return new CommandResult(exit, read(out), read(err), took);
    }

    /** Sets a variable, and those that mean the same on Windows wherever they are set. */
    private static void point(Map<String, String> environment, String variable, String onWindows, Path folder) {
        environment.replaceAll((name, value) -> name.matches("(?i)" + onWindows) ? folder.toString() : value);
        environment.put(variable, folder.toString());
    }

    /** A candidate that prints in a loop must not fill the disk. The start stays, and the command appends after it. */
    private static void cap(Path output) throws IOException {
        if (output.toFile().length() > 8L * MOST_OUTPUT) {
            try (var file = new RandomAccessFile(output.toFile(), "rw")) {
                file.seek(file.length() - MOST_OUTPUT / 2);
                byte[] end = new byte[MOST_OUTPUT / 2];
                file.readFully(end);
                file.setLength(MOST_OUTPUT / 2);
                file.seek(MOST_OUTPUT / 2);
                file.write(end);
            }
        }
    }

    /** Of a very long output, the start and the end, where errors are. */
    private static String read(Path output) throws IOException {
        if (!Files.exists(output)) {
            return "";
        }
        try (var file = new RandomAccessFile(output.toFile(), "r")) {
            byte[] bytes = new byte[(int) Math.min(file.length(), MOST_OUTPUT)];
            int half = bytes.length / 2;
            file.readFully(bytes, 0, half);
            file.seek(file.length() - (bytes.length - half));
            file.readFully(bytes, half, bytes.length - half);
            return new String(bytes, UTF_8);
        }
    }
}
