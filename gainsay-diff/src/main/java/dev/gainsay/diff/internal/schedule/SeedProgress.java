package dev.gainsay.diff.internal.schedule;

import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.Seed;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One method's seeds, and how the search that starts from them is going. It takes turns with the method's own. */
final class SeedProgress {
    private static final int MOST_REACHING = 1000;

    /** Of those that reach no change, and of those that are calls of other methods. */
    private static final int MOST_OTHERS = 40;

    /** After so many tries of which none could be made, the seeds are given up until more come. */
    private static final long FUTILE_TRIES = 2000;

    /** It only grows, since a tape names its seed by its place. */
    final List<Seed> seeds = new ArrayList<>();

    final Set<String> tapes = new LinkedHashSet<>();

    private int reaching;
    private int idle;
    private int borrowed;
    private int tried;
    private long inputs;
    private long spentMillis;
    private boolean futile;

    /** {@code direct} says that the seed is a call of this very method. */
    void offer(Seed seed, boolean direct) {
        boolean hasRoom;
        if (!direct) {
            hasRoom = reaching + borrowed++ < MOST_OTHERS;
        } else {
            hasRoom = seed.reaches() ? reaching++ < MOST_REACHING : idle++ < MOST_OTHERS;
        }
        if (hasRoom) {
            seeds.add(seed);
            futile = false;
        }
    }

    /** Whether some test gets to a change through this method. */
    boolean isCalled() {
        return reaching > 0 && !futile;
    }

    boolean isAlive() {
        return !seeds.isEmpty() && !futile;
    }

    boolean hasUntried() {
        return isAlive() && tried < seeds.size();
    }

    /** Whether the next turn is the seeds'. They get two thirds of the method's time if they reach a change, else a third. */
    boolean isDue(long millisOfMethod) {
        return hasUntried() || (isAlive() && 3 * spentMillis < (isCalled() ? 2 : 1) * millisOfMethod);
    }

    /** Those that a worker with so many of them lacks. */
    List<Seed> handOver(int known) {
        tried = seeds.size();
        return List.copyOf(seeds.subList(known, seeds.size()));
    }

    void record(AssignmentResult progress, long millis) {
        spentMillis += Math.max(1, millis);
        inputs += progress.inputs();
        tapes.addAll(progress.tapes());
        futile |= progress.hopeless() || (inputs == 0 && progress.staleness() > FUTILE_TRIES);
    }

    void giveUp() {
        futile = true;
    }
}
