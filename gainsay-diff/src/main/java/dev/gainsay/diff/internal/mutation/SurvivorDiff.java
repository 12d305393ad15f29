package dev.gainsay.diff.internal.mutation;

import dev.gainsay.agent.internal.mutant.ClassMutations;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.diff.internal.EquivalenceGoal;
import dev.gainsay.diff.internal.Listener;
import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.Pipeline;
import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.seed.SeedSource;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.internal.store.Disk;
import dev.gainsay.prove.internal.MethodReference;
import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.ProofResult.Proved;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.Listing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one mutant at a time with the real code. It keeps its JVMs and its solver from one to the next. */
final class SurvivorDiff implements AutoCloseable {
    private static final Duration FOR_A_PROOF = Duration.ofMillis(700);

    /**
     * What a mutant does.
     *
     * @param reason what its proof assumes, or why there is neither that nor an example
     * @param mayYield whether a longer search might find out
     */
    record Answer(@Nullable ReplayedExample example, boolean proved, String reason, boolean mayYield) {
        static Answer open(String reason) {
            return new Answer(null, false, reason, true);
        }

        static Answer shown(ReplayedExample example) {
            return new Answer(example.causedBy(null), false, "", false);
        }

        static Answer proved(Stream<String> assumptions) {
            String all = assumptions.distinct().collect(Collectors.joining("; "));
            return new Answer(null, true, all.isEmpty() ? "" : "assuming that " + all, false);
        }
    }

    private final Options options;
    private final Listener listener;
    private final Path scratch;
    private final Prover prover;
    private @Nullable SideBuild lastBuild;
    private @Nullable ChildJvms jvms;
    private volatile @Nullable Pipeline running;

    SurvivorDiff(Options options, Listener listener, Path scratch) {
        this.options = options;
        this.listener = listener;
        this.scratch = scratch;
        prover = new Prover(listener::warn);
    }

    void interrupt() {
        Stream.ofNullable(running).forEach(Pipeline::interrupt);
    }

    /** The cheapest first: examples that are at hand, a proof about the mutated method alone, and then a whole diff. */
    Answer examine(Mutant mutant, List<ReplayedExample> atHand, SeedSource seeds, Duration budget)
            throws IOException, InterruptedException {
        SideBuild real = mutant.origin.build();
        Path folder = scratch.resolve("mutant");
        try {
            SideBuild mutated = side(mutant, folder.resolve("classes"));
            Optional<Answer> quick = replay(atHand, real, mutated).or(() -> prove(mutant, mutated));
            return quick.isPresent() ? quick.get() : diff(mutant, mutated, seeds, budget, folder);
        } finally {
            Disk.delete(folder);
        }
    }

    /** Those of another module could not read this one's classes. */
    private ChildJvms jvmsFor(SideBuild build) throws IOException {
        if (jvms == null || !build.equals(lastBuild)) {
            Stream.ofNullable(jvms).forEach(ChildJvms::close);
            jvms = new ChildJvms(Files.createTempDirectory(scratch, "jvms"));
            lastBuild = build;
        }
        return jvms;
    }

    /** The real side, behind a folder that holds the one mutated class. */
    private static SideBuild side(Mutant mutant, Path classes) throws IOException {
        SideBuild real = mutant.origin.build();
        String name = mutant.origin.type() + ".class";
        try (ClassPath files = new ClassPath(real.subject())) {
            Files.createDirectories(classes.resolve(name).getParent());
            Files.write(
                    classes.resolve(name),
                    ClassMutations.apply(Objects.requireNonNull(files.read(name)), mutant.fault.order()));
        }
        return new SideBuild(
                "the mutant",
                Stream.concat(Stream.of(classes), real.subject().stream()).toList(),
                Stream.concat(Stream.of(classes), real.classPath().stream()).toList(),
                real.environment());
    }

    private Optional<Answer> replay(List<ReplayedExample> examples, SideBuild real, SideBuild mutated)
            throws IOException {
        if (examples.isEmpty()) {
            return Optional.empty();
        }
        try (ChildJvms childJvms = jvmsFor(real).lend();
                Confirmer confirmer = new Confirmer(
                        childJvms,
                        List.of(real.classPath(), mutated.classPath()),
                        List.of(real.environment(), real.environment()))) {
            for (ReplayedExample example : examples) {
                boolean completes = Stream.of(example.old(), example.next())
                        .anyMatch(ending -> ending.detail().equals("normally"));
                Listing listing =
                        new Listing(example.code(), example.code(), example.brief(), completes, example.usesNull());
                ReplayedExample shown = confirmer.confirm(listing, example.inPackage(), false);
                if (shown != null && canBePinned(shown)) {
                    return Optional.of(Answer.shown(shown));
                }
            }
        }
        return Optional.empty();
    }

