package dev.gainsay.internal.guide;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Proposes tapes by mutating the inputs whose feedback was new. The body reports to {@link #feedback}. */
public final class GuidedSearch {
    private static final int MAX_CHOICES = 8192;
    private static final int SEEDS_TO_SHORTEN = 100;
    private static final int SHORTENINGS = 4;
    private static final int[] SIZES = {1, 1, 1, 2, 2, 2, 4, 4, 8, 24};

    /** One in so many tries is a planned input, for as long as there are any. */
    private static final int TRIES_PER_PLANNED = 4;

    private final Tape ownTape = new Tape();
    private final Tape plannedTape = new Tape();
    private final FeedbackCollector signals = new FeedbackCollector();
    private final Corpus corpus = new Corpus();
    private final Deque<Choices> queued = new ArrayDeque<>();
    private final Deque<Choices> unplayedSeeds = new ArrayDeque<>();
    private final Deque<Choices> shortenedSeeds = new ArrayDeque<>();
    private final List<CorpusEntry> seeds = new ArrayList<>();
    private final Dice dice;
    private final Chance chance;
    private final Vocabulary vocabulary;
    private final SharedParts parts;
    private final Mutations mutations;
    private final Substitutions substitutions;
    private final Set<Integer> sitesTried = new HashSet<>();
    private Tape tape = ownTape;
    private @Nullable InputSource planned;
    private long tries;
    private long lastNews;

    /** The specimen that the last proposal is a substitution in, if it is one. */
    private @Nullable CorpusEntry substituted;

    public GuidedSearch(long seed, Vocabulary vocabulary, SharedParts parts) {
        this.dice = new Dice(seed);
        this.chance = dice.chance();
        this.vocabulary = vocabulary;
        this.parts = parts;
        this.mutations = new Mutations(chance, vocabulary, parts);
        this.substitutions = new Substitutions(chance);
        dice.follow(vocabulary);
    }

    public Feedback feedback() {
        return signals;
    }

    /** Has a source's inputs take turns with the search's own. Like those, they are kept if they do something new. */
    public void plan(InputSource source) {
        planned = source;
    }

    /** Has some choices tried next, whatever was planned. */
    public void suggest(Choices choices) {
        queued.addFirst(choices);
    }

    /**
     * Has an input that somebody wrote tried next. Such inputs are kept whether or not they do anything new, are crossed
     * with all that is kept, and take the place of those that are drawn from nothing.
     */
    public void seed(Choices choices) {
        unplayedSeeds.add(choices);
    }

    /** Whether the next trial is of a seed, or of a seed with one part left out. */
    public boolean isAtSeeds() {
        return !unplayedSeeds.isEmpty() || !shortenedSeeds.isEmpty();
    }

    /** The choices of the last trial. */
    public Choices choices() {
        return tape.choices();
    }

    /** How many trials have run since one did something new. */
    public long staleness() {
        return tries - lastNews;
    }

    /** Runs one trial. One that did something new is run again, to learn its structure and operands. */
    public Outcome next(TrialBody body) {
        Choices seed = shortenedSeeds.isEmpty() ? unplayedSeeds.poll() : null;
        Choices given = seed != null ? seed : shortenedSeeds.poll();
        substituted = null;
        tape = given == null && preparePlanned() ? plannedTape : ownTape;
        if (given != null) {
            tape.replay(given);
        } else if (tape == ownTape) {
            propose();
        }
        signals.start(false);
        Outcome outcome = body.run(tape);
        tries++;
        boolean news = signals.newInSubject() || signals.newInPreparation() || signals.narrowedSite() >= 0;
        if (news && tape.size() <= MAX_CHOICES && !(outcome instanceof Outcome.Failed)) {
            keep(body);
        } else if (substituted != null && !(outcome instanceof Outcome.Failed) && chance.oneIn(4)) {
            repair(substituted, body);
        } else if (outcome instanceof Outcome.Passed && tape.size() <= MAX_CHOICES && chance.oneIn(128)) {
            wander(study(body));
        }
        if (seed != null && outcome instanceof Outcome.Passed) {
            adopt(study(body));
        }
        return outcome;
    }

    /**
     * Meets again an equality that a substitution broke. In {@code 3 * a + 7 == b && a > 1000}, the second comparison is
     * reached with a larger {@code a} only if {@code b} follows it.
     */
    private void repair(CorpusEntry before, TrialBody body) {
        // An equality of 0 or 1 is mostly a flag's, but it may be the only way in which this one was ever met.
        boolean alsoFlags = tries % 8 == 0;
        Set<Integer> met = new HashSet<>();
        List<Comparison> operands = before.operands();
        for (Comparison comparison : operands.subList(0, operands.size() - 1)) {
            if (comparison instanceof Comparison.Integers pair
                    && pair.left() == pair.right()
                    && (Math.abs(pair.left()) > 1 || alsoFlags)) {
                met.add(pair.site());
            }
        }
        if (met.isEmpty() || tape.size() > MAX_CHOICES) {
            return;
        }
        CorpusEntry after = study(body);
        after.operands().stream()
                .filter(each -> each instanceof Comparison.Integers pair
                        && pair.left() != pair.right()
                        && met.contains(pair.site()))
                .reduce((earlier, later) -> later)
                .ifPresent(broken -> enqueue(after, broken, 3));
    }

    /** Mutates an input that showed nothing new. Where there are few branches, the few inputs kept may all be dead ends. */
    private void wander(CorpusEntry specimen) {
        for (int i = 0; i < 8; i++) {
            Choices changed = mutations.mutate(specimen);
            if (changed != null) {
                queued.add(changed);
            }
        }
        // The input that is kept for a comparison may not hold its operand, as a text does not hold a magic number.
        if (!specimen.operands().isEmpty()) {
            enqueue(specimen, chance.among(specimen.operands()), 2);
        }
    }

    /** A search from seeds has better inputs than planned ones. */
    private boolean preparePlanned() {
        if (planned == null || tries % TRIES_PER_PLANNED != TRIES_PER_PLANNED - 1 || !seeds.isEmpty()) {
            return false;
        }
        planned = planned.prepare(plannedTape) ? planned : null;
        return planned != null;
    }

    private void propose() {
        dice.typicalSize(SIZES[chance.below(SIZES.length)]);
        if (tries == 0 && queued.isEmpty()) {
            tape.replay(Choices.NONE);
            return;
        }
        Choices script = queued.poll();
        if (script == null && !seeds.isEmpty() && chance.oneIn(3)) {
            script = mutations.cross(
                    corpus.isEmpty() || chance.oneIn(2) ? shortSeed() : corpus.pick(chance), shortSeed());
        }
        for (int attempt = 0;
                script == null && attempt < 4 && !corpus.isEmpty() && !chance.oneIn(tries < 200 ? 2 : 6);
                attempt++) {
            CorpusEntry specimen = corpus.pick(chance);
            substituted = !specimen.operands().isEmpty() && chance.oneIn(3) ? specimen : null;
            script = substituted != null
                    ? substitutions.substitute(specimen, chance.among(specimen.operands()))
                    : mutations.mutate(specimen);
        }
        for (int attempt = 0; script == null && attempt < 4 && !seeds.isEmpty(); attempt++) {
            script = mutations.mutate(shortSeed());
        }
        tape.vary(script == null ? Choices.NONE : script, dice);
    }

    /** It is tried next without each element of its lists. A test that sets an option hides what became of the default. */
    private void adopt(CorpusEntry seed) {
        seeds.add(seed);
        seed.spans().stream()
                .filter(span -> span.label() == Span.ELEMENT
                        && seed.choices().kind(span.start() + Math.min(1, span.length() - 1)) != Kind.CODE_POINT)
                .limit(seeds.size() > SEEDS_TO_SHORTEN ? 0 : SHORTENINGS)
                .forEach(element -> shortenedSeeds.add(seed.replace(element, Choices.NONE)));
    }

    /** A short one runs sooner, and leaves less to shrink. */
    private CorpusEntry shortSeed() {
        CorpusEntry one = chance.among(seeds);
        CorpusEntry other = chance.among(seeds);
        return one.choices().size() <= other.choices().size() ? one : other;
    }

    private void keep(TrialBody body) {
        boolean inSubject = signals.newInSubject();
        int narrowedSite = signals.narrowedSite();
        int distance = signals.distance();
        if (inSubject) {
            lastNews = tries;
        }
        CorpusEntry specimen = study(body);
        if (inSubject || narrowedSite < 0) {
            corpus.add(specimen, distance, inSubject, chance);
            parts.add(specimen, chance);
        } else {
            corpus.addClosest(narrowedSite, specimen, distance, chance);
        }
        specimen.operands().forEach(comparison -> learn(specimen, comparison));
    }

    /** Runs the last input again, for its structure and operands. */
    private CorpusEntry study(TrialBody body) {
        tape.dissect(tape.choices());
        signals.start(true);
        body.run(tape);
        return new CorpusEntry(tape.choices(), tape.spans(), signals.operands(), signals.steps());
    }

    /** A comparison that is met for the first time is tried at once. */
    private void learn(CorpusEntry specimen, Comparison comparison) {
        if (!sitesTried.add(comparison.site())) {
            return;
        }
        if (comparison instanceof Comparison.Texts texts) {
            vocabulary.add(texts.wanted());
        }
        enqueue(specimen, comparison, 4);
    }

    private void enqueue(CorpusEntry specimen, Comparison comparison, int count) {
        for (int i = 0; i < count; i++) {
            Choices changed = substitutions.substitute(specimen, comparison);
            if (changed != null) {
                queued.add(changed);
            }
        }
    }
}
