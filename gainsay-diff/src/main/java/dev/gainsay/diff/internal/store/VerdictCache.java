package dev.gainsay.diff.internal.store;

import dev.gainsay.agent.internal.cache.ProjectClassPath;
import dev.gainsay.agent.internal.cover.CoverageStore;
import dev.gainsay.bytecode.internal.program.ClassFingerprint;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.diff.internal.schedule.MethodSummary;
import dev.gainsay.diff.internal.schedule.WorkQueue;
import dev.gainsay.diff.internal.select.ChangeMarks;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.SearchGoals;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Rows;
import dev.gainsay.internal.store.Store;
import dev.gainsay.prove.internal.ProofResult.Proved;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.worker.internal.protocol.Target;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The one gate to a cached verdict, and the keeping of what a run has learnt. */
public final class VerdictCache {
    public static final List<String> FOLDERS =
            List.of(VerdictStore.FOLDER, CorpusStore.FOLDER, SeedStore.FOLDER, CoverageStore.EXAMINED);

    private static final int FEW = 100;
    private static final int MOST_SECONDS_TO_READ = 5;
    /** How long after the search's end it may go on. Replays that wait for a hang may have used most of that. */
    static final Duration LATEST = Duration.ofSeconds(13);

    private static final String CACHED =
            "cached from an earlier run: a larger --budget goes on, and --no-cache starts afresh";

    /** Keeping comes after the budget, so in a very large run the methods furthest from a change go without. */
    private static final Duration MOST_TIME_TO_KEEP = Duration.ofSeconds(2);

    /** A proof with one of these has looked at code that the JDK may call back, which can be in any class. */
    private static final Set<Assumption> OF_OTHER_CODE =
            Set.of(Assumption.UNSEEN, Assumption.COLLECTIONS, Assumption.SAME_STATE, Assumption.INITIALISERS);

    /**
     * One run.
     *
     * @param settings all else that a verdict depends on
     * @param tests tells apart the tests that seeds come from; a search without them, or with others, says less
     * @param bounded false if the user's own factories may build inputs from any class
     */
    public record Run(
            List<Codebase> sides,
            SearchGoals goals,
            List<Target> targets,
            long seed,
            Duration budget,
            String settings,
            String tests,
            boolean bounded) {}

    private final StorageOptions keeping;
    private final Run run;
    private final Consumer<String> warn;
    private final Store<VerdictStore.Entry> verdicts;
    private final CorpusStore corpora;
    private final Set<Target> hits = new HashSet<>();
    private final List<DependencyFingerprint> fingerprints = new ArrayList<>();
    private final Map<Integer, String> changes = new HashMap<>();
    private String tool = "";
    private boolean surveyed;
    private long latest = System.nanoTime() + LATEST.toNanos();

    public VerdictCache(StorageOptions keeping, Run run, Consumer<String> warn) {
        this.keeping = keeping;
        this.run = run;
        this.warn = warn;
        verdicts = VerdictStore.in(keeping.data(), warn);
        corpora = new CorpusStore(keeping.data(), warn);
    }

    /** Tells the work queue what earlier runs knew. */
    public void recall(WorkQueue workQueue) {
        for (Target target : run.targets) {
            Path file = verdicts.file(id(target));
            VerdictStore.Entry entry =
                    keeping.recalls() ? verdicts.find(id(target)).orElse(null) : null;
            List<String> tapes = keeping.recalls() ? corpora.load(target) : List.of();
            MethodSummary memo = new MethodSummary(0, new BitSet(), new BitSet(), List.of(), null, tapes, false);
            if (entry != null && entry.print().equals(print(target, entry.memo()))) {
                MethodSummary old = entry.memo();
                boolean hit = suffices(entry) && DataFolder.use(file);
                List<Integer> marks = marks(target);
                memo = new MethodSummary(
                        old.inputs(),
                        spread(old.reached(), marks),
                        spread(old.marks(), marks),
                        Stream.concat(old.notes().stream(), Stream.of(CACHED)).toList(),
                        old.proof(),
                        tapes,
                        hit);
            }
            workQueue.recall(target, memo);
            if (memo.settled()) {
                hits.add(target);
            } else if (!file.toFile().delete() && Files.exists(file)) {
                // If this run finds something, the old verdict must not be there to come back.
                warn.accept("Cannot delete " + file + ": check its permissions.");
            }
        }
    }

    /** A search suffices if its budget was no smaller, and was not spread over far more methods. */
    private boolean suffices(VerdictStore.Entry entry) {
        long budget = run.budget.toMillis();
        return entry.memo().proof() instanceof Proved
                || (entry.tests().equals(run.tests)
                        && (!keeping.seeded() || entry.seed() == run.seed)
                        && entry.budgetMillis() >= budget
                        && 2.0 * entry.budgetMillis() / entry.methods() > (double) budget / run.targets.size());
    }

