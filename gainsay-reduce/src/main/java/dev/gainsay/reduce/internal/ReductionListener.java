package dev.gainsay.reduce.internal;

import dev.gainsay.internal.delete.Answer;
import java.nio.file.Path;
import java.time.Duration;

/** Hears how a reduction goes. */
public interface ReductionListener {
    /** The original fails as described, and from now on {@code output} holds the best result so far. */
    void began(String failure, Path output);

    void answered(Attempt attempt);

    /** One candidate's answer. Sizes are bytes for a file, and hunks for a change. */
    record Attempt(String pass, int size, Answer answer, int best, int runs, Duration elapsed) {}
}
