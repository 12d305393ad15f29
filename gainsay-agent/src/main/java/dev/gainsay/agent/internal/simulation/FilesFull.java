package dev.gainsay.agent.internal.simulation;

/** A run's private files have grown past their limits. */
public final class FilesFull extends Error {
    private static final long serialVersionUID = 1L;

    FilesFull() {
        super(
                "writing more than " + PrivateFiles.MOST_FILES + " files or " + (PrivateFiles.MOST_BYTES >> 20) + " MB",
                null,
                false,
                false);
    }
}
