package dev.gainsay.agent.internal.cover;

import dev.gainsay.internal.shrink.Shrinker;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.TrialBody;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** For each probe, the simplest input that has hit it. */
public final class Witnesses<T> {
    private static final int TRIES_PER_INPUT = 200;

    /** An input, with what its owner needs to print it. */
    public record Witness<T>(Choices choices, T input) {}

    /** The probes of one class for which an input is the simplest. */
    public record Group<T>(int id, BitSet probes, Witness<T> witness) {}

    private final Map<Integer, List<@Nullable Witness<T>>> simplest = new TreeMap<>();
    private Map<Integer, BitSet> latest = Map.of();
    private long tries;

    /** Learns of one try. */
    public void note(Map<Integer, BitSet> probes, Choices choices, T input) {
        tries++;
        latest = probes;
        Witness<T> witness = new Witness<>(choices, input);
        IdentityHashMap<Witness<T>, Boolean> beaten = new IdentityHashMap<>();
        probes.forEach((id, hit) -> {
            List<@Nullable Witness<T>> best = simplest.computeIfAbsent(id, any -> new ArrayList<>());
            best.addAll(Collections.nCopies(Math.max(0, hit.length() - best.size()), null));
            for (int probe = hit.nextSetBit(0); probe >= 0; probe = hit.nextSetBit(probe + 1)) {
                Witness<T> old = best.get(probe);
                if (old == null || beaten.computeIfAbsent(old, each -> isSimpler(choices, each.choices))) {
                    best.set(probe, witness);
                }
            }
        });
    }

    public long tries() {
        return tries;
    }

    /** A pinned example has no choices, and so nothing to say how simple it is. */
    private static boolean isSimpler(Choices one, Choices other) {
        return one.size() > 0 && (other.size() == 0 || one.isSimplerThan(other));
    }

    /**
     * Shrinks each input as if to hit its probe were to fail. Every try on the way may better the others.
     *
     * @param body notes each try here
     * @param wanted says of a class's number whether its inputs matter
     */
    public void shrink(TrialBody body, IntPredicate wanted, long mostTries, BooleanSupplier keepGoing) {
        long last = tries + mostTries;
        Set<Choices> settled = new HashSet<>(Set.of(Choices.NONE));
        for (int id : simplest.keySet().stream().filter(wanted::test).toList()) {
            List<@Nullable Witness<T>> best = Objects.requireNonNull(simplest.get(id));
            for (int probe = 0; probe < best.size() && tries < last && keepGoing.getAsBoolean(); probe++) {
                Witness<T> witness = best.get(probe);
                if (witness != null && !settled.contains(witness.choices)) {
                    long end = Math.min(last, tries + TRIES_PER_INPUT);
                    settled.add(Shrinker.shrink(
                            hitting(body, id, probe), witness.choices, () -> tries < end && keepGoing.getAsBoolean()));
                }
            }
        }
    }

    private TrialBody hitting(TrialBody body, int id, int probe) {
        return tape -> {
            latest = Map.of();
            Outcome outcome = body.run(tape);
            BitSet hit = latest.get(id);
            if (outcome instanceof Outcome.Discarded) {
                return outcome;
            }
            return hit != null && hit.get(probe) ? new Outcome.Failed(probe, probe) : Outcome.PASSED;
        };
    }

    public List<Group<T>> groups() {
        List<Group<T>> groups = new ArrayList<>();
        simplest.forEach((id, best) -> {
            IdentityHashMap<Witness<T>, BitSet> byInput = new IdentityHashMap<>();
            for (int probe = 0; probe < best.size(); probe++) {
                if (best.get(probe) != null) {
                    byInput.computeIfAbsent(best.get(probe), any -> new BitSet())
                            .set(probe);
                }
            }
            byInput.forEach((witness, probes) -> groups.add(new Group<>(id, probes, witness)));
        });
        return groups;
    }
}
