package dev.gainsay.diff.internal.work;

import dev.gainsay.diff.internal.jvm.Channel;
import dev.gainsay.diff.internal.run.Order;
import dev.gainsay.diff.internal.run.Order.Scope;
import dev.gainsay.diff.internal.run.Run;
import dev.gainsay.diff.internal.run.Runner;
import dev.gainsay.diff.internal.scenario.Scenarios;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Tape;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;

/** A side that runs in a second worker, because its environment is another. The same choices give the same scenario there. */
record Twin(Channel channel, Target target) implements Runner {
    /** An order as it travels. */
    record Errand(Target target, List<Kind> kinds, List<Long> values, long steps, Scope scope) implements Serializable {
        Order order(Scenarios scenarios) {
            Tape tape = new Tape();
            tape.replay(
                    Choices.of(kinds, values.stream().mapToLong(value -> value).toArray()));
            return new Order(scenarios.draw(tape), tape, steps, scope, null, null);
        }
    }

    @Override
    public Run run(Order order) {
        Choices choices = order.tape().choices();
        try {
            channel.send(new Errand(
                    target,
                    IntStream.range(0, choices.size()).mapToObj(choices::kind).toList(),
                    IntStream.range(0, choices.size()).mapToObj(choices::value).toList(),
                    order.steps(),
                    order.scope()));
            return channel.receive(Run.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