    /** What a static initialiser does lies in other methods. */
    private Optional<Answer> prove(Mutant mutant, SideBuild mutated) {
        Mutant.Origin origin = mutant.origin;
        if (origin.name().equals("<clinit>")) {
            return Optional.empty();
        }
        try (ClassPath before = new ClassPath(origin.build().classPath());
                ClassPath after = new ClassPath(mutated.classPath())) {
            prover.warmUp();
            ProofResult result = EquivalenceGoal.prove(
                    prover,
                    new MethodReference(before, origin.type(), origin.name(), origin.descriptor()),
                    new MethodReference(after, origin.type(), origin.name(), origin.descriptor()),
                    options.strict(),
                    FOR_A_PROOF);
            return result instanceof Proved proved
                    ? Optional.of(Answer.proved(proved.conditions().stream()))
                    : Optional.empty();
        }
    }

    private Answer diff(Mutant mutant, SideBuild mutated, SeedSource seeds, Duration budget, Path folder)
            throws IOException, InterruptedException {
        Options own = new Options(
                Filter.ALL,
                budget,
                options.seed() + budget.toMillis(),
                1,
                options.fixtures(),
                options.strict(),
                Set.of(),
                null,
                options.inputsPerMethod(),
                options.roles());
        Pipeline pipeline = Pipeline.diff(mutant.origin.build(), mutated, own, false, new UntilAnExample())
                .learningFrom(seeds)
                .borrowingFrom(jvmsFor(mutant.origin.build()));
        running = pipeline;
        Report report = pipeline.run(Files.createDirectories(folder.resolve("diff")));
        return report.methods().stream()
                .flatMap(method -> method.examples().stream())
                .min(Comparator.comparing((ReplayedExample example) -> !canBePinned(example))
                        .thenComparing(ReplayedExample.BY_INTEREST))
                .map(Answer::shown)
                .orElseGet(() -> withoutExample(mutant, report));
    }

    /** Whether a test that expects the real code's ending would fail with the mutant's. */
    private static boolean canBePinned(ReplayedExample example) {
        Ending real = example.old();
        Ending mutant = example.next();
        return real.kind() == Ending.Kind.THROWS
                || (real.kind() == Ending.Kind.RETURNS
                        && (mutant.kind() != real.kind() || !mutant.plain().equals(real.plain())));
    }

    private static Answer withoutExample(Mutant mutant, Report report) {
        if (report.isAllProved()) {
            return Answer.proved(report.methods().stream().flatMap(method -> method.proof().assumptions().stream()));
        } else if (report.methods().isEmpty()) {
            return new Answer(null, false, "no method that a caller can call was seen to lead to it", false);
        }
        long inputs = report.methods().stream()
                .mapToLong(method -> method.effort().inputs())
                .sum();
        String note = report.methods().stream()
                .sorted(Comparator.comparing(method -> !method.method().equals(mutant.fault.method())))
                .flatMap(method -> inputs == 0 ? Stream.ofNullable(method.reason()) : method.notes().stream())
                .findFirst()
                .map(text -> " (" + text + ")")
                .orElse("");
        String what = report.completeness().isComplete() ? "showed a difference" : "reached it";
        return Answer.open(String.format(Locale.ROOT, "none of %,d inputs %s%s", inputs, what, note));
    }

    /** One example is enough, unless it is of a null or a call that is refused anyway. */
    private final class UntilAnExample implements Listener {
        @Override
        public void say(String line) {}

        @Override
        public void warn(String line) {
            listener.warn(line);
        }

        @Override
        public boolean isEnough(ReplayedExample example) {
            return example.rank() <= 1 && canBePinned(example);
        }

        @Override
        public void update(double done, String status) {}
    }

    @Override
    public void close() {
        prover.close();
        Stream.ofNullable(jvms).forEach(ChildJvms::close);
    }
}
