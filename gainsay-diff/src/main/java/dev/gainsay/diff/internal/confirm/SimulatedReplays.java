package dev.gainsay.diff.internal.confirm;

import dev.gainsay.agent.internal.simulation.FileState;
import dev.gainsay.agent.internal.simulation.Surroundings;
import dev.gainsay.agent.internal.simulation.SurroundingsUse;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import dev.gainsay.diff.internal.result.Given;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.ReplayRequest;
import dev.gainsay.worker.internal.protocol.ReplayResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Replays one example in its surroundings, and learns which of them it needs. */
final class SimulatedReplays {
    private static final int VARIANTS = 4;

    /** Some 466 days, and no whole number of any unit. */
    private static final long CLOCK_SHIFT = 40_271_171_717L;

    private static final long DRIFT_MILLIS = 7;
    private static final long LONGEST_TEST_MILLIS = 2000;

    private final ReplayJvms jvms;
    private final Surroundings given;
    private final List<ReplayRequest> first = new ArrayList<>();
    private final List<Ending> endings = new ArrayList<>();
    private final List<SurroundingsUse> uses = new ArrayList<>();

    SimulatedReplays(ReplayJvms jvms, Surroundings given) {
        this.jvms = jvms;
        this.given = given;
    }

    /** The first replays must be one for each side, in order. */
    Ending replay(ReplayRequest request) {
        ReplayResult result = jvms.replayFully(request.in(given));
        uses.add(result.use());
        if (first.size() == request.side()) {
            first.add(request);
            endings.add(result.ending());
        }
        return result.ending();
    }

    /** The first endings, in which a side hangs if it sleeps long where the other ends at once. */
    List<Ending> endings() {
        List<Ending> seen = new ArrayList<>(endings);
        for (int side = 0; side < 2; side++) {
            if (uses.get(side).sleptMillis() > SurroundingsUse.HANGING_MILLIS
                    && uses.get(1 - side).sleptMillis() <= SurroundingsUse.AT_ONCE_MILLIS
                    && endings.get(1 - side).kind() != Ending.Kind.HANGS) {
                seen.set(side, Ending.of(Ending.Kind.HANGS, ""));
            }
        }
        return seen;
    }

    /** Call it once all replays have agreed. */
    Given given() {
        Set<Given.Part> used = EnumSet.noneOf(Given.Part.class);
        for (Given.Part part : Given.Part.values()) {
            if (has(Aspect.valueOf(part.name()))) {
                used.add(part);
            }
        }
        if (used.isEmpty() && !has(Aspect.LATER_WORK)) {
            return Given.NONE;
        }
        boolean timed = (has(Aspect.CLOCK) || has(Aspect.FILES))
                && dependsOn(variant -> given.withClock(given.clock() + variant * CLOCK_SHIFT, DRIFT_MILLIS));
        boolean seeded = has(Aspect.RANDOM) && (given.seed() != 0 || dependsOn(given::withSeed));
        if (timed) {
            used.add(Given.Part.CLOCK);
        }
        Map<String, FileState> files = new TreeMap<>();
        given.files().forEach((name, state) -> files.put(Surroundings.relative(name), state));
        return new Given(
                used,
                files,
                new TreeMap<>(given.env()),
                new TreeMap<>(given.properties()),
                unset(SurroundingsUse::env, given.env()),
                unset(SurroundingsUse::properties, given.properties()),
                timed ? Instant.ofEpochMilli(given.clock()) : null,
                seeded ? given.seed() : null,
                untestable(timed, seeded));
    }

    private boolean has(Aspect aspect) {
        return uses.stream().anyMatch(use -> use.has(aspect));
    }

    /** A hang is not waited for again. */
    private boolean dependsOn(IntFunction<Surroundings> variants) {
        for (int variant = 1; variant <= VARIANTS; variant++) {
            for (ReplayRequest request : first) {
                Ending ending = endings.get(request.side());
                if (ending.kind() != Ending.Kind.HANGS) {
                    ReplayResult other = jvms.replayFully(request.in(variants.apply(variant)));
                    if (!other.ending().equals(ending)
                            || (other.use().has(Aspect.OTHER_FILES) && !has(Aspect.OTHER_FILES))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private List<String> unset(Function<SurroundingsUse, Set<String>> asked, Map<String, String> set) {
        return uses.stream()
                .flatMap(use -> asked.apply(use).stream())
                .filter(name -> !set.containsKey(name))
                .distinct()
                .sorted()
                .toList();
    }

    private String untestable(boolean timed, boolean seeded) {
        long waits = uses.stream()
                .mapToLong(use -> use.sleptMillis() + use.pausedMillis())
                .max()
                .orElse(0);
        if (has(Aspect.OTHER_FILES)) {
            return "It looks at files outside a folder of its own.";
        } else if (!given.env().isEmpty() || has(Aspect.WHOLE_ENV)) {
            return "It needs environment variables, which a test cannot set.";
        } else if (has(Aspect.INITIALISER)
                && !(given.properties().isEmpty() && given.files().isEmpty())) {
            return "A static initialiser must run in these surroundings.";
        } else if (timed) {
            return "It needs the simulated clock" + (has(Aspect.FILES) ? ", or folders that list in order." : ".");
        } else if (seeded) {
            return "It needs the simulated random numbers.";
        } else if (has(Aspect.THREADS)) {
            return "It must wait for other threads.";
        } else if (has(Aspect.LATER_WORK)) {
            return "It leaves work for later, which was not examined.";
        }
        return waits > LONGEST_TEST_MILLIS ? "It would wait for " + waits / 1000 + " s." : "";
    }
}
