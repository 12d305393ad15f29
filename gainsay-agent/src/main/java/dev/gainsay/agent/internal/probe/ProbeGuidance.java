package dev.gainsay.agent.internal.probe;

import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.internal.search.Guidance;
import dev.gainsay.internal.tape.TrialBody;

/** Guides a property by the probes in its project's classes. */
public final class ProbeGuidance implements Guidance {
    @Override
    public TrialBody observe(Class<?> home, TrialBody body, Feedback feedback) {
        ProjectProbes.include(home);
        Trace trace = new Trace(0);
        return tape -> {
            trace.start(Long.MAX_VALUE / 2, feedback);
            try {
                return body.run(tape);
            } finally {
                trace.report(feedback, 0);
                trace.stop();
            }
        };
    }
}
