package dev.gainsay.reduce.internal.command;

import java.io.IOException;
import java.nio.file.Path;

/** What is being reduced, as far as running the command goes. */
public interface CandidateSource<C> {
    /** How messages name the original. */
    String name();

    /** Whether candidates are whole projects that the command builds. */
    boolean isProject();

    /** Lays a candidate out in an empty folder, and says how to run the command on it. */
    CommandLineRun stage(C candidate, Path folder) throws IOException;
}
