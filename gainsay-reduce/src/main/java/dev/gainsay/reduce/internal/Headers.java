package dev.gainsay.reduce.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gainsay.project.internal.process.Child;
import dev.gainsay.project.internal.process.Scratch;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** An {@code #include} hides thousands of lines from every pass, and ties the result to one machine. */
final class Headers {
    private static final Pattern INCLUDE = Pattern.compile("(?m)^[ \\t]*#[ \\t]*include");
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private Headers() {}

    /** The C source after {@code cc -E}, if it includes anything and the preprocessor finds it all. */
    static Optional<ByteSlices> inline(ByteSlices source, Path sourceFolder) {
        if (!INCLUDE.matcher(new String(source.bytes(), ISO_8859_1)).find()
                || Child.onPath("cc").isEmpty()) {
            return Optional.empty();
        }
        try (Scratch scratch = Scratch.create()) {
            source.writeTo(scratch.path().resolve("in.c"));
            var cc = new ProcessBuilder("cc", "-E", "-P", "-iquote", sourceFolder.toString(), "-o", "out.c", "in.c")
                    .directory(scratch.path().toFile())
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD);
            try (Child child = Child.start(cc)) {
                return child.await(PATIENCE).orElse(1) == 0
                        ? Optional.of(
                                ByteSlices.of(Files.readAllBytes(scratch.path().resolve("out.c"))))
                        : Optional.empty();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
