package dev.gainsay.worker.internal.trial;

import dev.gainsay.agent.internal.simulation.FileState;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.run.RunRequest;
import dev.gainsay.worker.internal.run.RunResult;
import dev.gainsay.worker.internal.run.Runner;
import dev.gainsay.worker.internal.trial.DiffTrial.Purpose;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares sides that draw random numbers. With one seed, two fair coins may well disagree. So both run with many seeds,
 * and differ only if one often shows a trait that the other never does. A trait is an outcome, or a part of one, such as
 * a text's third character: that tells {@code "id-" + uuid} from {@code "ID-" + uuid}, though neither repeats itself.
 */
final class RandomComparison {
    private static final int[] TRIES = {16, 128, 1024, 4096};

    /** With eight times the tries on the other side, chance gives a trait this often and never there once in 10^11. */
    private static final int OFTEN = 12;

    private static final int CHECKING_FACTOR = 8;
    private static final int LEAST_CHECKS = 256;

    /** Enough to shrink a difference that every seed shows. The result gets the full check. */
    private static final int HASTY_TRIES = 5;

    private static final int PLACES = 40;
    private static final long MOST_NANOS = TimeUnit.MILLISECONDS.toNanos(150);

    /** Both sides' runs with a seed that shows a real difference, and the key of the observation that has it. */
    record Witness(RunResult old, RunResult next, long key, boolean withEverySeed) {}

    private record Trait(long key, long feature) {}

    private static final class Sightings {
        final long firstSeed;
        int count;

        Sightings(long firstSeed) {
            this.firstSeed = firstSeed;
        }
    }

    private final Runner old;
    private final Runner next;
    private final boolean strict;
    private int attempts;
    private int levelOfLastWitness;
    private boolean lastWasWithEverySeed;

    RandomComparison(Runner old, Runner next, boolean strict) {
        this.old = old;
        this.next = next;
        this.strict = strict;
    }

    static boolean isNeeded(RunResult before, RunResult after) {
        return before.use().has(Aspect.RANDOM) || after.use().has(Aspect.RANDOM);
    }

    /**
     * Null if the sides are alike. Otherwise the scenario is left with the witness's seed.
     *
     * @param wanted says whether a difference is of interest
     */
    @Nullable
    Witness compare(RunRequest request, Purpose purpose, Predicate<Witness> wanted) {
        boolean searching = purpose.feedback() != null;
        boolean hasty = purpose.hasty() && lastWasWithEverySeed;
        long seed = request.scenario().surroundings().given().seed();
        Sample before = new Sample(old, request);
        Sample after = new Sample(next, request);
        Set<Long> unwanted = new HashSet<>();
        long start = System.nanoTime();
        int last = searching ? lastLevel() : levelOfLastWitness;
        for (int level = 0;
                level <= (hasty ? 0 : last) && (level < 2 || !searching || isQuick(start, level));
                level++) {
            before.extendTo(hasty ? HASTY_TRIES : TRIES[level]);
            after.extendTo(hasty ? HASTY_TRIES : TRIES[level]);
            Witness witness = witness(after, before, request, unwanted, wanted);
            witness = witness != null ? witness : witness(before, after, request, unwanted, wanted);
            if (witness != null) {
                levelOfLastWitness = searching ? Math.max(1, level) : levelOfLastWitness;
                lastWasWithEverySeed = searching ? witness.withEverySeed() : lastWasWithEverySeed;
                return witness;
            }
        }
        request.scenario().surroundings().reseed(seed);
        return null;
    }

    /** Sides that are alike disagree on nearly every input, so ever fewer inputs get many tries. */
    private int lastLevel() {
        attempts++;
        if (Integer.bitCount(attempts) == 1) {
            return TRIES.length - 1;
        }
        return attempts % 8 == 0 ? 1 : 0;
    }

    private static boolean isQuick(long start, int level) {
        return (System.nanoTime() - start) * (TRIES[level] / TRIES[level - 1]) < 4 * MOST_NANOS;
    }

    private @Nullable Witness witness(
            Sample showing, Sample lacking, RunRequest request, Set<Long> unwanted, Predicate<Witness> wanted) {
        for (Map.Entry<Trait, Sightings> seen : showing.traits.entrySet()) {
            Trait trait = seen.getKey();
            if (seen.getValue().count < Math.min(OFTEN, showing.tries)
                    || lacking.traits.containsKey(trait)
                    || unwanted.contains(trait.key())) {
                continue;
            }
            request.scenario().surroundings().reseed(seen.getValue().firstSeed);
            Witness witness = new Witness(
                    old.run(request), next.run(request), trait.key(), seen.getValue().count >= showing.tries);
            if (!wanted.test(witness)) {
                unwanted.add(trait.key());
                continue;
            }
            int checks = showing.tries == HASTY_TRIES
                    ? 0
                    : Math.max(LEAST_CHECKS, CHECKING_FACTOR * OFTEN * showing.tries / seen.getValue().count);
            while (lacking.tries < checks && !lacking.traits.containsKey(trait)) {
                lacking.extendTo(lacking.tries + 1);
            }
            if (!lacking.traits.containsKey(trait)) {
                request.scenario().surroundings().reseed(seen.getValue().firstSeed);
                return witness;
            }
        }
        return null;
    }

    /** The traits that one side has shown with the seeds from 1 on. */
    private final class Sample {
        final Map<Trait, Sightings> traits = new LinkedHashMap<>();
        int tries;

        private final Runner side;
        private final RunRequest request;

        Sample(Runner side, RunRequest request) {
            this.side = side;
            this.request = request;
        }

        void extendTo(int count) {
            while (tries < count) {
                request.scenario().surroundings().reseed(++tries);
                for (Observation seen : side.run(request).observations()) {
                    if (seen.kind != Observation.Kind.UNKNOWN && (seen.note == null || strict)) {
                        noteTraits(seen);
                    }
                }
            }
        }

        private void noteTraits(Observation seen) {
            note(seen, seen.kind.name().hashCode(), seen.hash);
            Object value =
                    seen.value instanceof byte[] bytes ? FileState.of(bytes).content() : seen.value;
            if (value instanceof Number number) {
                // The sign, the exponent and the first two bits after it.
                note(seen, 1, Double.doubleToLongBits(number.doubleValue()) >> 50);
            } else if (value != null && !value.getClass().isArray()) {
                String text = value.toString();
                note(seen, 2, text.length());
                for (int i = 0; i < Math.min(text.length(), PLACES); i++) {
                    note(seen, 3 + 2L * i, text.charAt(i));
                    note(seen, 4 + 2L * i, text.charAt(text.length() - 1 - i));
                }
            }
        }

        private void note(Observation seen, long sort, long value) {
            traits.computeIfAbsent(new Trait(seen.key, Chance.mix(sort) + value), any -> new Sightings(tries)).count++;
        }
    }
}
