package dev.gainsay.internal.search;

import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.internal.tape.TrialBody;

/** Lets a search see what the code under test does. The module that knows bytecode provides it as a service. */
public interface Guidance {
    /**
     * Puts probes into the code that belongs with a class of the user's.
     *
     * @return a body that runs the given one and reports to the feedback
     */
    TrialBody observe(Class<?> home, TrialBody body, Feedback feedback);
}