    public void keep(WorkQueue workQueue) {
        latest = workQueue.deadline() + LATEST.toNanos();
        try {
            long end = 0;
            for (Target target : run.targets.stream()
                    .filter(each -> !hits.contains(each))
                    .sorted(Comparator.comparingInt(Target::distance))
                    .toList()) {
                keep(target, workQueue.memo(target));
                // The first verdict reads every class, which the others need too.
                end = end == 0 && surveyed ? System.nanoTime() + MOST_TIME_TO_KEEP.toNanos() : end;
                if ((run.targets.size() > FEW && end != 0 && System.nanoTime() - end > 0)
                        || System.nanoTime() - latest > 0) {
                    break;
                }
            }
            keeping.data().trim(FOLDERS, DataFolder.MEGABYTES << 20);
        } catch (IOException e) {
            warn.accept("Cannot write to " + keeping.data().root() + ", so nothing is cached: " + e + ".");
        }
    }

    private void keep(Target target, MethodSummary memo) throws IOException {
        corpora.add(target, memo.tapes());
        String print = memo.settled() ? print(target, memo) : "";
        if (!print.isEmpty()) {
            List<Integer> marks = marks(target);
            MethodSummary own = new MethodSummary(
                    memo.inputs(),
                    gather(memo.reached(), marks),
                    gather(memo.marks(), marks),
                    memo.notes(),
                    memo.proof(),
                    List.of(),
                    true);
            verdicts.save(
                    id(target),
                    new VerdictStore.Entry(print, run.tests, run.seed, run.budget.toMillis(), run.targets.size(), own));
        }
    }

    private String id(Target target) {
        return List.of(target.name(), target.descriptor(), run.sides.size(), run.settings)
                .toString();
    }

    /** Reads every class, once. It gives up on a side that takes longer than a run may go on after its budget. */
    private boolean survey() {
        if (!surveyed) {
            surveyed = true;
            FutureTask<List<DependencyFingerprint>> reading = new FutureTask<>(() -> {
                Map<String, DependencyFingerprint.Ties> known = new HashMap<>();
                tool = Stream.of(VerdictCache.class, Proved.class, ClassFingerprint.class, Rows.class)
                        .map(type ->
                                ProjectClassPath.whole(ClassPath.around(type).get(0)))
                        .collect(Collectors.joining());
                return run.sides.stream()
                        .map(side -> new DependencyFingerprint(side, known))
                        .toList();
            });
            Thread reader = new Thread(reading, "gainsay-fingerprints");
            reader.setDaemon(true);
            reader.start();
            try {
                fingerprints.addAll(reading.get(
                        Math.min(TimeUnit.SECONDS.toNanos(MOST_SECONDS_TO_READ), latest - System.nanoTime()),
                        TimeUnit.NANOSECONDS));
            } catch (ExecutionException unreadable) {
                warn.accept("No verdict is cached: a class cannot be read (" + unreadable.getCause() + ").");
            } catch (TimeoutException slow) {
                warn.accept("No verdict is cached: there was no time to read all the classes.");
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
            }
        }
        return !fingerprints.isEmpty();
    }

    /** Empty if the classes cannot be read. */
    private String print(Target target, MethodSummary memo) {
        if (!survey()) {
            return "";
        }
        boolean open =
                memo.proof() instanceof Proved proved && !Collections.disjoint(proved.assumptions(), OF_OTHER_CODE);
        String owner = run.bounded && !open ? target.name().type().replace('.', '/') : "";
        return Rows.digest(Arrays.asList(
                        tool,
                        Runtime.version(),
                        System.getProperty("java.home"),
                        Locale.getDefault(),
                        ZoneId.systemDefault(),
                        Charset.defaultCharset(),
                        fingerprints.stream().map(side -> side.of(owner)).toList(),
                        target.signature(),
                        target.leniency(),
                        target.inPackage(),
                        target.changes().stream()
                                .mapToObj(change -> changes.computeIfAbsent(change, this::describe))
                                .toList())
                .toString());
    }

    /** A change and its marks. Thousands of methods may reach it, so this is done once. */
    private String describe(int change) {
        return run.goals.place(change).member()
                + run.goals.marks().all().stream()
                        .filter(mark -> mark.change() == change)
                        .map(mark -> (mark.onOld() ? "o" : "n") + mark.kind())
                        .collect(Collectors.joining("", " ", ""));
    }

    /** The marks of a method's changes, in an order that other changes leave alone. */
    private List<Integer> marks(Target target) {
        List<ChangeMarks.Mark> all = run.goals.marks().all();
        return IntStream.range(0, all.size())
                .filter(mark -> target.changes().get(all.get(mark).change()))
                .boxed()
                .sorted(Comparator.comparingInt(mark -> all.get(mark).change()))
                .toList();
    }

    private static BitSet gather(BitSet all, List<Integer> marks) {
        BitSet own = new BitSet();
        IntStream.range(0, marks.size()).filter(i -> all.get(marks.get(i))).forEach(own::set);
        return own;
    }

    private static BitSet spread(BitSet own, List<Integer> marks) {
        BitSet all = new BitSet();
        own.stream().map(marks::get).forEach(all::set);
        return all;
    }
}
