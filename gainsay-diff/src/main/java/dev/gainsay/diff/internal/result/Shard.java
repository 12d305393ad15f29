package dev.gainsay.diff.internal.result;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.worker.internal.protocol.MethodName;

/** One of {@code count} shares of the methods, numbered from 1. */
public record Shard(int index, int count) {
    public static final int MOST = 10_000;

    public Shard {
        if (index < 1 || index > count || count > MOST) {
            throw new IllegalArgumentException(
                    "there is no shard " + index + "/" + count + ": count them from 1 to at most " + MOST);
        }
    }

    /** It depends on the name alone, so a method stays with its shard, and its corpus, from one change to the next. */
    public boolean owns(MethodName method) {
        return Math.floorMod(Chance.mix(method.toString().hashCode()), count) == index - 1;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
