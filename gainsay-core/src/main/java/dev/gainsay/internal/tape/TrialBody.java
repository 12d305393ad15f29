package dev.gainsay.internal.tape;

/** Any kind of test, as the search and the shrinker see it. It turns a {@link Discard} into an outcome itself. */
@FunctionalInterface
public interface TrialBody {
    Outcome run(Tape tape);
}
