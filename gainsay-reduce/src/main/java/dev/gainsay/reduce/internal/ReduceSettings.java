package dev.gainsay.reduce.internal;

import dev.gainsay.internal.delete.Algorithm;
import dev.gainsay.reduce.internal.command.Expectation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What the user asked for, whether a file or a change is reduced.
 *
 * @param depth how many units to try removing at once, or {@code Minimality.ALL}
 */
public record ReduceSettings(
        List<String> command,
        Path workingDirectory,
        Optional<Path> output,
        Expectation expectation,
        Optional<Duration> timeout,
        int repeat,
        Algorithm algorithm,
        int depth,
        int jobs,
        Duration budget) {}
