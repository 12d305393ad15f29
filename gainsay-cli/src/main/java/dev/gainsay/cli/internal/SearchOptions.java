package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.PipelineSeries;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.diff.internal.seed.SeedSource;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.SidePair;
import dev.gainsay.project.internal.Sides;
import dev.gainsay.project.internal.build.BuildOptions;
import dev.gainsay.worker.internal.protocol.CallRoles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that explores methods. */
final class SearchOptions {
    private static final int MOST_JOBS = 256;

    @Option(
            names = "--only",
            paramLabel = "PATTERN",
            description = "com.acme.Money, com.acme.Money#add or com.acme.*. Repeatable.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "PATTERN", description = "Leave these out. Repeatable.")
    private List<String> skip = new ArrayList<>();

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description = "For all searching, shrinking and proving (default: 60s).")
    private Duration budget = Duration.ofSeconds(60);

    @Option(names = "--seed", paramLabel = "N", description = "Default: a random one, which the report names.")
    private @Nullable Long seed;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "Worker JVMs, of up to 512 MB each (default: one per core, up to 4).")
    private int jobs = Math.min(4, Runtime.getRuntime().availableProcessors());

    @Option(
            names = "--fixtures",
            paramLabel = "CLASS",
            description = "A class of your static factories, which may be test code. Repeatable.")
    private List<String> fixtures = new ArrayList<>();

    @Option(names = "--strict", description = "Count exception messages, printed text and hash codes as behaviour.")
    private boolean strict;

    @Option(
            names = "--command",
            paramLabel = "PATTERN",
            description = "Calls on this collaborator's method are behaviour, whatever its name. Repeatable.")
    private List<String> commands = new ArrayList<>();

    @Option(
            names = "--question",
            paramLabel = "PATTERN",
            description = "This collaborator's method is called only for its result. Repeatable.")
    private List<String> questions = new ArrayList<>();

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Take one of N stable shares of the methods, such as 3/16. See merge.")
    private @Nullable String shard;

    @Mixin
    final TestOptions tests = new TestOptions();

    @Mixin
    final KeepOptions keep = new KeepOptions();

    @Mixin
    final SideOptions sides = new SideOptions();

    /** Null if no tests are to run. */
    @Nullable
    SeedSource seeds(Sides both, PipelineSeries.ProjectPart part, Path here, Consumer<String> progress) {
        return tests.seeds(both, part, sides.classPath(here), here, progress);
    }

    BuildOptions building(Path here) {
        tests.check(here);
        return sides.building(here, !fixtures.isEmpty(), keep.recalls()).tryingTests(tests.areWanted());
    }

    /** {@code given} is what the user called the new side. */
    PipelineSeries.ProjectPart part(
            SidePair pair, List<Environment> environments, boolean isDue, @Nullable String given, Path here) {
        return new PipelineSeries.ProjectPart(
                sides.running(pair.old(), pair, environments.get(0), here),
                sides.running(pair.next(), pair, environments.get(environments.size() - 1), here),
                keep.keeping(here, pair.next(), given, seed != null),
                isDue);
    }

    Filter filter() {
        return new Filter(only, skip, shard == null ? null : shard(shard));
    }

    private static Shard shard(String text) {
        try {
            int slash = text.indexOf('/');
            return new Shard(
                    Integer.parseInt(text.substring(0, Math.max(0, slash)).strip()),
                    Integer.parseInt(text.substring(slash + 1).strip()));
        } catch (IllegalArgumentException e) {
            throw new BadInput(
                    "--shard " + text + " is no share: write 3/16 for the third of 16, with at most " + Shard.MOST
                            + " in all.",
                    e);
        }
    }

    Options options(Set<String> accepted) {
        if (jobs < 1 || jobs > MOST_JOBS) {
            throw new BadInput("--jobs is " + jobs + ": give a number from 1 to " + MOST_JOBS + ".");
        }
        return new Options(
                        filter(),
                        budget,
                        seed != null ? seed : ThreadLocalRandom.current().nextInt(1, 1_000_000),
                        jobs,
                        List.copyOf(fixtures),
                        strict,
                        accepted)
                .with(roles());
    }

    private CallRoles roles() {
        try {
            return new CallRoles(commands, questions);
        } catch (IllegalArgumentException e) {
            throw new BadInput(String.valueOf(e.getMessage()), e);
        }
    }
}
