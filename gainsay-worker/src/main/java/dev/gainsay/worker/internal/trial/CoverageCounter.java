package dev.gainsay.worker.internal.trial;

import dev.gainsay.agent.internal.cover.Footprint;
import dev.gainsay.agent.internal.cover.ProbeBuffer;
import dev.gainsay.agent.internal.cover.Recorder;
import dev.gainsay.agent.internal.cover.RecordingScope;
import dev.gainsay.agent.internal.cover.Witnesses;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.store.StoredFailure;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import dev.gainsay.worker.internal.listing.ListingWriter;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.protocol.CoverageRequest;
import dev.gainsay.worker.internal.protocol.CoverageRequest.Counted;
import dev.gainsay.worker.internal.protocol.CoverageRequest.Hits;
import dev.gainsay.worker.internal.run.RunRequest;
import dev.gainsay.worker.internal.run.SideRunner;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.trial.DiffTrial.Purpose;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Answers a {@link CoverageRequest}. */
final class CoverageCounter {
    private static final long STEPS = 2_000_000;
    private static final int MOST_EXTRA_TRIES = 2000;

    private CoverageCounter() {}

    static Counted count(CoverageRequest request, WorkerState workerState) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(request.millis());
        BooleanSupplier keepGoing = () -> System.nanoTime() - end < 0;
        Witnesses<Supplier<String>> witnesses = new Witnesses<>();
        Footprint byCall = new Footprint();
        try {
            WorkerState.MethodRunners runners = workerState.runners(request.target(), request.seeds());
            Purpose purpose = new Purpose(null, new AssignmentCounts(0), Set.of(), false, false, null);
            TrialBody body = DiffTrial.drawing(
                    runners.scenarios(),
                    purpose,
                    (scenario, tape) ->
                            run(runners.sides().get(runners.sides().size() - 1), scenario, tape, witnesses, byCall));
            Tape tape = new Tape();
            for (String line : request.tapes()) {
                tape.replay(StoredFailure.choices(line));
                body.run(tape);
            }
            // What only shrinking reaches, the search has not judged.
            Footprint judged = byCall.copy();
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
        } catch (WorkerState.Unfit unfit) {
            return new Counted(List.of());
        }
    }

    private static Outcome run(
            SideRunner side, Scenario scenario, Tape tape, Witnesses<Supplier<String>> witnesses, Footprint byCall) {
        Set<Answer> used = Collections.newSetFromMap(new IdentityHashMap<>());
        RunRequest order = new RunRequest(scenario, tape, STEPS, RunRequest.Scope.CALL, null, used);
        ProbeBuffer buffer = new ProbeBuffer();
        Recorder.bind(new RecordingScope(null), buffer);
        try {
            Observation outcome = side.run(order).outcome();
            Footprint all = buffer.take();
            if (outcome.kind == Observation.Kind.UNKNOWN) {
                return new Outcome.Discarded(outcome.detail);
            }
            witnesses.note(all.probes(), tape.choices(), () -> ListingWriter.call(scenario, used::contains));
            Footprint call = all.copy();
            side.run(order.with(RunRequest.Scope.PREPARE));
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
