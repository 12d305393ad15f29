package dev.gainsay.diff.internal.cost;

import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.jvm.Guests;
import dev.gainsay.diff.internal.jvm.Guests.Guest;
import dev.gainsay.diff.internal.result.MethodName;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.diff.internal.work.Setup;
import dev.gainsay.diff.internal.work.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The last part of {@code diff --cost}: has a {@link Weigher} compare each method in which no difference was found. */
public final class Costs {
    private static final Duration GRACE = Duration.ofSeconds(10);
    private static final long POLL_MILLIS = 20;

    private final Guests guests;
    private final Environment environment;
    private final Setup setup;
    private final Confirmer confirmer;
    private final long seed;
    private final long deadline;
    private final Map<MethodName, Weight> weights = new ConcurrentHashMap<>();
    private volatile boolean over;
    private volatile @Nullable IOException fault;

    /** Takes when the budget ends, by {@link System#nanoTime}. The caller closes the guests, which ends the weigher. */
    public Costs(Guests guests, Environment environment, Setup setup, Confirmer confirmer, long seed, long deadline) {
        this.confirmer = confirmer;
        this.guests = guests;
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
            throw new IllegalStateException("Steps could not be counted. " + guests.complaints(), fault);
        }
        Map<MethodName, Target> byName = new HashMap<>();
        wanted.forEach(target -> byName.put(target.name(), target));
        Weight late = Weight.unknown("the time ran out, so raise --budget");
        results.replaceAll(result -> {
            Target target = byName.get(result.method());
            boolean unexamined = result.verdict() == Verdict.SKIPPED && !weights.containsKey(result.method());
            return target == null || unexamined
                    ? result
                    : weights.getOrDefault(result.method(), late).amend(result, target.inPackage());
        });
    }

    private void ask(List<Target> targets) {
        for (int next = 0; next < targets.size() && !over; ) {
            try (Guest guest = guests.start(environment, Worker.OPTIONS, Weigher.class)) {
                guest.channel().send(setup);
                guest.channel().receive(Boolean.class);
                for (boolean alive = true; alive && next < targets.size() && !over; next++) {
                    alive = ask(guest, targets.get(next), targets.size() - next);
                }
            } catch (IOException unstarted) {
                fault = unstarted;
                return;
            }
        }
    }

    /** Says whether the weigher lives on. Half of a method's time goes to small inputs. */
    private boolean ask(Guest guest, Target target, int left) {
        try {
            guest.channel().send(new Weigher.Request(target, seed, (deadline - System.nanoTime()) / left / 2));
            weights.put(target.name(), guest.channel().receive(Weight.class).confirmed(confirmer, target.inPackage()));
            return true;
        } catch (IOException died) {
            weights.put(target.name(), Weight.unknown("a large input does not finish"));
            return false;
        }
    }
}
