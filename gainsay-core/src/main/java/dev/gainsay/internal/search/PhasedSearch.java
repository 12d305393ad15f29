package dev.gainsay.internal.search;

import dev.gainsay.internal.constants.CodeConstants;
import dev.gainsay.internal.expr.Literals;
import dev.gainsay.internal.guide.GuidedSearch;
import dev.gainsay.internal.guide.SharedParts;
import dev.gainsay.internal.guide.Vocabulary;
import dev.gainsay.internal.schedule.CannotSchedule;
import dev.gainsay.internal.schedule.Schedules;
import dev.gainsay.internal.search.Finding.Nature;
import dev.gainsay.internal.search.Findings.End;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.Drawn;
import dev.gainsay.internal.trial.Frames;
import dev.gainsay.internal.trial.Marks;
import dev.gainsay.internal.trial.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One search of one property: known inputs, then planned ones, then random ones, and last the shrinking. */
public final class PhasedSearch {
    /** After a failure, the search for others ends when so many tries in a row have shown no new cause. */
    private static final int AFTER_FAILURE = 20;

    private static final int MAX_ENUMERATED = 1 << 20;
    private static final int DISCARDS_PER_TRY = 10;

    /** Random, large, climbing and guided tries take turns within rounds of at most this many. */
    private static final int ROUND = 2000;

    /** A planned input of more choices may score high by its bulk alone, and small changes to it hardly tell. */
    private static final int MAX_CLIMBED_FROM = 512;

    private static final Duration SHRINKING = Duration.ofSeconds(60);
    private static final Duration LEAST_SHRINKING = Duration.ofSeconds(2);

    private final Settings settings;
    private final long seed;
    private final long wanted;
    private final boolean timed;
    private final SearchObserver.@Nullable Watch watch;
    private final Attempt attempt;
    private final Tape tape = new Tape();
    private final LabelCounts tally;
    private final Failures failures;
    private final LabelExamples labelExamples;
    private final HillClimber climber;
    private final Dice sample;
    private final Dice large;
    private final List<Finding> failedExamples = new ArrayList<>();
    private Map<String, List<Drawn>> examples = Map.of();
    private long deadline;
    private long tries;
    private boolean planning;
    private boolean labelled;
    private boolean exhausted;

    /** Set when the phases are to end: by a failure, too many discards, the budget or an interrupt. */
    private boolean over;

    private End end = End.PASSED;
    private String why = "";

    public PhasedSearch(Settings settings, Subject subject) {
        this.settings = settings;
        seed = settings.seed != null
                ? settings.seed
                : ThreadLocalRandom.current().nextLong(1L << 40);
        wanted = settings.tries();
        timed = settings.budget() != null;
        SearchObserver onlooker = settings.reach == Settings.Reach.ALL ? SearchObserver.PRESENT.get() : null;
        SearchObserver.Watch watching = onlooker == null ? null : onlooker.watch(settings);
        watch = watching;
        attempt = new Attempt(
                watching == null ? subject : each -> watching.around(subject, each), new Schedules(seedOf(20), wanted));
        tally = new LabelCounts(attempt.marks().required());
        failures = new Failures(attempt);
        labelExamples = new LabelExamples(attempt);
        climber = new HillClimber(seedOf(1));
        sample = new SampleDice(seedOf(2));
        large = new SampleDice(seedOf(3));
    }

    private long seedOf(int phase) {
        return Chance.mix(seed) + phase;
    }

