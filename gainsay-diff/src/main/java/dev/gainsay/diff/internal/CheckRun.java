package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.schedule.WorkQueue;
import dev.gainsay.diff.internal.select.Claims;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.TypeIndexBuilder;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One run of {@code gainsay check}. */
public final class CheckRun {
    /** An exception's origin may lie some calls into the JDK. */
    private static final List<String> JVM_OPTIONS = List.of("-ea", "-XX:MaxJavaStackTraceDepth=16");

    private final SideBuild build;
    private final Options options;
    private final boolean exceptions;
    private final Listener listener;
    private final Pipeline pipeline;

    /** With {@code exceptions}, those that a method does not throw on purpose count as failures. */
    public CheckRun(SideBuild build, Options options, boolean exceptions, Listener listener) {
        this.build = build;
        this.options = options;
        this.exceptions = exceptions;
        this.listener = listener;
        pipeline = new Pipeline(options, listener, "Found a failure in");
    }

    /** Makes {@link #run} return soon, with what it has. Any thread may call it. */
    public void interrupt() {
        pipeline.interrupt();
    }

    /** Takes a folder that the caller deletes. */
    public Report run(Path scratch) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + options.forSearch().toNanos();
        Environment environment = build.environment();
        try (Codebase code = new Codebase(build.subject(), build.classPath(), new Nests(), environment.release());
                ChildJvms childJvms = new ChildJvms(scratch, JVM_OPTIONS)) {
            pipeline.requireFixtures(List.of(code));
            Claims claims = new Claims(code, options.filter(), exceptions);
            Sharding sharding = new Sharding(options);
            List<Target> own = sharding.own(claims.targets());
            Map<MethodName, MethodResult> results = new TreeMap<>();
            claims.unusable().forEach(result -> results.put(result.method(), result));
            // An example is replayed beside the code that says what it should have done, as if that were another side.
            try (Confirmer confirmer = new Confirmer(
                    childJvms, List.of(build.classPath(), build.classPath()), List.of(environment, environment))) {
                List<MethodResult> documented = claims.documented().stream()
                        .filter(method -> sharding.owns(method.name()))
                        .takeWhile(any -> !pipeline.wasInterrupted())
                        .map(method -> new DocumentedExamples(confirmer, method, deadline).result())
                        .toList();
                WorkQueue workQueue = new WorkQueue(claims, own, options.seed(), options.budget(), deadline);
                StoredResults archive = new StoredResults(
                        options, options.budget(), listener, List.of(code), claims, own, environment, exceptions);
                archive.recall(workQueue);
                if (!own.isEmpty()) {
                    listener.say("Examining " + own.size() + (own.size() == 1 ? " method" : " methods"));
                    pipeline.explore(
                            workQueue,
                            childJvms,
                            jvm -> childJvms.start(environment, jvm, Worker.class),
                            setup(code, claims),
                            confirmer,
                            new AssertGoal(code.files(), claims, exceptions, options.strict()));
                }
                archive.keep(workQueue, childJvms, environment, () -> setup(code, claims), scratch);
                workQueue.results().forEach(result -> results.put(result.method(), result));
                documented.forEach(result -> results.merge(result.method(), result, DocumentedExamples::addTo));
            }
            Report report = Report.ofCheck(
                    build.name(), options.seed(), List.copyOf(results.values()), pipeline.wasInterrupted());
            return sharding.cut(report, List.of(code), claims.targets(), new BitSet(), exceptions);
        }
    }

    private WorkerSetup setup(Codebase code, Claims claims) {
        WorkerSetup.Side side = new WorkerSetup.Side(
                build.classPath().stream().map(Path::toString).toList(),
                claims.marks().watches(false));
        return new WorkerSetup(
                List.of(side),
                claims.marks().all().size(),
                TypeIndexBuilder.build(List.of(code)),
                options.fixtures(),
                options.strict(),
                List.of(),
                new WorkerSetup.Rules(exceptions, claims.references()));
    }
}
