package com.acme;

/** The sum overflows past a billion elements. No test can show that, and no proof goes through. */
public final class NaiveSearch {
    private NaiveSearch() {}

    public static int find(int[] sorted, int key) {
        assert sorted != null : "requires an array";
        int low = 0;
        int high = sorted.length - 1;
        while (low <= high) {
            int middle = (low + high) / 2;
            assert low <= middle && middle <= high;
            if (sorted[middle] < key) {
                low = middle + 1;
            } else if (sorted[middle] > key) {
                high = middle - 1;
            } else {
                return middle;
            }
        }
        return -1;
    }
}
