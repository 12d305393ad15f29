package dev.gainsay.diff.internal.mutation;

import dev.gainsay.diff.internal.Listener;
import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutantVerdict;
import dev.gainsay.diff.internal.result.ReplayedExample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Finds out what each mutant that no test killed does. All get a short turn before any gets a long one, and an example
 * that was found for one is tried on its neighbours, so that few tests kill many.
 */
final class SurvivorPhase {
    /** A diff needs about so long to load the code and try some inputs. */
    static final Duration SHORTEST_TURN = Duration.ofSeconds(2);

    private static final Duration EACH_BY_DEFAULT = Duration.ofSeconds(4);
    private static final Duration LONGEST_FIRST_TURN = Duration.ofSeconds(30);
    private static final int EXAMPLES_TO_REUSE = 4;

    private final Options options;
    private final boolean budgetGrows;
    private final SurvivorSeeds seeds;
    private final Listener listener;
    private final List<SurvivorDiff> lanes = new CopyOnWriteArrayList<>();
    private final List<MutantResult> explained = new CopyOnWriteArrayList<>();
    private volatile boolean interrupted;

    SurvivorPhase(Options options, boolean budgetGrows, SurvivorSeeds seeds, Listener listener) {
        this.seeds = seeds;
        this.options = options;
        this.budgetGrows = budgetGrows;
        this.listener = listener;
    }

    void interrupt() {
        interrupted = true;
        lanes.forEach(SurvivorDiff::interrupt);
    }

    void run(List<Mutant> mutants, Path scratch) throws IOException, InterruptedException {
        if (mutants.isEmpty()) {
            return;
        }
        listener.say("Examining the " + mutants.size() + " that no test killed");
        mutants.forEach(mutant ->
                settle(mutant, SurvivorDiff.Answer.open("the budget ran out before its turn: give a larger --budget")));
        int jobs = Math.min(options.jobs(), mutants.size());
        Duration budget = budgetGrows
                ? Collections.max(List.of(
                        options.budget(),
                        EACH_BY_DEFAULT.multipliedBy(mutants.size()).dividedBy(jobs)))
                : options.budget();
        long deadline = System.nanoTime() + budget.toNanos();
        try {
            while (lanes.size() < jobs) {
                lanes.add(new SurvivorDiff(options, listener, Files.createTempDirectory(scratch, "survivors")));
            }
            List<Mutant> open = mutants.stream()
                    .sorted(Comparator.comparing(mutant -> !mutant.reached))
                    .toList();
            Duration first = firstTurn(share(deadline, open.size()));
            open = round(open, left -> first, deadline, budget);
            if (!open.isEmpty() && share(deadline, open.size()).compareTo(first) > 0) {
                round(open, left -> share(deadline, left), deadline, budget);
            }
        } finally {
            lanes.forEach(SurvivorDiff::close);
        }
    }

    /** A quarter of a large share, so that a slow machine too can settle the easy ones in order. */
    private static Duration firstTurn(Duration share) {
        Duration wanted = Collections.max(List.of(EACH_BY_DEFAULT, share.dividedBy(4)));
        return Collections.min(List.of(wanted, share, LONGEST_FIRST_TURN));
    }

    private Duration share(long deadline, int mutants) {
        Duration left = Duration.ofNanos(deadline - System.nanoTime());
        return Collections.max(List.of(SHORTEST_TURN, left.dividedBy((mutants + lanes.size() - 1) / lanes.size())));
    }

    /** Returns those that more time might settle. {@code turn} is given how many are still to come. */
    private List<Mutant> round(List<Mutant> mutants, IntFunction<Duration> turn, long deadline, Duration budget)
            throws IOException, InterruptedException {
        List<Mutant> open = new CopyOnWriteArrayList<>();
        AtomicInteger left = new AtomicInteger(mutants.size());
        Lanes.run(lanes, mutants, () -> interrupted || System.nanoTime() - deadline > 0, (lane, mutant) -> {
            SurvivorDiff.Answer answer = lane.examine(
                    mutant, examplesNear(mutant), seeds.of(mutant.visitors), turn.apply(left.getAndDecrement()));
            settle(mutant, answer);
            if (answer.example() != null) {
                explained.add(0, mutant.resultSoFar());
            } else if (answer.mayYield()) {
                open.add(mutant);
            }
            listener.update(
                    1 - (deadline - System.nanoTime()) / (double) budget.toNanos(),
                    explained.size() + " of the mutants that no test killed have an example");
        });
        return open;
    }

    /** Its own from an earlier run, and the latest of its method. */
    private List<ReplayedExample> examplesNear(Mutant mutant) {
        Set<String> seen = new HashSet<>();
        return Stream.concat(
                        Stream.ofNullable(mutant.earlier),
                        explained.stream()
                                .filter(other -> other.fault().method().equals(mutant.fault.method())))
                .flatMap(other -> other.examples().stream())
                .filter(example -> seen.add(example.code()))
                .limit(EXAMPLES_TO_REUSE)
                .toList();
    }

    private static void settle(Mutant mutant, SurvivorDiff.Answer answer) {
        List<ReplayedExample> examples = Stream.ofNullable(answer.example()).toList();
        MutantVerdict verdict;
        String reason = answer.reason();
        if (answer.proved()) {
            verdict = MutantVerdict.EQUIVALENT;
        } else if (!mutant.doubt.isEmpty()) {
            verdict = MutantVerdict.UNDECIDED;
            reason = mutant.doubt;
        } else if (!mutant.reached) {
            verdict = MutantVerdict.UNREACHED;
        } else {
            verdict = examples.isEmpty() ? MutantVerdict.UNDECIDED : MutantVerdict.SURVIVED;
        }
        mutant.result = new MutantResult(mutant.fault, verdict, "", reason, examples);
    }
}
