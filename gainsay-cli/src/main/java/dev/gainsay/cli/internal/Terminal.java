package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;

/**
 * Where a command runs and writes: results go to {@code out}, everything else to {@code err}.
 *
 * @param bytes the stream under {@code out}, for results that are not text in one encoding, such as a patch
 * @param colour whether {@code out} takes ANSI colours
 * @param live whether {@code err} is a terminal, on which a line can be redrawn
 */
@SuppressWarnings("SystemOut") // the one place where the command prints
record Terminal(
        OutputStream bytes, PrintWriter out, PrintWriter err, boolean colour, boolean live, Path workingDirectory) {
    /** Java cannot ask which of its streams are terminals, so the launcher says. */
    static Terminal system() {
        Map<String, String> environment = System.getenv();
        return new Terminal(
                System.out,
                printer(System.out, "stdout"),
                printer(System.err, "stderr"),
                colour(Boolean.getBoolean("gainsay.terminal.out"), environment),
                Boolean.getBoolean("gainsay.terminal.err") && !isDumb(environment),
                Path.of("").toAbsolutePath());
    }

    static void writeErrorWithoutAllocating(byte[] line) {
        System.err.write(line, 0, line.length);
    }

    private static PrintWriter printer(PrintStream stream, String name) {
        return new PrintWriter(ConsoleWriter.of(stream, name, System.getProperties()), true) {
            @Override
            public boolean checkError() {
                return super.checkError() || stream.checkError();
            }
        };
    }

    /** A terminal with no colour and no redrawing, as in a pipe. */
    static Terminal plain(OutputStream out, OutputStream err, Path workingDirectory) {
        return new Terminal(
                out,
                new PrintWriter(out, true, UTF_8),
                new PrintWriter(err, true, UTF_8),
                false,
                false,
                workingDirectory);
    }

    static boolean colour(boolean isTerminal, Map<String, String> environment) {
        return isTerminal && environment.getOrDefault("NO_COLOR", "").isEmpty() && !isDumb(environment);
    }

    private static boolean isDumb(Map<String, String> environment) {
        return environment.getOrDefault("TERM", "").equals("dumb");
    }

    /** Keeps text that came from a user or a build from breaking the line or steering the terminal. */
    static String oneLine(String text) {
        return text.strip().replaceAll("\\s*\\R\\s*", " ").replaceAll("\\p{Cc}", " ");
    }

    ProgressLine progress() {
        return new ProgressLine(err, live, System::nanoTime);
    }
}
