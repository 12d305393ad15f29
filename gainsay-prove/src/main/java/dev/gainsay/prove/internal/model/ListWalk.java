package dev.gainsay.prove.internal.model;

import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Goes through a {@link ListModel}. Only its iterator is modelled beyond a change to the list. */
public final class ListWalk implements Iterator<Object> {
    private final ListModel list;
    private final boolean iterator;
    private final int changes;
    private int index;

    ListWalk(ListModel list, boolean iterator) {
        this.list = list;
        this.iterator = iterator;
        changes = list.changes;
    }

    @Override
    public boolean hasNext() {
        Primitives.require(iterator || changes == list.changes, "changes a list while going through it");
        return index != list.size;
    }

    @Override
    public Object next() {
        if (changes != list.changes) {
            throw new ConcurrentModificationException();
        } else if (index >= list.size) {
            throw new NoSuchElementException();
        }
        return list.slots.get(index++);
    }
}
