package dev.gainsay.diff.internal.store;

import dev.gainsay.agent.internal.cover.CoverageStore;
import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.agent.internal.cover.ProbeLayout;
import dev.gainsay.agent.internal.cover.ProbeWriter;
import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.diff.internal.jvm.ChildJvms.ChildJvm;
import dev.gainsay.diff.internal.schedule.MethodSummary;
import dev.gainsay.diff.internal.schedule.WorkQueue;
import dev.gainsay.diff.internal.schedule.WorkerSupervisor;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.internal.store.Rows;
import dev.gainsay.prove.internal.ProofResult.Proved;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.CoverageRequest;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Records the graded coverage of a search that is over, by running its corpora once more on classes with probes. */
public final class CoverageRun {
    private static final Duration LEAST_TIME = Duration.ofSeconds(10);
    private static final long MOST_MILLIS_TO_SHRINK = 5000;

    private record Copy(Path file, String digest) {}

    /** The part of a budget that is kept for this. */
    public static Duration shareOf(Duration budget) {
        return budget.dividedBy(5);
    }

    private final StorageOptions keeping;
    private final String command;
    private final Consumer<String> warn;
    private final CoverageStore store;
    private final Path folder;
    private final List<Copy> copies = new ArrayList<>();

    /** The command is {@code diff} or {@code check}. Its coverage replaces what it last recorded. */
    public CoverageRun(StorageOptions keeping, String command, Consumer<String> warn) {
        this.keeping = keeping;
        this.command = command;
        this.warn = warn;
        store = new CoverageStore(keeping.data(), warn);
        folder = keeping.data()
                .root()
                .toAbsolutePath()
                .resolve(CoverageStore.EXAMINED)
                .resolve(command);
    }

    /** Tells the records of one command from all others. */
    public static Predicate<TestRecord> isOf(String command) {
        return record -> record.id().startsWith(command + " ");
    }

    /** The caller deletes the scratch folder. */
    public void take(
            VerdictCache.Run run,
            WorkQueue workQueue,
            WorkerSupervisor.Starter starter,
            WorkerSetup setup,
            Path scratch) {
        try {
            if (!keeping.adds()) {
                for (TestRecord old :
                        store.load().stream().filter(isOf(command)).toList()) {
                    store.forget(old.id());
                }
                keeping.data().trim(List.of(CoverageStore.EXAMINED + "/" + command), 0);
            }
            Path probed = Files.createDirectories(scratch.resolve("probed"));
            probe(run.sides().get(run.sides().size() - 1), probed);
            Deque<Target> left = new ArrayDeque<>(run.targets());
            long allowed = Math.max(LEAST_TIME.toNanos(), shareOf(run.budget()).toNanos());
            long room = workQueue.deadline()
                    + shareOf(run.budget()).plus(VerdictCache.LATEST).toNanos()
                    - System.nanoTime();
            long deadline = System.nanoTime() + Math.min(allowed, room);
            while (!left.isEmpty() && System.nanoTime() - deadline < 0) {
                try (ChildJvm worker = starter.ready(Worker.OPTIONS, setup.recounting(probed.toString()))) {
                    count(worker.channel(), left, workQueue, setup, deadline);
                }
            }
            if (!left.isEmpty()) {
                warn.accept("There was no time to record the coverage of " + left.size()
                        + " methods: give a larger --budget.");
            }
        } catch (IOException e) {
            warn.accept("Coverage could not be recorded in " + keeping.data().root() + ": " + e + ".");
        }
    }

    private void probe(Codebase side, Path probed) throws IOException {
        for (String name : side.subject()) {
            byte[] bytes = Objects.requireNonNull(side.files().read(name + ".class"));
            Path copy = folder.resolve(name + ".class").normalize();
            if (!copy.startsWith(folder.normalize())) {
                continue;
            }
            keeping.data().write(copy, bytes);
            if (keeping.sources().isEmpty()) {
                // So that a report does not vouch for sources that it happens to find.
                Files.setLastModifiedTime(copy, FileTime.fromMillis(0));
            }
            try {
                byte[] written = ProbeWriter.write(new ProbeLayout(bytes), copies.size());
                Path file = probed.resolve(name + ".class");
                Files.createDirectories(Objects.requireNonNull(file.getParent()));
                Files.write(file, written);
                copies.add(new Copy(copy, Rows.digest(bytes)));
            } catch (RuntimeException unfit) {
                warn.accept("What " + name.replace('/', '.') + " does is not recorded: " + unfit.getMessage() + ".");
            }
        }
    }

    /** It ends early if the worker does. */
    private void count(Channel worker, Deque<Target> left, WorkQueue workQueue, WorkerSetup setup, long deadline)
            throws IOException {
        while (!left.isEmpty() && System.nanoTime() - deadline < 0) {
            long share = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()) / left.size() / 2;
            Target target = left.pop();
            MethodSummary memo = workQueue.memo(target);
            List<CoverageRequest.Hits> hits = new ArrayList<>();
            try {
                for (CoverageRequest request : workQueue.recounts(target, Math.min(share, MOST_MILLIS_TO_SHRINK))) {
                    worker.send(request);
                    hits.addAll(worker.receive(CoverageRequest.Counted.class).hits());
                }
            } catch (IOException died) {
                warn.accept(
                        "The coverage of " + target.name().brief() + " is not recorded: it ended the JVM that ran it.");
                return;
            }
            WorkerSetup.Rules rules = setup.rules();
            boolean compared = rules == null || rules.references().containsKey(target.id());
            Grade grade = memo.proof() instanceof Proved ? Grade.PROVED : compared ? Grade.COMPLETE : Grade.INCOMPLETE;
            save(target, memo.settled() ? grade : Grade.INCOMPLETE, hits);
        }
    }

    private void save(Target target, Grade grade, List<CoverageRequest.Hits> hits) throws IOException {
        store.save(new TestRecord(
                command + " " + target.name() + target.descriptor(),
                "gainsay " + command + ": " + target.name().brief(),
                "",
                true,
                true,
                Stream.concat(Stream.of(folder), keeping.sources().stream())
                        .map(Path::toString)
                        .toList(),
                hits.stream()
                        .map(each -> new TestRecord.Reach(
                                copies.get(each.id()).file.toString(),
                                copies.get(each.id()).digest,
                                each.byCall() ? grade : Grade.INCOMPLETE,
                                each.probes(),
                                each.input(),
                                each.size()))
                        .toList(),
                List.of()));
    }
}
