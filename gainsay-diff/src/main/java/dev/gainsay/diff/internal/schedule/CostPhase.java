package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.ChildJvms.ChildJvm;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.Given;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Proof;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.worker.internal.cost.CostWorker;
import dev.gainsay.worker.internal.protocol.CostRequest;
import dev.gainsay.worker.internal.protocol.CostResult;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last part of {@code diff --cost}: has a {@link CostWorker} compare each method in which no difference was found. */
public final class CostPhase {
    private static final Duration GRACE = Duration.ofSeconds(10);
    private static final long POLL_MILLIS = 20;

    private final ChildJvms childJvms;
    private final Environment environment;
    private final WorkerSetup setup;
    private final Confirmer confirmer;
    private final long seed;
    private final long deadline;
    private final Map<MethodName, CostResult> weights = new ConcurrentHashMap<>();
    private volatile boolean over;
    private volatile @Nullable IOException fault;

    /** The budget's end is in {@link System#nanoTime}. The caller closes the child JVMs, which ends the cost worker. */
    public CostPhase(
            ChildJvms childJvms,
            Environment environment,
            WorkerSetup setup,
            Confirmer confirmer,
            long seed,
            long deadline) {
        this.confirmer = confirmer;
        this.childJvms = childJvms;
        this.environment = environment;
        this.setup = setup;
        this.seed = seed;
        this.deadline = deadline;
    }

    /** The part of a budget that is kept for this. */
    public static Duration shareOf(Duration budget) {
        return budget.dividedBy(3);
    }

    /** Gives the results their verdicts and notes of cost, in place. */
    public void amend(List<MethodResult> results, List<Target> targets, BooleanSupplier interrupted)
            throws IOException, InterruptedException {
        Set<MethodName> agreeing = results.stream()
                .filter(result -> result.verdict() != Verdict.DIFFERS)
                .map(MethodResult::method)
                .collect(Collectors.toSet());
        List<Target> wanted = targets.stream()
                .filter(target -> agreeing.contains(target.name()))
                .sorted(Comparator.comparingInt(Target::distance))
                .toList();
        Thread asking = new Thread(() -> ask(wanted), "gainsay-cost");
        asking.setDaemon(true);
        asking.start();
        while (asking.isAlive() && !interrupted.getAsBoolean() && System.nanoTime() - deadline < GRACE.toNanos()) {
            asking.join(POLL_MILLIS);
        }
        over = true;
        if (fault != null && !interrupted.getAsBoolean()) {
            throw new IllegalStateException("Steps could not be counted. " + childJvms.complaints(), fault);
        }
        Map<MethodName, Target> byName = new HashMap<>();
        wanted.forEach(target -> byName.put(target.name(), target));
        CostResult late = CostResult.unknown("the time ran out, so raise --budget");
        results.replaceAll(result -> {
            Target target = byName.get(result.method());
            boolean unexamined = result.verdict() == Verdict.SKIPPED && !weights.containsKey(result.method());
            return target == null || unexamined
                    ? result
                    : amend(result, weights.getOrDefault(result.method(), late), target.inPackage());
        });
    }

    private void ask(List<Target> targets) {
        WorkerSupervisor.Starter starter = options -> childJvms.start(environment, options, CostWorker.class);
        for (int next = 0; next < targets.size() && !over; ) {
            try (ChildJvm childJvm = starter.ready(Worker.OPTIONS, setup)) {
                for (boolean alive = true; alive && next < targets.size() && !over; next++) {
                    alive = ask(childJvm, targets.get(next), targets.size() - next);
                }
            } catch (IOException unstarted) {
                fault = unstarted;
                return;
            }
        }
    }

    /** Says whether the worker lives on. Half of a method's time goes to small inputs. */
    private boolean ask(ChildJvm childJvm, Target target, int left) {
        try {
            childJvm.channel().send(new CostRequest(target, seed, (deadline - System.nanoTime()) / left / 2));
            weights.put(target.name(), confirm(childJvm.channel().receive(CostResult.class), target.inPackage()));
            return true;
        } catch (IOException died) {
            weights.put(target.name(), CostResult.unknown("a large input does not finish"));
            return false;
        }
    }

    /** There is no finding unless its examples run as they are printed. */
    private CostResult confirm(CostResult cost, @Nullable String inPackage) {
        return cost.samples().stream().allMatch(sample -> confirmer.returns(sample.code(), inPackage))
                ? cost
                : CostResult.note(cost.text() + ", but the example did not replay");
    }

    private MethodResult amend(MethodResult result, CostResult cost, @Nullable String inPackage) {
        if (cost.text().isEmpty()) {
            return result;
        }
        boolean slower = !cost.samples().isEmpty();
        return new MethodResult(
                result.method(),
                slower ? Verdict.SLOWER : result.verdict(),
                result.effort(),
                cost.samples().stream()
                        .map(sample -> example(sample, inPackage))
                        .toList(),
                slower ? cost.text() : result.reason(),
                slower
                        ? result.notes()
                        : Stream.concat(result.notes().stream(), Stream.of(cost.text()))
                                .toList(),
                result.signature(),
                result.accepted(),
                slower ? Proof.NONE : result.proof());
    }

    private ReplayedExample example(CostResult.Sample sample, @Nullable String inPackage) {
        return new ReplayedExample(
                sample.code(),
                confirmer.newCode(sample.code(), inPackage),
                sample.brief(),
                inPackage,
                ending(sample.old(), sample.size()),
                ending(sample.next(), sample.size()),
                false,
                null,
                "",
                Given.NONE);
    }

    private static Ending ending(long steps, int size) {
        return Ending.of(Ending.Kind.RETURNS, String.format(Locale.ROOT, "in %,d steps at size %,d", steps, size));
    }
}