    /** Runs the search. Each stored input is tried first, and what it now reads as goes to the listener. */
    public Findings run(List<Choices> stored, BiConsumer<Choices, List<Drawn>> listener) {
        Watchdog.Stuck stuck = new Watchdog(attempt, settings.timeout(), settings.hasDefaultTimeout())
                .guard(() -> search(stored, listener), settings.ownThread);
        List<Finding> found = new ArrayList<>(failedExamples);
        found.addAll(failures.findings());
        CannotSchedule obstacle = attempt.schedules().obstacle();
        if (obstacle != null) {
            // No schedule replays after it, and what looked like a deadlock before may have been the same wait.
            found.removeIf(finding -> finding.nature() == Nature.FLAKY || finding.thrown() instanceof CannotSchedule);
            conclude(End.UNDECIDED, obstacle.toString());
        }
        if (stuck != null) {
            found.add(new Finding(
                    Nature.STUCK, stuck.input().choices(), stuck.input().draws().get(), stuck.where()));
        }
        tally.noteUnseen(attempt.marks());
        found.forEach(finding -> Frames.trim(finding.thrown()));
        if (!found.isEmpty()) {
            end = found.stream().allMatch(finding -> finding.nature() == Nature.FLAKY) ? End.FLAKY : End.FAILED;
        } else if (tries == 0 && end == End.PASSED) {
            giveUp();
        } else if (settings.proved && !exhausted && end == End.PASSED) {
            why = settings.proof;
        } else if (settings.mustProve && !exhausted && end == End.PASSED) {
            conclude(
                    End.UNDECIDED,
                    "It must be proved, but its inputs are too many to try them all, and " + settings.proof + ".");
        }
        Findings findings = new Findings(
                end,
                exhausted && end == End.PASSED,
                tries,
                seed,
                tally,
                found,
                examples,
                climber.bestScore(),
                why,
                attempt.schedules().toString());
        if (watch != null) {
            watch.ended(findings);
        }
        return findings;
    }

    private void search(List<Choices> stored, BiConsumer<Choices, List<Drawn>> listener) {
        Runnable guided = settings.guided ? guidedTry() : null;
        Duration budget = settings.budget();
        deadline = budget == null ? 0 : System.nanoTime() + budget.toNanos();
        tryKnown(stored, listener);
        over |= settings.reach != Settings.Reach.ALL;
        if (!over) {
            long before = tries;
            enumerate();
            boolean listed = exhausted;
            PlannedInputs planned = listed ? null : plan();
            if (planned != null) {
                tryPlanned(planned);
            }
            if (settings.checkCoverage) {
                decideCoverage(listed, guided);
            } else if (planned != null) {
                tryRounds(Math.max(wanted - (tries - before), (wanted + 3) / 4), planned, guided);
            } else if (labelled) {
                trySample(Math.max(Math.min(wanted, ROUND) - tries, 100));
            }
            if (planned != null && !failures.isEmpty()) {
                seekOtherFailures(planned);
            }
        }
        Duration allowed = budget == null ? SHRINKING : Collections.max(List.of(LEAST_SHRINKING, budget.dividedBy(4)));
        long now = System.nanoTime();
        long until = now + Math.max(allowed.toNanos(), timed ? deadline - now : 0);
        BooleanSupplier keepGoing =
                () -> System.nanoTime() - until < 0 && !Thread.currentThread().isInterrupted();
        failures.settle(keepGoing);
        examples = labelExamples.shrink(keepGoing);
        if (watch != null && !over && !exhausted) {
            watch.explore(attempt, keepGoing);
        }
    }

    private void tryKnown(List<Choices> stored, BiConsumer<Choices, List<Drawn>> listener) {
        for (Choices choices : stored) {
            List<Drawn> draws = new ArrayList<>();
            tape.replay(choices);
            Outcome outcome = attempt.tell(tape, null, draws);
            listener.accept(choices, draws);
            if (settings.reach == Settings.Reach.STORED_ONCE && outcome instanceof Outcome.Failed failed) {
                tries++;
                failedExamples.add(new Finding(
                        Nature.STORED,
                        choices,
                        draws,
                        (Throwable) failed.detail(),
                        attempt.schedules().table()));
                return;
            }
            count(outcome);
        }
        for (Supplier<? extends List<?>> example : settings.examples) {
            List<Drawn> draws = new ArrayList<>();
            tape.replay(Choices.NONE);
            Outcome outcome = attempt.tell(tape, example, draws);
            if (outcome instanceof Outcome.Discarded discarded) {
                tally.discard(discarded.reason());
            } else {
                tries++;
            }
            if (outcome instanceof Outcome.Failed failed) {
                failedExamples.add(new Finding(Nature.EXAMPLE, null, draws, (Throwable) failed.detail()));
                over = true;
            }
        }
    }

