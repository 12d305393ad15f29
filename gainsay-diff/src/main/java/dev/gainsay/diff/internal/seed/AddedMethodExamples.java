package dev.gainsay.diff.internal.seed;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.ChildJvms.ChildJvm;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.SeedListingRequest;
import dev.gainsay.worker.internal.protocol.SeedListingRequest.SeedListing;
import dev.gainsay.worker.internal.protocol.SeedListingRequest.SeedListings;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import dev.gainsay.worker.internal.trial.SeedLister;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Shows what a method that was added does, by the shortest calls that tests make of it. A new method has nothing to be compared with. */
public final class AddedMethodExamples {
    private static final int MOST_METHODS = 12;
    private static final int MOST_TRIED = 5;
    private static final int MOST_SHOWN = 3;
    private static final int LONGEST_CODE = 300;

    private final Map<String, MethodName> bySpelling = new HashMap<>();
    private final Map<String, List<Seed>> seeds = new LinkedHashMap<>();
    private final Map<MethodName, List<String>> shown = new ConcurrentHashMap<>();
    private final List<Path> classPath;
    private final Environment environment;
    private final TypeIndex directory;

    /** Of the methods among {@code results} that were added, those with a result to show. The rest is of the new side. */
    public AddedMethodExamples(
            List<MethodResult> results,
            Codebase next,
            List<Path> classPath,
            Environment environment,
            TypeIndex directory) {
        this.classPath = classPath;
        this.environment = environment;
        for (MethodResult result : results) {
            MethodName name = result.method();
            if (result.verdict() == Verdict.ADDED && !result.accepted()) {
                next.methodsOf(name.type().replace('.', '/'))
                        .filter(method ->
                                isCalled(name, method) && !method.descriptor().endsWith(")V"))
                        .findFirst()
                        .ifPresent(method -> bySpelling.put(method.spelling(), name));
            }
        }
        this.directory = directory;
    }

    private static boolean isCalled(MethodName name, MethodInfo method) {
        return method.name().equals(name.name())
                && Stream.of(Type.getArgumentTypes(method.descriptor()))
                        .map(Type::getClassName)
                        .toList()
                        .equals(name.parameters());
    }

    /** As class files spell them. */
    Set<String> methods() {
        return bySpelling.keySet();
    }

    boolean wantsSeeds() {
        return seeds.size() < Math.min(MOST_METHODS, bySpelling.size());
    }

    void offer(Seed seed) {
        String method = seed.call().spelling();
        if (bySpelling.containsKey(method) && (wantsSeeds() || seeds.containsKey(method))) {
            seeds.computeIfAbsent(method, any -> new ArrayList<>()).add(seed);
        }
    }

    boolean hasSeeds() {
        return !seeds.isEmpty();
    }

    /** Writes the seeds as Java and replays them, for as long as the JVMs are let run. */
    void replay(ChildJvms childJvms) throws IOException {
        List<Seed> shortest = seeds.values().stream()
                .flatMap(all -> all.stream()
                        .sorted(Comparator.comparingInt(seed -> seed.toString().length()))
                        .limit(MOST_TRIED))
                .toList();
        try (ChildJvm lister = childJvms.start(environment, Worker.OPTIONS, SeedLister.class);
                Confirmer confirmer = new Confirmer(childJvms, List.of(classPath), List.of(environment))) {
            lister.channel()
                    .send(new SeedListingRequest(
                            classPath.stream().map(Path::toString).toList(), directory, shortest));
            for (SeedListing each : lister.channel().receive(SeedListings.class).all()) {
                show(Objects.requireNonNull(bySpelling.get(each.seed().call().spelling())), each.listing(), confirmer);
            }
        }
    }

    private void show(MethodName method, Listing listing, Confirmer confirmer) {
        List<String> earlier = shown.getOrDefault(method, List.of());
        String code = listing.brief().replaceAll("\\s*\n\\s*", " ");
        Ending ending =
                earlier.size() < MOST_SHOWN && code.length() <= LONGEST_CODE ? confirmer.steadyEnding(listing) : null;
        if (ending != null && earlier.stream().noneMatch(note -> note.endsWith(" " + ending))) {
            shown.put(
                    method,
                    Stream.concat(earlier.stream(), Stream.of("it is new: " + code + " " + ending))
                            .toList());
        }
    }

    /** The result, with the examples so far as its notes. */
    public MethodResult addTo(MethodResult result) {
        List<String> notes = shown.getOrDefault(result.method(), List.of());
        return notes.isEmpty() || result.verdict() != Verdict.ADDED ? result : result.withNotes(notes);
    }
}
