package com.example;

import java.util.List;

/** Two ways to tell whether a list holds a value twice. */
public final class Duplicates {
    private Duplicates() {}

    /** Slow, and plainly right. */
    public static boolean byEveryPair(List<Integer> list) {
        for (int i = 0; i < list.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (list.get(i).equals(list.get(j))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The bug: this is right only for a sorted list. */
    public static boolean byNeighbours(List<Integer> list) {
        for (int i = 1; i < list.size(); i++) {
            if (list.get(i).equals(list.get(i - 1))) {
                return true;
            }
        }
        return false;
    }
}