    private void enumerate() {
        Enumeration inputs =
                new Enumeration(wanted == Long.MAX_VALUE ? 10_000 : Math.min(wanted, MAX_ENUMERATED), seedOf(4));
        int spare = 2 * AFTER_FAILURE;
        while ((!over || (!failures.isEmpty() && spare-- > 0)) && inputs.prepare(tape)) {
            Outcome outcome = attempt.run(tape);
            inputs.advance(tape);
            if (outcome instanceof Outcome.Discarded discarded) {
                // However few inputs are in scope, to try them all is no reason to give up.
                tally.discard(discarded.reason());
                checkTime();
            } else {
                count(outcome);
            }
        }
        exhausted = inputs.isComplete();
        over |= exhausted && tries == 0;
    }

    private PlannedInputs plan() {
        CodeConstants constants = settings.code == null ? CodeConstants.NONE : settings.code.constants();
        // A climb needs most of the tries for itself.
        long share = Math.min(climber.hasTarget() ? wanted / 3 : wanted, Settings.DEFAULT_TRIES);
        return new PlannedInputs(
                seedOf(30),
                constants,
                (int) share,
                settings.timeout(),
                attempt.schedules().haveRun());
    }

    /** A planned input that is out of scope is no fault of the generators, so it does not count towards giving up. */
    private void tryPlanned(InputSource planned) {
        planning = true;
        while (!over && planned.prepare(tape)) {
            countSteered(attempt.run(tape));
        }
        planning = false;
    }

    private void tryRounds(long count, PlannedInputs planned, @Nullable Runnable guided) {
        long extendAt = ROUND;
        for (long left = count; left > 0 && !over; ) {
            long start = tries;
            if (tries >= extendAt) {
                // Planned inputs are costlier to make and soon repeat, so a long search returns to them ever less
                // often.
                extendAt *= 8;
                planned.extend((int) Math.min(left, Settings.DEFAULT_TRIES));
                tryPlanned(planned);
            }
            long before = tries;
            int round = (int) Math.min(left - (before - start), ROUND);
            int steered = guided != null ? round * 9 / 10 : climber.hasTarget() ? round * 3 / 4 : 0;
            int big = (round - steered) / 16;
            trySample(round - steered - big);
            tryLarge(big);
            trySteered(before + round, guided);
            left -= tries - start;
        }
    }

    /** The independent draws, which alone are counted in the statistics. */
    private void trySample(long count) {
        for (long goal = tally.sampled + count; tally.sampled < goal && !over; ) {
            if (roll(sample)) {
                tally.sampled++;
                if (attempt.marks().isUsed()) {
                    tally.count(attempt.marks());
                }
            }
        }
    }

    private void tryLarge(int count) {
        for (long goal = tries + count; tries < goal && !over; ) {
            large.typicalSize(10 + (int) (60 * (count - goal + tries) / count));
            roll(large);
        }
    }

    private void trySteered(long goal, @Nullable Runnable guided) {
        // Steered inputs may all be out of scope, which is no fault of the generators.
        for (long left = 4 * (goal - tries); left > 0 && tries < goal && !over; left--) {
            if (guided != null && !(climber.hasTarget() && left % 2 == 0)) {
                guided.run();
            } else {
                climber.prepare(tape);
                Outcome outcome = attempt.run(tape);
                climber.learn(
                        tape,
                        outcome instanceof Outcome.Passed ? attempt.marks().score() : Double.NaN);
                countSteered(outcome);
            }
        }
    }

    private void countSteered(Outcome outcome) {
        if (outcome instanceof Outcome.Discarded) {
            checkTime();
        } else {
            count(outcome);
        }
    }

