package dev.gainsay;

/** What one thread of {@link Trial#inParallel} does. It fails the try by throwing. */
@FunctionalInterface
public interface Task {
    void run() throws Throwable;
}
