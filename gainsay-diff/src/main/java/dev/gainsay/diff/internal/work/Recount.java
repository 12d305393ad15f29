package dev.gainsay.diff.internal.work;

import dev.gainsay.bytecode.internal.cover.Buffer;
import dev.gainsay.bytecode.internal.cover.Recorder;
import dev.gainsay.bytecode.internal.cover.Scope;
import dev.gainsay.bytecode.internal.cover.Trail;
import dev.gainsay.bytecode.internal.cover.Witnesses;
import dev.gainsay.diff.internal.listing.Lister;
import dev.gainsay.diff.internal.observe.Sight;
import dev.gainsay.diff.internal.run.Order;
import dev.gainsay.diff.internal.run.Performance;
import dev.gainsay.diff.internal.scenario.Scenario;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.diff.internal.work.Comparison.Purpose;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.store.StoredFailure;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Tells a worker whose new side has the probes of coverage to run some inputs of a method again. */
public record Recount(Target target, List<String> tapes, long millis) implements Serializable {
    private static final long STEPS = 2_000_000;
    private static final int MOST_EXTRA_TRIES = 2000;

    /**
     * Some probes of one class that were hit.
     *
     * @param byCall whether the call hit them, and not the building of its inputs or an initialiser
     */
    public record Hits(int id, BitSet probes, boolean byCall, String input, int size) implements Serializable {}

    /** The worker's answer. */
    public record Counted(List<Hits> hits) implements Serializable {}

    Counted in(Workshop workshop) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        BooleanSupplier keepGoing = () -> System.nanoTime() - end < 0;
        Witnesses<Supplier<String>> witnesses = new Witnesses<>();
        Trail byCall = new Trail();
        try {
            Workshop.Bench bench = workshop.bench(target);
            Purpose purpose = new Purpose(null, new Tally(0), Set.of(), false, null);
            TrialBody body = Comparison.drawing(
                    bench.scenarios(),
                    purpose,
                    (scenario, tape) ->
                            run(bench.sides().get(bench.sides().size() - 1), scenario, tape, witnesses, byCall));
            Tape tape = new Tape();
            for (String line : tapes) {
                tape.replay(StoredFailure.choices(line));
                body.run(tape);
            }
            // What only shrinking reaches, the search has not judged.
            Trail judged = byCall.copy();
            witnesses.shrink(body, any -> true, MOST_EXTRA_TRIES, keepGoing);
            List<Hits> hits = new ArrayList<>();
            judged.probes().forEach((id, probes) -> hits.add(new Hits(id, probes, true, "", 0)));
            for (Witnesses.Group<Supplier<String>> group : witnesses.groups()) {
                hits.add(new Hits(
                        group.id(),
                        group.probes(),
                        false,
                        group.witness().input().get(),
                        1 + group.witness().choices().size()));
            }
            Recorder.initialisers()
                    .values()
                    .forEach(scope -> scope.own()
                            .copy()
                            .probes()
                            .forEach((id, probes) -> hits.add(new Hits(id, probes, false, "", 0))));
            Recorder.reset();
            return new Counted(hits);
        } catch (Workshop.Unfit unfit) {
            return new Counted(List.of());
        }
    }

    private static Outcome run(
            Performance side, Scenario scenario, Tape tape, Witnesses<Supplier<String>> witnesses, Trail byCall) {
        Set<Answer> used = Collections.newSetFromMap(new IdentityHashMap<>());
        Order order = new Order(scenario, tape, STEPS, Order.Scope.CALL, null, used);
        Buffer buffer = new Buffer();
        Recorder.bind(new Scope(null), buffer);
        try {
            Sight outcome = side.run(order).outcome();
            Trail all = buffer.take();
            if (outcome.kind == Sight.Kind.UNKNOWN) {
                return new Outcome.Discarded(outcome.detail);
            }
            witnesses.note(all.probes(), tape.choices(), () -> Lister.call(scenario, used::contains));
            Trail call = all.copy();
            side.run(order.with(Order.Scope.PREPARE));
            buffer.take()
                    .probes()
                    .forEach((id, probes) ->
                            call.probes().getOrDefault(id, new BitSet()).andNot(probes));
            if (outcome.ended()) {
                byCall.add(call);
            }
            return Outcome.PASSED;
        } finally {
            Recorder.unbind();
        }
    }
}
