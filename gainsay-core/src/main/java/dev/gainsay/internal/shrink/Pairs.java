package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.util.Set;

/** Visits a value that could be simpler with each of the next few choices of its kind. */
final class Pairs {
    private static final int PARTNERS = 4;

    /** What is tried on the choices at two indices. */
    interface Visit {
        void pair(int first, int second);
    }

    private Pairs() {}

    static void each(ShrinkGate gate, Set<Kind> kinds, Visit visit) {
        for (int first = 0; first < gate.best().size(); first++) {
            int partners = 0;
            for (int second = first + 1; second < gate.best().size() && partners < PARTNERS; second++) {
                Choices best = gate.best();
                if (!kinds.contains(best.kind(first)) || best.value(first) == best.simplest(first)) {
                    break;
                }
                if (best.kind(second) == best.kind(first)) {
                    partners++;
                    visit.pair(first, second);
                }
            }
        }
    }
}
