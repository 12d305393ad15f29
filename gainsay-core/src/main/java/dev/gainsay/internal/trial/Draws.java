package dev.gainsay.internal.trial;

import dev.gainsay.internal.derive.Plan;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where on the tape each of a try's own draws lies, so that its value can be made again. */
public final class Draws {
    private Plan<?>[] plans = new Plan<?>[8];
    private @Nullable Object[] names = new Object[8];
    private int[] bounds = new int[16];
    private int count;

    int count() {
        return count;
    }

    void clear() {
        count = 0;
    }

    /** Most tries draw what the last one did, and then no reference is stored. */
    @SuppressWarnings("ReferenceEquality")
    void add(Plan<?> plan, @Nullable Object name, int start, int end) {
        int index = count;
        if (index == plans.length) {
            resize(2 * index);
        }
        if (plans[index] != plan || names[index] != name) {
            plans[index] = plan;
            names[index] = name;
        }
        bounds[2 * index] = start;
        bounds[2 * index + 1] = end;
        count = index + 1;
    }

    Draws copy() {
        Draws copy = new Draws();
        copy.plans = plans;
        copy.names = names;
        copy.bounds = bounds;
        copy.count = count;
        copy.resize(copy.count);
        return copy;
    }

    private void resize(int length) {
        plans = Arrays.copyOf(plans, length);
        names = Arrays.copyOf(names, length);
        bounds = Arrays.copyOf(bounds, 2 * length);
    }

    Plan<?> plan(int index) {
        return plans[index];
    }

    @Nullable
    String name(int index) {
        return Objects.toString(names[index], null);
    }

    int start(int index) {
        return bounds[2 * index];
    }

    int end(int index) {
        return bounds[2 * index + 1];
    }
}
