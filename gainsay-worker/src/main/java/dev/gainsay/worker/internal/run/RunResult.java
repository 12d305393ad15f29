package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.simulation.SurroundingsUse;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observer.Reach;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What came of one scenario on one side.
 *
 * @param outcome how the call itself ended, which is unknown if it was never made
 * @param observations all that was seen, or nothing if the run was not worth looking at
 * @param marks the marks that the call passed
 * @param reach how far the observations go
 * @param lookups what stubs were asked for
 * @param commands what the call told them
 */
public record RunResult(
        Observation outcome,
        List<Observation> observations,
        List<Integer> marks,
        Reach reach,
        SurroundingsUse use,
        List<StubLookup> lookups,
        StubCommands commands)
        implements Serializable {
    public RunResult(Observation outcome, List<Observation> observations, List<Integer> marks, Reach reach) {
        this(outcome, observations, marks, reach, SurroundingsUse.NONE, List.of(), StubCommands.NONE);
    }

    RunResult using(SurroundingsUse used) {
        return used.aspects().isEmpty()
                ? this
                : new RunResult(outcome, observations, marks, reach, used, lookups, commands);
    }

    RunResult after(List<StubLookup> asked, StubCommands given) {
        return asked.isEmpty() && given.names().isEmpty()
                ? this
                : new RunResult(outcome, observations, marks, reach, use, asked, given);
    }

    /** Whether another run ended and looked the same. */
    boolean isSameAs(RunResult other) {
        return outcome.isSameAs(other.outcome)
                && observations.size() == other.observations.size()
                && IntStream.range(0, observations.size())
                        .allMatch(i -> observations.get(i).isSameAs(other.observations.get(i)));
    }

    /** For a run in which nothing was looked at. */
    public RunResult(Observation outcome, List<Integer> marks) {
        this(outcome, List.of(), marks, Reach.NONE);
    }
}
