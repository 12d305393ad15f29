package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.function.ToIntFunction;

/** What a command line did when run in this JVM. */
record Ran(int exit, String out, String err) {
    static Ran gainsay(Path workingDirectory, String... arguments) {
        return on(workingDirectory, terminal -> Main.run(terminal, arguments));
    }

    static Ran on(Path workingDirectory, ToIntFunction<Terminal> command) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exit = command.applyAsInt(Terminal.plain(out, err, workingDirectory));
        return new Ran(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    void assertRefused(String... mentions) {
        assertThat(exit).as(err).isEqualTo(Exit.BAD_INPUT);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).startsWith("gainsay: ").contains(mentions);
    }
}
