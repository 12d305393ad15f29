package dev.gainsay.prove.internal.model;

import java.util.Iterator;
import java.util.NoSuchElementException;

/** Goes through a given collection. Every way to do so gives the same elements, until the collection is changed. */
public final class Walk implements Iterator<Object> {
    static final int ITERATOR = 0;
    static final int FOR_EACH = 2;
    static final int MAP_FOR_EACH = 4;
    static final int STREAM = 6;
    static final int STREAM_THAT_MAY_STOP = 8;

    private final Object collection;
    private int way;
    private final int edits;
    private int moment = Primitives.moment();
    private int index;

    private Walk(Object collection, int way) {
        this.collection = collection;
        this.way = way;
        edits = Primitives.edits(collection);
    }

    /** Goes through any collection. */
    static Iterator<Object> of(Object collection, int way) {
        return collection instanceof ListModel list
                ? new ListWalk(list, way == ITERATOR)
                : new Walk(Primitives.given(collection), way);
    }

    Walk by(int another) {
        way = another;
        return this;
    }

    @Override
    public boolean hasNext() {
        step(way);
        return index < Primitives.size(moment, collection);
    }

    @Override
    public Object next() {
        step(way + 1);
        if (index >= Primitives.size(moment, collection)) {
            throw new NoSuchElementException();
        }
        return Primitives.element(moment, collection, index++);
    }

    private void step(int step) {
        if (edits != Primitives.edits(collection)) {
            moment = Primitives.disturb(moment, Primitives.then(step, index), collection);
        }
    }
}