    private Runnable guidedTry() {
        Guidance guidance = ServiceLoader.load(Guidance.class, PhasedSearch.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "A guided search needs Gainsay's probes: put dev.gainsay:gainsay-junit on the class path."));
        GuidedSearch search = new GuidedSearch(seedOf(8), new Vocabulary(), new SharedParts());
        TrialBody body = guidance.observe(settings.home, attempt, search.feedback());
        return () -> countSteered(search.next(body));
    }

    /** Looks at samples of 100, 200, 400 and so on, until every share is known to be met or one to be missed. */
    private void decideCoverage(boolean listed, @Nullable Runnable guided) {
        if (!listed) {
            int share = (int) Math.min(wanted, Settings.DEFAULT_TRIES);
            tryLarge(share / 20);
            trySteered(tries + (guided != null || climber.hasTarget() ? Math.min(wanted, 100 * ROUND) / 2 : 0), guided);
        }
        WilsonInterval interval = WilsonInterval.atCertainty(settings.certainty());
        boolean met = false;
        for (long look = 100; !over; look *= 2) {
            trySample(look - tally.sampled);
            if (tally.sampled == look) {
                met = tally.meetsAll(interval);
                List<String> missed = tally.missed(interval);
                if (met && (listed || tries >= wanted)) {
                    return;
                } else if (!missed.isEmpty()) {
                    conclude(
                            End.INSUFFICIENT_COVERAGE,
                            missed.stream()
                                    .map(Literals::of)
                                    .collect(Collectors.joining(
                                            " and ", "The generators make too few inputs labelled ", ".")));
                }
            }
        }
        if (!met && end == End.PASSED) {
            conclude(End.UNDECIDED, "The budget ran out before the labels' shares were certain: raise it.");
        }
    }

    /** Random tries alternate with the planned ones that were still to come. Each new cause starts the count again. */
    private void seekOtherFailures(PlannedInputs planned) {
        int causes = failures.count();
        for (int i = 0, quiet = 0; quiet < AFTER_FAILURE && tries < wanted && !isLate(); i++, quiet++) {
            if (i % 2 == 0 && planned.prepareAhead(tape)) {
                count(attempt.run(tape));
            } else {
                roll(sample);
            }
            quiet = failures.count() > causes ? 0 : quiet;
            causes = failures.count();
        }
    }

    private boolean roll(Dice dice) {
        tape.roll(dice);
        return count(attempt.run(tape));
    }

    /** Says whether the try passed. */
    private boolean count(Outcome outcome) {
        checkTime();
        if (outcome instanceof Outcome.Passed) {
            tries++;
            failures.notePass();
            if (attempt.marks().isUsed()) {
                noteMarks();
            }
            return true;
        } else if (outcome instanceof Outcome.Failed failed) {
            tries++;
            over = true;
            if (failed.detail() instanceof InterruptedException interrupt) {
                // A time-out's interrupt says nothing of which input is the smallest, and must end the search.
                failedExamples.add(new Finding(
                        Nature.STUCK, null, attempt.snapshot().draws().get(), interrupt));
            } else if (failed.detail() instanceof CannotSchedule obstacle) {
                conclude(End.UNDECIDED, obstacle.toString());
            } else {
                failures.note(failed);
            }
        } else if (outcome instanceof Outcome.Discarded discarded) {
            tally.discard(discarded.reason());
            if (tally.discarded
                            > DISCARDS_PER_TRY
                                    * Math.max(tries, Math.max(100, Math.min(wanted, Settings.DEFAULT_TRIES)))
                    && !exhausted) {
                giveUp();
            }
        }
        return false;
    }

    private void noteMarks() {
        Marks marks = attempt.marks();
        labelled |= Double.isNaN(marks.score())
                || !marks.labels().isEmpty()
                || !marks.cells().isEmpty();
        if (planning && attempt.tape().size() > MAX_CLIMBED_FROM) {
            climber.noteScore(marks.score());
        } else {
            climber.observe(attempt.tape(), marks.score());
        }
        if (settings.labelExamples) {
            labelExamples.note();
        }
    }

    private void checkTime() {
        if (Thread.currentThread().isInterrupted()) {
            conclude(End.UNDECIDED, "The search was interrupted.");
        }
        over |= timed && isLate();
    }

    private boolean isLate() {
        return (timed && System.nanoTime() - deadline > 0)
                || Thread.currentThread().isInterrupted();
    }

    private void giveUp() {
        String reason = Collections.max(tally.discards().entrySet(), Map.Entry.comparingByValue())
                .getKey();
        conclude(
                End.GAVE_UP,
                "Too many inputs were discarded, most of them by " + reason
                        + ". Generate valid inputs directly, with a narrower range, map or flatMap.");
    }

    private void conclude(End conclusion, String reason) {
        end = conclusion;
        why = reason;
        over = true;
    }
}
