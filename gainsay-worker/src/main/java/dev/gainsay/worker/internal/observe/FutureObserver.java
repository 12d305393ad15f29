package dev.gainsay.worker.internal.observe;

import dev.gainsay.worker.internal.observe.Observation.Kind;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;

/** Waits for a future, and looks at its outcome for an {@link Observer}. */
final class FutureObserver {
    private static final Accessor OUTCOME_OF_STAGE = Accessor.template(
            CompletionStage.class,
            "%s.toCompletableFuture().get()",
            Object.class,
            stage -> stage.toCompletableFuture().get());
    private static final Accessor OUTCOME_OF_FUTURE = Accessor.of(Future.class, "get");

    private final Observer observer;
    private final Observer.Monitor monitor;

    FutureObserver(Observer observer, Observer.Monitor monitor) {
        this.observer = observer;
        this.monitor = monitor;
    }

    static boolean isFuture(Object value) {
        return value instanceof Future || value instanceof CompletionStage;
    }

    void lookAtOutcome(Object value, Part part, boolean named) {
        Accessor outcome = value instanceof CompletionStage ? OUTCOME_OF_STAGE : OUTCOME_OF_FUTURE;
        boolean done;
        monitor.begin();
        try {
            done = monitor.await(
                    value instanceof CompletionStage<?> stage ? stage.toCompletableFuture() : (Future<?>) value);
        } catch (Throwable unusable) {
            monitor.abnormal(part.route(), null);
            return;
        }
        if (!part.tainted()) {
            monitor.credit();
        }
        if (done) {
            observer.look(value, part, outcome, named);
        } else {
            AccessPath route = outcome.from(part.route());
            observer.add(Observation.of(route, Kind.UNFINISHED, ""), part);
            observer.cut();
        }
    }
}
