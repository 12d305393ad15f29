package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.tape.Chance;
import java.util.List;

/** The lengths and counts at which some code may start to act otherwise: a limit of 100 asks for 99, 100 and 101. */
record Sizes(List<Integer> limits) {
    static final int MOST = 70_000;
    static final Sizes UNKNOWN = new Sizes(List.of());

    /** Up to here, ordinary draws are long enough. */
    private static final int LEAST = 8;

    /** A size above this is tried the less often the larger it is, so that each costs about the same. */
    private static final int CHEAP = 256;

    /** Those of buffers that the code may use without naming them. */
    private static final List<Integer> COMMON = List.of(128, 256, 1024, 4096, 8192);

    /** The code's constants come with the most promising first. */
    static Sizes among(List<Object> constants) {
        return new Sizes(constants.stream()
                .filter(constant -> constant instanceof Integer || constant instanceof Long)
                .mapToLong(constant -> ((Number) constant).longValue())
                .filter(size -> size >= LEAST && size < MOST)
                .mapToObj(size -> (int) size)
                .toList());
    }

    /** A size at the edge of a limit, one time in {@code odds} at most, and otherwise zero. */
    int plan(Chance chance, int odds) {
        if (!chance.oneIn(odds)) {
            return 0;
        }
        boolean common = limits.isEmpty() || chance.oneIn(16);
        if (limits.isEmpty() && !chance.oneIn(8)) {
            return 0;
        }
        int limit = common ? chance.among(COMMON) : limits.get(chance.early(limits.size()));
        return chance.below(limit) < CHEAP ? limit + chance.below(3) - 1 : 0;
    }
}
