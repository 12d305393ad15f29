package dev.gainsay.worker.internal.trial;

import dev.gainsay.agent.internal.simulation.Surroundings;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.run.RunRequest;
import dev.gainsay.worker.internal.run.RunRequest.Scope;
import dev.gainsay.worker.internal.run.RunResult;
import dev.gainsay.worker.internal.run.Runner;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.scenario.Scenarios;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A side that runs in a second worker, because its environment is another. The same choices give the same scenario there. */
final class RemoteSide implements Runner {
    private final Channel channel;
    private final Target target;
    private final @Nullable List<Seed> seeds;
    private int sent;

    /** {@code seeds} are those that the scenarios are drawn from, if they are. */
    RemoteSide(Channel channel, Target target, @Nullable List<Seed> seeds) {
        this.channel = channel;
        this.target = target;
        this.seeds = seeds;
    }

    /** An order as it travels, with the seeds that have not travelled yet. */
    record RemoteRun(
            Target target,
            @Nullable List<Seed> seeds,
            List<Kind> kinds,
            List<Long> values,
            long steps,
            Scope scope,
            boolean whole,
            Surroundings given)
            implements Serializable {
        RunRequest order(Scenarios scenarios) {
            Tape tape = new Tape();
            tape.replay(
                    Choices.of(kinds, values.stream().mapToLong(value -> value).toArray()));
            Scenario scenario = scenarios.draw(tape);
            scenario.surroundings().give(given);
            return new RunRequest(scenario, tape, steps, scope, null, null, whole);
        }
    }

    @Override
    public RunResult run(RunRequest order) {
        Choices choices = order.tape().choices();
        List<Seed> unsent = seeds == null ? null : List.copyOf(seeds.subList(sent, seeds.size()));
        sent += unsent == null ? 0 : unsent.size();
        try {
            channel.send(new RemoteRun(
                    target,
                    unsent,
                    IntStream.range(0, choices.size()).mapToObj(choices::kind).toList(),
                    IntStream.range(0, choices.size()).mapToObj(choices::value).toList(),
                    order.steps(),
                    order.scope(),
                    order.whole(),
                    order.scenario().surroundings().given()));
            RunResult result = channel.receive(RunResult.class);
            order.scenario().surroundings().saw(result.use(), 0);
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
