package dev.gainsay.diff.internal.seed;

import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.worker.internal.protocol.RecordingSetup;
import dev.gainsay.worker.internal.protocol.Seed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Where a run gets its seeds. */
public interface SeedSource {
    /** A run's side of the exchange. */
    interface SeedSink {
        RecordingSetup setup();

        /** To start JVMs with. They are ended when the run is. */
        ChildJvms childJvms() throws IOException;

        /** A folder that the run deletes. */
        Path scratch();

        /** For how much longer seeds are wanted; not positive once there are enough. */
        long millisLeft();

        /** The same for the seeds of a test that was edited, which alone can call a method that was added. */
        default long millisLeftIfEdited() {
            return millisLeft();
        }

        /** Whether some seed so far reaches a change. */
        boolean isReached();

        void accept(List<Seed> seeds);
    }

    /** Differs if a search that these seeds helped says less about a run with those. */
    String identity();

    /** Hands over seeds as they come, until there are no more or none are wanted. */
    void supply(SeedSink sink) throws IOException;

    /** These seeds, and then those of another source. */
    default SeedSource then(SeedSource other) {
        SeedSource first = this;
        return new SeedSource() {
            @Override
            public String identity() {
                return first.identity() + other.identity();
            }

            @Override
            public void supply(SeedSink sink) throws IOException {
                first.supply(sink);
                other.supply(sink);
            }
        };
    }
}
