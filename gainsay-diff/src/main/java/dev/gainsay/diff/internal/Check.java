package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.jvm.Guests;
import dev.gainsay.diff.internal.result.MethodName;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.schedule.Agenda;
import dev.gainsay.diff.internal.select.Claims;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Directory;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.diff.internal.work.Setup;
import dev.gainsay.diff.internal.work.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One run of {@code gainsay check}. */
public final class Check {
    /** An exception's origin may lie some calls into the JDK. */
    private static final List<String> JVM_OPTIONS = List.of("-ea", "-XX:MaxJavaStackTraceDepth=16");

    private final Build build;
    private final Options options;
    private final boolean exceptions;
    private final Listener listener;
    private final Expedition expedition;

    /** With {@code exceptions}, those that a method does not throw on purpose count as failures. */
    public Check(Build build, Options options, boolean exceptions, Listener listener) {
        this.build = build;
        this.options = options;
        this.exceptions = exceptions;
        this.listener = listener;
        expedition = new Expedition(options, listener, "Found a failure in");
    }

    /** Makes {@link #run} return soon, with what it has. Any thread may call it. */
    public void interrupt() {
        expedition.interrupt();
    }

    /** Takes a folder that the caller deletes. */
    public Report run(Path scratch) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + options.forSearch().toNanos();
        Environment environment = build.environment();
        try (Codebase code = new Codebase(build.subject(), build.classPath(), new Nests(), environment.release());
                Guests guests = new Guests(scratch, JVM_OPTIONS)) {
            expedition.requireFixtures(List.of(code));
            Claims claims = new Claims(code, options.filter(), exceptions);
            Sharding sharding = new Sharding(options);
            List<Target> own = sharding.own(claims.targets());
            Map<MethodName, MethodResult> results = new TreeMap<>();
            claims.unusable().forEach(result -> results.put(result.method(), result));
            // An example is replayed beside the code that says what it should have done, as if that were another side.
            try (Confirmer confirmer = new Confirmer(
                    guests, List.of(build.classPath(), build.classPath()), List.of(environment, environment))) {
                List<MethodResult> documented = claims.documented().stream()
                        .filter(method -> sharding.owns(method.name()))
                        .takeWhile(any -> !expedition.wasInterrupted())
                        .map(method -> new Documented(confirmer, method, deadline).result())
                        .toList();
                Agenda agenda = new Agenda(claims, own, options.seed(), options.budget(), deadline);
                Archive archive = new Archive(
                        options, options.budget(), listener, List.of(code), claims, own, environment, exceptions);
                archive.recall(agenda);
                if (!own.isEmpty()) {
                    listener.say("Examining " + own.size() + (own.size() == 1 ? " method" : " methods"));
                    expedition.explore(
                            agenda,
                            guests,
                            jvm -> guests.start(environment, jvm, Worker.class),
                            setup(code, claims),
                            confirmer,
                            new Safety(code.files(), claims, exceptions, options.strict()));
                }
                archive.keep(agenda, guests, environment, () -> setup(code, claims), scratch);
                agenda.results().forEach(result -> results.put(result.method(), result));
                documented.forEach(result -> results.merge(result.method(), result, Documented::addTo));
            }
            Report report = Report.ofCheck(
                    build.name(), options.seed(), List.copyOf(results.values()), expedition.wasInterrupted());
            return sharding.cut(report, List.of(code), claims.targets(), new BitSet(), exceptions);
        }
    }

    private Setup setup(Codebase code, Claims claims) {
        Setup.Side side = new Setup.Side(
                build.classPath().stream().map(Path::toString).toList(),
                claims.marks().watches(false));
        return new Setup(
                List.of(side),
                claims.marks().all().size(),
                Directory.of(List.of(code)),
                options.fixtures(),
                options.strict(),
                List.of(),
                new Setup.Rules(exceptions, claims.references()));
    }
}
