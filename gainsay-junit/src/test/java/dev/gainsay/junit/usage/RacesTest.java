package dev.gainsay.junit.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gainsay.Trial;
import dev.gainsay.junit.Property;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RacesTest {
    static class Counter {
        private int count;

        void increment() {
            count++;
        }

        int get() {
            return count;
        }
    }

    static class Counting {
        @Property
        void countsBoth(Trial trial) {
            Counter counter = new Counter();
            trial.inParallel(counter::increment, counter::increment);
            assertEquals(2, counter.get());
        }
    }

    @Test
    void aStoredScheduleFailsOnTheFirstTry(@TempDir Path store) {
        String[] reports = new String[2];
        for (int run = 0; run < reports.length; run++) {
            reports[run] = Launched.run(Counting.class, "gainsay.store", store.toString())
                    .thrown("countsBoth")
                    .getMessage();
            assertThat(reports[run]).contains("Fails on this schedule:", "RacesTest.java:", "reads count");
        }
        assertThat(reports[1]).contains("After 1 try.");
    }
}
