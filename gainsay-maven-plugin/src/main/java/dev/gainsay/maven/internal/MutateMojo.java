package dev.gainsay.maven.internal;

import java.io.File;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows which faults the tests would miss, in every module, and fails if there is one. */
@Mojo(name = "mutate", aggregator = true, threadSafe = true, defaultPhase = LifecyclePhase.VERIFY)
public final class MutateMojo extends CommandMojo {
    /** Only the lines that have changed since this revision are mutated. By default all are. */
    @Parameter(property = "gainsay.old")
    private @Nullable String old;

    @Override
    List<String> command(File folder) {
        return old == null ? List.of("mutate") : List.of("mutate", old);
    }
}
