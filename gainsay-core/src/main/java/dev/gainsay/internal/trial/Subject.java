package dev.gainsay.internal.trial;

/** What a property does in one try. It fails by throwing. */
@FunctionalInterface
public interface Subject {
    void run(Attempt attempt) throws Throwable;
}
