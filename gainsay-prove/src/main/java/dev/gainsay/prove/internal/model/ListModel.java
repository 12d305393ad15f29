package dev.gainsay.prove.internal.model;

import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;

/** What every new list can do. */
public abstract class ListModel {
    final Slots slots = new Slots();
    int size;

    /** Only walks can see this, so it is no part of the list's state. */
    transient int changes;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public Object iterator() {
        return new ListWalk(this, true);
    }

    public Object stream() {
        return new StreamModel(this);
    }

    public void forEach(Consumer<Object> action) {
        Objects.requireNonNull(action);
        for (Iterator<Object> walk = new ListWalk(this, false); walk.hasNext(); ) {
            action.accept(walk.next());
        }
    }

    public boolean contains(@Key Object wanted) {
        for (int i = 0; i < size; i++) {
            if (wanted == null ? slots.get(i) == null : wanted.equals(slots.get(i))) {
                return true;
            }
        }
        return false;
    }

    final void append(Object element) {
        slots.set(size++, element);
    }
}
