package dev.gainsay.diff.internal.mutation;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.diff.internal.Listener;
import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.diff.internal.store.MutantStore;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.internal.store.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of {@code mutate}: list, recall, kill, explain the rest, and keep. */
public final class MutationRun {
    private final MutationScope scope;
    private final Options options;
    private final Listener listener;
    private final KillingPhase killing;
    private final SurvivorPhase survivors;
    private volatile boolean interrupted;

    /** With {@code budgetGrows}, many survivors get more than the options' budget, so that each has its turn. */
    public MutationRun(MutationScope scope, Options options, boolean budgetGrows, Listener listener) {
        this.scope = scope;
        this.options = options;
        this.listener = listener;
        SurvivorSeeds seeds = new SurvivorSeeds();
        killing = new KillingPhase(scope, options, seeds, listener);
        survivors = new SurvivorPhase(options, budgetGrows, seeds, listener);
    }

    /** Makes {@link #run} return soon, with what it has. Any thread may call it. */
    public void interrupt() {
        interrupted = true;
        survivors.interrupt();
        killing.interrupt();
    }

    /** The caller deletes the scratch folder. */
    public MutationReport run(Path scratch) throws IOException, InterruptedException {
        List<Mutant> mutants = MutantLister.list(scope.modules(), options.filter());
        Map<String, List<Mutant>> byFile =
                mutants.stream().collect(Collectors.groupingBy(mutant -> mutant.fault.file()));
        StorageOptions storage = options.keeping();
        MutantStore store = storage == null ? null : new MutantStore(storage.data(), listener::warn);
        String state = state(storage != null && storage.seeded());
        if (storage != null && store != null && storage.recalls()) {
            byFile.forEach((file, those) -> recall(store.read(file), those, state));
            killing.leftOut().putAll(mutants.stream().anyMatch(Mutant::isOpen) ? Map.of() : store.leftOut(state));
        }
        killing.run(mutants, mutants.size(), scratch);
        survivors.run(
                mutants.stream()
                        .filter(mutant -> mutant.isOpen() && mutant.tried)
                        .toList(),
                scratch);
        if (store != null && !mutants.isEmpty()) {
            keep(store, byFile, state);
        }
        return new MutationReport(
                scope.base(),
                options.seed(),
                mutants.stream()
                        .map(Mutant::resultSoFar)
                        .sorted(MutantResult.BY_PLACE)
                        .toList(),
                killing.leftOut(),
                interrupted,
                options.filter().shard(),
                fingerprint());
    }

    /** A verdict stands only while nothing has changed. After that, its killer and its example are the first to be tried. */
    private static void recall(Map<String, MutantStore.Kept> kept, List<Mutant> mutants, String state) {
        for (Mutant mutant : mutants) {
            MutantStore.Kept earlier = kept.get(mutant.fault.key());
            if (earlier != null) {
                mutant.earlier = earlier.result();
                if (earlier.state().equals(state) && isSettled(earlier.result())) {
                    mutant.result = earlier.result();
                }
            }
        }
    }

    /** More time, or another seed, may find the example that one lacks. */
    private static boolean isSettled(MutantResult result) {
        return !result.verdict().isAlive() || !result.examples().isEmpty();
    }

    private void keep(MutantStore store, Map<String, List<Mutant>> byFile, String state) {
        try {
            for (Map.Entry<String, List<Mutant>> file : byFile.entrySet()) {
                List<MutantStore.Kept> settled = file.getValue().stream()
                        .filter(mutant -> !mutant.isOpen())
                        .map(mutant -> new MutantStore.Kept(
                                mutant.resultSoFar(),
                                state,
                                mutant.origin.source(),
                                scope.testSources().apply(mutant.resultSoFar().test())))
                        .toList();
                if (!settled.isEmpty()) {
                    store.write(file.getKey(), settled);
                }
            }
            store.writeLeftOut(state, killing.leftOut());
        } catch (IOException e) {
            listener.warn("The results could not be kept (" + e + ").");
        }
    }

    private String state(boolean seeded) throws IOException {
        List<Object> parts = new ArrayList<>(List.of(
                scope.identity(),
                scope.claims(),
                scope.tests().patterns(),
                options.strict(),
                options.fixtures(),
                seeded ? options.seed() : "",
                Runtime.version()));
        for (TestSuite suite : scope.suites()) {
            parts.add(suite.environment());
            parts.add(suite.choice());
            for (List<Path> entries : List.of(suite.classes(), suite.tests(), suite.dependencies())) {
                for (Path entry : entries) {
                    try (Stream<Path> files = Files.walk(entry)) {
                        files.sorted()
                                .map(Path::toFile)
                                .forEach(file -> parts.add(List.of(file, file.length(), file.lastModified())));
                    }
                }
            }
        }
        return Rows.digest(parts.toString());
    }

    /** It holds nothing that depends on the machine. */
    private String fingerprint() {
        Shard shard = options.filter().shard();
        List<Object> parts = new ArrayList<>(List.of(
                options.filter().patterns(),
                scope.tests().patterns(),
                options.strict(),
                shard == null ? 1 : shard.count()));
        for (MutationScope.ModuleCode module : scope.modules()) {
            try (ClassPath files = new ClassPath(module.build().subject())) {
                files.files().keySet().stream()
                        .filter(Program::isClass)
                        .sorted()
                        .forEach(file -> parts.add(Rows.digest(Objects.requireNonNull(files.read(file)))));
            }
        }
        return Rows.digest(scope.base() + parts);
    }
}
