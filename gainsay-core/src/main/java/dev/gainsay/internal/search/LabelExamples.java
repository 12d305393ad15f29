package dev.gainsay.internal.search;

import dev.gainsay.internal.shrink.Shrinker;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.Drawn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Finds the simplest passing input for each label, by shrinking as if to bear the label were to fail. */
final class LabelExamples {
    private static final int MAX_LABELS = 50;

    private final Attempt attempt;
    private final Map<String, Choices> simplest = new LinkedHashMap<>();

    LabelExamples(Attempt attempt) {
        this.attempt = attempt;
    }

    /** Learns of the attempt's latest try, which passed. */
    void note() {
        for (String label : attempt.marks().labels()) {
            Choices known = simplest.get(label);
            if (known == null ? simplest.size() < MAX_LABELS : attempt.tape().size() < known.size()) {
                simplest.put(label, attempt.tape().choices());
            }
        }
    }

    Map<String, List<Drawn>> shrink(BooleanSupplier keepGoing) {
        Map<String, List<Drawn>> examples = new LinkedHashMap<>();
        simplest.forEach((label, choices) -> {
            TrialBody labelled = tape -> {
                Outcome outcome = attempt.run(tape);
                if (outcome instanceof Outcome.Passed
                        && attempt.marks().labels().contains(label)) {
                    return new Outcome.Failed(label, label);
                }
                return outcome instanceof Outcome.Discarded ? outcome : Outcome.PASSED;
            };
            Tape tape = new Tape();
            tape.replay(Shrinker.shrink(labelled, choices, keepGoing));
            List<Drawn> draws = new ArrayList<>();
            attempt.tell(tape, null, draws);
            examples.put(label, draws);
        });
        return examples;
    }
}
