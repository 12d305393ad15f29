package com.example;

import java.util.List;
import java.util.function.IntBinaryOperator;

/** Finds a key in a sorted list, or returns -1. */
public final class BinarySearch {
    private BinarySearch() {}

    /** The bug: the sum overflows. */
    public static int naive(List<Integer> sorted, int key) {
        return search(sorted, key, (low, high) -> (low + high) / 2);
    }

    public static int corrected(List<Integer> sorted, int key) {
        return search(sorted, key, (low, high) -> (low + high) >>> 1);
    }

    private static int search(List<Integer> sorted, int key, IntBinaryOperator middleOf) {
        int low = 0;
        int high = sorted.size() - 1;
        while (low <= high) {
            int middle = middleOf.applyAsInt(low, high);
            int value = sorted.get(middle);
            if (value == key) {
                return middle;
            } else if (value < key) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }
}
