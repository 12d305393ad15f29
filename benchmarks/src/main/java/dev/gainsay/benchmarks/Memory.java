package dev.gainsay.benchmarks;

import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.List;

/** The heap that is in use during one long run. */
final class Memory {
    private static final int TRIES = 10_000_000;

    private Memory() {}

    static Table table() {
        Table table = new Table("After so many tries", "Live heap");
        Gen<List<String>> input = Gens.lists(Gens.strings(), 0, 3);
        int[] tries = {0};
        Gainsay.property(trial -> {
                    trial.classify(trial.draw(input).isEmpty(), "empty");
                    if (++tries[0] == 100_000 || tries[0] == 1_000_000 || tries[0] == TRIES) {
                        table.row("%,d | %.1f MB", tries[0], liveBytes() / 1e6);
                    }
                })
                .tries(TRIES)
                .run();
        return table;
    }

    private static long liveBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
