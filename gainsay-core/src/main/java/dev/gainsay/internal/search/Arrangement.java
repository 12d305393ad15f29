package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A pattern for the elements of a sequence. Each keeps their number, so the sequence stays within its bounds. */
enum Arrangement {
    RISING,
    MIRRORED,
    FALLING,
    STEPPING_UP,
    REPEATED,
    NESTED,
    STEPPING_DOWN,
    NEARLY_SORTED;

    /** Only the numbers among so many choices of an element move in step. */
    private static final int MAX_STEPPED = 64;

    private static final List<String> BRACKETS = List.of("()", "[]", "{}", "<>");

    /** Changes two or more elements, each of which is its choices, in place. */
    void apply(List<Choices> elements, Chance chance) {
        int size = elements.size();
        int key = key(elements.get(0), chance);
        Comparator<Choices> rising = (a, b) -> compare(a, b, key);
        switch (this) {
            case RISING -> elements.sort(rising);
            case FALLING -> elements.sort(rising.reversed());
            case MIRRORED -> mirror(elements);
            case STEPPING_UP -> step(elements, key, chance.oneIn(3) ? 2 + chance.below(9) : 1, chance);
            case STEPPING_DOWN -> step(elements, key, chance.oneIn(3) ? -2 - chance.below(9) : -1, chance);
            case REPEATED -> {
                int period = 1 + chance.below(Math.min(4, size / 2));
                for (int i = period; i < size; i++) {
                    elements.set(i, elements.get(i - period));
                }
            }
            case NESTED -> {
                if (elements.get(0).size() == 2 && elements.get(0).kind(1) == Kind.CODE_POINT) {
                    bracket(elements, chance);
                } else {
                    elements.sort(rising);
                    mirror(elements);
                }
            }
            case NEARLY_SORTED -> {
                elements.sort(rising);
                Collections.rotate(elements.subList(chance.oneIn(2) ? 0 : chance.below(size - 1), size), 1);
            }
        }
    }

    /** The choice by which elements are ordered: mostly their first value, and sometimes a later field. */
    private static int key(Choices element, Chance chance) {
        int from = chance.oneIn(3) ? chance.below(element.size()) : 0;
        for (int i = from; i < element.size(); i++) {
            if (element.kind(i) != Kind.BOOLEAN && element.min(i) != element.max(i)) {
                return i;
            }
        }
        return Math.min(1, element.size() - 1);
    }

    /** By the choices from the key on, which is the natural order of numbers, texts and dates. */
    private static int compare(Choices a, Choices b, int key) {
        for (int i = key; i < Math.min(a.size(), b.size()); i++) {
            int order = Long.compare(a.ordered(i), b.ordered(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(a.size(), b.size());
    }

    private static void mirror(List<Choices> elements) {
        for (int i = 0; i < elements.size() / 2; i++) {
            elements.set(elements.size() - 1 - i, elements.get(i));
        }
    }

    /** Copies of the first element, whose key moves by equal steps, and often all its other numbers too. */
    private static void step(List<Choices> elements, int key, long step, Chance chance) {
        Choices first = elements.get(0);
        Collections.fill(elements, first);
        boolean all = first.kind(key) == Kind.CODE_POINT || chance.oneIn(4);
        for (int i = 0; i < Math.min(first.size(), MAX_STEPPED); i++) {
            boolean isNumber = first.kind(i) == Kind.INTEGER || first.kind(i) == Kind.FLOAT;
            if (i != key && all && isNumber) {
                move(elements, i, step);
            }
        }
        move(elements, key, step);
    }

    /** The choice starts where all its steps fit, if they can. */
    private static void move(List<Choices> elements, int key, long step) {
        Choices first = elements.get(0);
        long start = first.value(key);
        long reach = step * (elements.size() - 1);
        if (first.kind(key) != Kind.FLOAT) {
            start = step > 0
                    ? Math.max(first.min(key), Math.min(start, first.max(key) - reach))
                    : Math.min(first.max(key), Math.max(start, first.min(key) - reach));
        }
        for (int i = 0; i < elements.size(); i++) {
            long value = first.kind(key) == Kind.FLOAT
                    ? Double.doubleToLongBits(Double.longBitsToDouble(start) + (double) (i * step))
                    : start + i * step;
            elements.set(i, elements.get(i).with(key, value));
        }
    }

    private static void bracket(List<Choices> text, Chance chance) {
        String pair = chance.among(BRACKETS);
        boolean mixed = chance.oneIn(4);
        for (int i = 0, depth = text.size() / 2 - chance.below(2); i < depth; i++) {
            pair = mixed ? chance.among(BRACKETS) : pair;
            text.set(i, text.get(0).with(1, pair.charAt(0)));
            text.set(text.size() - 1 - i, text.get(0).with(1, pair.charAt(1)));
        }
    }
}
