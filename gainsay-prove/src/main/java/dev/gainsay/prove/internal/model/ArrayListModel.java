package dev.gainsay.prove.internal.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Predicate;

/** {@code ArrayList}. */
public final class ArrayListModel extends ListModel {
    public ArrayListModel() {}

    public ArrayListModel(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException();
        }
    }

    public ArrayListModel(Collection<?> elements) {
        copy(Objects.requireNonNull(elements));
    }

    private void copy(Object elements) {
        if (elements instanceof ListModel list) {
            slots.copy(list.slots);
            size = list.size;
        } else {
            Object given = Primitives.given(elements);
            slots.fill(given);
            size = Primitives.size(Primitives.moment(), given);
        }
    }

    public Object get(int index) {
        if (index < 0 || index >= size) {
            throw new IndexOutOfBoundsException();
        }
        return slots.get(index);
    }

    public Object set(int index, Object element) {
        Object before = get(index);
        slots.set(index, element);
        return before;
    }

    public boolean add(Object element) {
        changes++;
        append(element);
        return true;
    }

    public boolean addAll(Collection<?> elements) {
        ArrayListModel added = new ArrayListModel(elements);
        changes++;
        if (size == 0) {
            copy(added);
        } else {
            for (int i = 0; i < added.size; i++) {
                append(added.slots.get(i));
            }
        }
        return added.size != 0;
    }

    /** Every element is tested before any is removed, so a test that throws leaves the list as it was. */
    public boolean removeIf(Predicate<Object> unwanted) {
        Objects.requireNonNull(unwanted);
        ArrayListModel kept = new ArrayListModel();
        for (Iterator<Object> walk = new ListWalk(this, false); walk.hasNext(); ) {
            Object element = walk.next();
            if (!unwanted.test(element)) {
                kept.append(element);
            }
        }
        if (kept.size == size) {
            return false;
        }
        changes++;
        copy(kept);
        return true;
    }

    public void sort(Comparator<Object> order) {
        Comparator<Object> comparator = order == null ? ComparatorModel.comparing(element -> element) : order;
        slots.share();
        int before = changes;
        int sort = SortSteps.start(size);
        try {
            while (SortSteps.asks(sort)) {
                int answer = comparator.compare(slots.get(SortSteps.left(sort)), slots.get(SortSteps.right(sort)));
                sort = SortSteps.answer(sort, Integer.compare(answer, 0));
            }
        } finally {
            Primitives.require(changes == before, "changes a list while sorting it");
            slots.arrange(sort);
        }
        if (SortSteps.refuses(sort)) {
            throw new IllegalArgumentException();
        }
        changes++;
    }
}
