package dev.gainsay.agent.internal.sandbox;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Undoes what one input did to the static fields of one class loader, and to the objects that they hold. */
public final class StaticState {
    private static final class Slot {
        @Nullable
        Field field;

        @Nullable
        Object pristine;

        @Nullable
        Object snapshotOf;

        @Nullable
        ObjectGraphSnapshot snapshot;

        boolean written;
        boolean read;
        boolean ofLibrary;
        boolean kept;
    }

    private final ClassLoader loader;
    private final Predicate<String> examined;
    private final List<Slot> slots = new ArrayList<>();
    private final List<Slot> dirty = new ArrayList<>();

    /** {@code examined} tells by a class's binary name that it is not of an unchanged library. */
    public StaticState(ClassLoader loader, Predicate<String> examined) {
        this.examined = examined;
        this.loader = loader;
    }

    /** Notes a field that is read by reflection, where no probe sees it. */
    public void reading(Field field, @Nullable Object value) {
        if (value != null) {
            reading(value, Sandbox.fieldId(field.getDeclaringClass().getName(), field.getName()));
        }
    }

    void reading(Object value, int id) {
        Slot slot = slot(id);
        if (slot.read || slot.written) {
            return;
        }
        if (slot.snapshotOf != value) {
            slot.snapshotOf = value;
            slot.snapshot = ObjectGraphSnapshot.of(value, loader);
        }
        slot.read = true;
        // What cannot change stays marked as read, and costs nothing from now on.
        if (slot.snapshot != null) {
            dirty.add(slot);
        }
    }

    void writing(int id) {
        Slot slot = slot(id);
        if (slot.written) {
            return;
        }
        try {
            if (slot.field == null) {
                String name = Sandbox.field(id);
                int split = name.indexOf('#');
                slot.field = find(Class.forName(name.substring(0, split), false, loader), name.substring(split + 1));
                slot.field.setAccessible(true);
            }
            slot.pristine = slot.field.get(null);
            slot.written = true;
            dirty.add(slot);
        } catch (ReflectiveOperationException missing) {
            // The write that follows fails in the same way.
        }
    }

    /**
     * Makes what an input did to the libraries' fields the state that later inputs start from, if it is the first to be kept
     * that touched one of them. A library that loads a table on first use would otherwise load it for every input.
     * Says whether it was.
     */
    public boolean keepFirstUseOfLibraries() {
        boolean first = dirty.stream().anyMatch(slot -> slot.ofLibrary && !slot.kept);
        if (first) {
            dirty.stream().filter(slot -> slot.ofLibrary).forEach(slot -> {
                slot.kept = true;
                slot.snapshotOf = null;
                slot.written = false;
                slot.read = false;
            });
        }
        return first;
    }

    public void restore() {
        for (int i = dirty.size() - 1; i >= 0; i--) {
            Slot slot = dirty.get(i);
            try {
                if (slot.written && slot.field != null) {
                    slot.field.set(null, slot.pristine);
                }
                if (slot.read && slot.snapshot != null) {
                    slot.snapshot.restore();
                }
            } catch (IllegalAccessException | RuntimeException unrestorable) {
                // A difference that stems from it will not be confirmed, and the classes are then loaded anew.
                slot.snapshot = null;
            }
            slot.written = false;
            slot.read = false;
        }
        dirty.clear();
    }

    private Slot slot(int id) {
        while (slots.size() <= id) {
            Slot slot = new Slot();
            String name = Sandbox.field(slots.size());
            slot.ofLibrary = !examined.test(name.substring(0, name.indexOf('#')));
            slots.add(slot);
        }
        return slots.get(id);
    }

    private static Field find(Class<?> owner, String name) throws NoSuchFieldException {
        try {
            return owner.getDeclaredField(name);
        } catch (NoSuchFieldException e) {
            if (owner.getSuperclass() == null) {
                throw e;
            }
            return find(owner.getSuperclass(), name);
        }
    }
}
