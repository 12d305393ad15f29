package dev.gainsay.report.internal.coverage;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.stream.Stream;

/** How many blocks have each rank. */
public record Totals(Map<Rank, Integer> blocks) {
    public int of(Rank rank) {
        return blocks.getOrDefault(rank, 0);
    }

    /** The percentage of the blocks that are not dead which have a rank or a better one. */
    public double share(Rank least) {
        int live = atLeast(Rank.UNREACHED);
        return live == 0 ? 100 : 100.0 * atLeast(least) / live;
    }

    private int atLeast(Rank least) {
        return EnumSet.range(least, Rank.PROVED).stream().mapToInt(this::of).sum();
    }

    static Totals sum(Stream<Totals> all) {
        Map<Rank, Integer> sum = new EnumMap<>(Rank.class);
        all.forEach(each -> each.blocks.forEach((rank, count) -> sum.merge(rank, count, Integer::sum)));
        return new Totals(sum);
    }
}
