package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.jvm.Channel;
import dev.gainsay.diff.internal.jvm.Guests.Guest;
import dev.gainsay.diff.internal.work.Assignment;
import dev.gainsay.diff.internal.work.Candidate;
import dev.gainsay.diff.internal.work.Progress;
import dev.gainsay.diff.internal.work.Setup;
import dev.gainsay.diff.internal.work.Worker;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps one worker busy, and starts another when it dies or a faster one is due. That starts from the inputs kept so far. */
public final class Foreman implements Runnable {
    /** Starts a worker's JVM. */
    @FunctionalInterface
    public interface Hiring {
        Guest start(List<String> options) throws IOException;
    }

    private final int number;
    private final Hiring hiring;
    private final Setup setup;
    private final Agenda agenda;
    private final Replays replays;
    private final Consumer<Throwable> fault;

    public Foreman(int number, Hiring hiring, Setup setup, Agenda agenda, Replays replays, Consumer<Throwable> fault) {
        this.number = number;
        this.hiring = hiring;
        this.setup = setup;
        this.agenda = agenda;
        this.replays = replays;
        this.fault = fault;
    }

    @Override
    public void run() {
        for (int restarts = 0; !agenda.isOver(); restarts++) {
            boolean optimises = agenda.isLongHaul();
            try (Guest worker = hiring.start(optimises ? Worker.OPTIMISING : Worker.OPTIONS)) {
                worker.channel().send(setup);
                worker.channel().receive(Boolean.class);
                supervise(worker.channel(), new Agenda.Briefing(number, restarts), optimises);
            } catch (IOException | RuntimeException failedToStart) {
                fault.accept(failedToStart);
                return;
            } catch (InterruptedException over) {
                return;
            }
        }
    }

    private void supervise(Channel worker, Agenda.Briefing briefing, boolean optimises) throws InterruptedException {
        for (Assignment assignment = agenda.next(briefing); assignment != null; assignment = agenda.next(briefing)) {
            long start = System.nanoTime();
            Progress progress = carryOut(worker, assignment);
            // A worker's first assignments load classes, which says nothing of the method.
            long millis = Math.min(
                    TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
                    progress != null && assignment.constants().isEmpty() ? Long.MAX_VALUE : 4 * assignment.millis());
            agenda.finished(assignment.target(), progress, millis);
            if (progress == null || (!optimises && agenda.isLongHaul())) {
                return;
            }
        }
    }

    private @Nullable Progress carryOut(Channel worker, Assignment assignment) {
        try {
            worker.send(assignment);
            Serializable message = worker.receive(Serializable.class);
            while (message instanceof Candidate candidate) {
                replays.submit(assignment.target(), candidate);
                message = worker.receive(Serializable.class);
            }
            return (Progress) message;
        } catch (IOException died) {
            return null;
        }
    }
}
