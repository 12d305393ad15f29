package dev.gainsay.worker.internal.observe;

import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;

/** Notes for an {@link Observer} how a collection takes each attempt to change it. */
final class MutabilityObserver {
    private final Observer observer;
    private final Accessors accessors;
    private final Observer.Monitor monitor;

    MutabilityObserver(Observer observer, Accessors accessors, Observer.Monitor monitor) {
        this.observer = observer;
        this.accessors = accessors;
        this.monitor = monitor;
    }

    void lookAt(Object container, Part part, boolean empty) {
        Mutability.attempts(container, empty).forEach(attempt -> attempt(container, part, attempt));
    }

    private void attempt(Object container, Part part, Accessor attempt) {
        AccessPath route = attempt.from(part.route());
        Throwable refusal = null;
        monitor.begin();
        try {
            attempt.look().at(container);
        } catch (Throwable thrown) {
            refusal = thrown;
        }
        Observation abnormal = monitor.abnormal(route, refusal);
        Part inner = part.inner(
                container,
                route,
                monitor.metChange() && accessors.of(container.getClass()).named(),
                null);
        if (!inner.tainted()) {
            monitor.credit();
        }
        if (abnormal == null) {
            observer.add(inner, 0, Kind.NULL, 0, Form.OPAQUE);
        } else if (refusal instanceof UnsupportedOperationException) {
            observer.add(Observation.of(route, Kind.THROWN, UnsupportedOperationException.class.getName()), inner);
        }
    }
}
