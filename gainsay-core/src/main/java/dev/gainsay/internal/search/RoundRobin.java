package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Chance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Hands out ranked items in turn, so that a few tries miss none, as random picks would. A third of the turns are kept
 * for the first few items, however many follow them.
 */
final class RoundRobin<T> {
    private static final int FAVOURED = 8;

    private final List<T> items;
    private final Chance chance;
    private final List<Integer> order = new ArrayList<>();
    private final int[] uses;
    private boolean favours;
    private int turn;
    private int position;
    private int last;

    /** Items of which none is more promising than another. */
    static <T> RoundRobin<T> unranked(List<T> items, Chance chance) {
        RoundRobin<T> rotation = new RoundRobin<>(items, chance);
        rotation.favours = false;
        return rotation;
    }

    RoundRobin(List<T> items, Chance chance) {
        favours = items.size() > 3 * FAVOURED;
        this.items = items;
        this.chance = chance;
        uses = new int[items.size()];
        for (int i = 0; i < items.size(); i++) {
            order.add(i);
        }
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    int size() {
        return items.size();
    }

    T next() {
        if (favours && ++turn % 3 == 0) {
            last = turn / 3 % FAVOURED;
        } else {
            if (position == order.size()) {
                position = 0;
                // Else two rotations of one length would always pair the same items.
                for (int i = order.size() - 1; i > 0; i--) {
                    Collections.swap(order, i, chance.below(i + 1));
                }
            }
            last = order.get(position++);
        }
        uses[last]++;
        return items.get(last);
    }

    /** How often the latest item had been handed out before. */
    int earlierUses() {
        return uses[last] - 1;
    }

    /** The item that is ranked so many places after the latest, round to the first. It takes no turn. */
    T following(int places) {
        return items.get((last + places) % size());
    }

    /** A random item, and likelier an early one. It takes no turn. */
    T any() {
        return items.get(chance.oneIn(2) ? chance.below(Math.min(FAVOURED, size())) : chance.early(size()));
    }
}
