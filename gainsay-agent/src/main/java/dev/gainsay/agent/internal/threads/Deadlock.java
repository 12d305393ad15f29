package dev.gainsay.agent.internal.threads;

import dev.gainsay.agent.internal.rewrite.BootHooks;
import dev.gainsay.agent.internal.threads.ScheduledThread.State;
import dev.gainsay.internal.trial.Contradiction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import org.jspecify.annotations.Nullable;

/** Says who holds and who awaits what, when no thread can run. */
final class Deadlock {
    private final ScheduledRun turns;
    private final Monitors monitors;

    Deadlock(ScheduledRun turns) {
        this.turns = turns;
        this.monitors = turns.monitors;
    }

    Contradiction error() {
        StringBuilder text = new StringBuilder("Deadlock: no thread can go on.");
        for (ScheduledThread scheduled : turns.scheduledThreads) {
            if (scheduled.state != State.DONE) {
                List<String> held = held(scheduled);
                String place = SwitchScope.place(scheduled.thread);
                text.append("\n    ")
                        .append(scheduled)
                        .append(held.isEmpty() ? "" : " holds " + String.join(", ", held) + " and")
                        .append(" awaits ")
                        .append(awaited(scheduled))
                        .append(place.isEmpty() ? "" : ", at " + place);
            }
        }
        return new Contradiction("deadlock", text.toString(), null);
    }

    private List<String> held(ScheduledThread scheduled) {
        List<String> names = new ArrayList<>();
        for (Monitors.Held held : monitors.all()) {
            if (held.owner == scheduled) {
                names.add(monitors.name(held.monitor));
            }
        }
        for (ScheduledThread other : turns.scheduledThreads) {
            if (other.state == State.PARKED && owner(other.subject) == scheduled) {
                names.add(monitors.name(other.subject));
            }
        }
        return names.stream().distinct().toList();
    }

    private String awaited(ScheduledThread scheduled) {
        Object subject = scheduled.subject;
        if (scheduled.state == State.JOINING) {
            return "the end of " + subject;
        } else if (scheduled.state == State.WAITING) {
            return "a notify on " + monitors.name(subject);
        } else if (subject == null) {
            return "an unpark";
        }
        Monitors.Held held = monitors.of(subject);
        ScheduledThread owner = scheduled.state == State.LOCKING && held != null ? held.owner : owner(subject);
        return monitors.name(subject)
                + (owner == null ? "" : ", held by " + owner + (owner.state == State.DONE ? ", which has ended" : ""));
    }

    private @Nullable ScheduledThread owner(@Nullable Object lock) {
        return lock instanceof AbstractOwnableSynchronizer owned ? turns.of(BootHooks.ownerOf(owned)) : null;
    }
}
