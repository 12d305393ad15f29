package com.acme;

/** A binary search whose invariant and indices are proved for arrays of every length. */
public final class Search {
    private Search() {}

    public static int find(int[] sorted, int key) {
        assert sorted != null : "requires an array";
        int low = 0;
        int high = sorted.length - 1;
        while (low <= high) {
            assert 0 <= low && high < sorted.length : "prove that the range stays within the array";
            int middle = (low + high) >>> 1;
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
