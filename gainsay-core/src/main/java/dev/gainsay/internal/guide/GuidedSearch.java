package dev.gainsay.internal.guide;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** Proposes tapes by mutating the inputs whose feedback was new. The body reports to {@link #feedback}. */
public final class GuidedSearch {
    private static final int MAX_CHOICES = 8192;
    private static final int[] SIZES = {1, 1, 1, 2, 2, 2, 4, 4, 8, 24};

    private final Tape tape = new Tape();
    private final Signals signals = new Signals();
    private final Corpus corpus = new Corpus();
    private final Deque<Choices> queued = new ArrayDeque<>();
    private final Dice dice;
    private final Chance chance;
    private final Vocabulary vocabulary;
    private final Parts parts;
    private final Mutations mutations;
    private final Substitutions substitutions;
    private final Set<Integer> sitesTried = new HashSet<>();
    private long tries;
    private long lastNews;

    public GuidedSearch(long seed, Vocabulary vocabulary, Parts parts) {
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

    /** Has some choices tried next, whatever was planned. */
    public void suggest(Choices choices) {
        queued.addFirst(choices);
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
        propose();
        signals.start(false);
        Outcome outcome = body.run(tape);
        tries++;
        boolean news = signals.newInSubject() || signals.newInPreparation() || signals.narrowedSite() >= 0;
        if (news && tape.size() <= MAX_CHOICES && !(outcome instanceof Outcome.Failed)) {
            keep(body);
        }
        return outcome;
    }

    private void propose() {
        dice.typicalSize(SIZES[chance.below(SIZES.length)]);
        if (tries == 0 && queued.isEmpty()) {
            tape.replay(Choices.NONE);
            return;
        }
        Choices script = queued.poll();
        for (int attempt = 0;
                script == null && attempt < 4 && !corpus.isEmpty() && !chance.oneIn(tries < 200 ? 2 : 6);
                attempt++) {
            Specimen specimen = corpus.pick(chance);
            script = !specimen.operands().isEmpty() && chance.oneIn(3)
                    ? substitutions.substitute(specimen, chance.among(specimen.operands()))
                    : mutations.mutate(specimen);
        }
        tape.vary(script == null ? Choices.NONE : script, dice);
    }

    private void keep(TrialBody body) {
        boolean inSubject = signals.newInSubject();
        int narrowedSite = signals.narrowedSite();
        int distance = signals.distance();
        if (inSubject) {
            lastNews = tries;
        }
        Choices choices = tape.choices();
        tape.dissect(choices);
        signals.start(true);
        body.run(tape);
        Specimen specimen = new Specimen(tape.choices(), tape.spans(), signals.operands());
        if (inSubject || narrowedSite < 0) {
            corpus.add(specimen, distance, inSubject, chance);
            parts.add(specimen, chance);
        } else {
            corpus.addClosest(narrowedSite, specimen, distance, chance);
        }
        specimen.operands().forEach(comparison -> learn(specimen, comparison));
    }

    /** A comparison that is met for the first time is tried at once. */
    private void learn(Specimen specimen, Comparison comparison) {
        if (!sitesTried.add(comparison.site())) {
            return;
        }
        if (comparison instanceof Comparison.Texts texts) {
            vocabulary.add(texts.wanted());
        }
        for (int i = 0; i < 4; i++) {
            Choices substituted = substitutions.substitute(specimen, comparison);
            if (substituted != null) {
                queued.add(substituted);
            }
        }
    }
}
