package dev.gainsay.bytecode.internal.threads;

import dev.gainsay.bytecode.internal.threads.Strand.State;
import dev.gainsay.bytecode.internal.weave.Boot;
import dev.gainsay.internal.trial.Contradiction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import org.jspecify.annotations.Nullable;

/** Says who holds and who awaits what, when no thread can run. */
final class Deadlock {
    private final Turns turns;
    private final Monitors monitors;

    Deadlock(Turns turns) {
        this.turns = turns;
        this.monitors = turns.monitors;
    }

    Contradiction error() {
        StringBuilder text = new StringBuilder("Deadlock: no thread can go on.");
        for (Strand strand : turns.strands) {
            if (strand.state != State.DONE) {
                List<String> held = held(strand);
                String place = Territory.place(strand.thread);
                text.append("\n    ")
                        .append(strand)
                        .append(held.isEmpty() ? "" : " holds " + String.join(", ", held) + " and")
                        .append(" awaits ")
                        .append(awaited(strand))
                        .append(place.isEmpty() ? "" : ", at " + place);
            }
        }
        return new Contradiction("deadlock", text.toString(), null);
    }

    private List<String> held(Strand strand) {
        List<String> names = new ArrayList<>();
        for (Monitors.Held held : monitors.all()) {
            if (held.owner == strand) {
                names.add(monitors.name(held.monitor));
            }
        }
        for (Strand other : turns.strands) {
            if (other.state == State.PARKED && owner(other.subject) == strand) {
                names.add(monitors.name(other.subject));
            }
        }
        return names.stream().distinct().toList();
    }

    private String awaited(Strand strand) {
        Object subject = strand.subject;
        if (strand.state == State.JOINING) {
            return "the end of " + subject;
        } else if (strand.state == State.WAITING) {
            return "a notify on " + monitors.name(subject);
        } else if (subject == null) {
            return "an unpark";
        }
        Monitors.Held held = monitors.of(subject);
        Strand owner = strand.state == State.LOCKING && held != null ? held.owner : owner(subject);
        return monitors.name(subject)
                + (owner == null ? "" : ", held by " + owner + (owner.state == State.DONE ? ", which has ended" : ""));
    }

    private @Nullable Strand owner(@Nullable Object lock) {
        return lock instanceof AbstractOwnableSynchronizer owned ? turns.of(Boot.ownerOf(owned)) : null;
    }
}
