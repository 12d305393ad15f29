package dev.gainsay.diff.internal.mutation;

import dev.gainsay.bytecode.internal.program.CallGraph;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.worker.internal.protocol.TestCase;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** Finds the mutants that a test which could not be run might have killed: those that its code leads to. */
final class StoppedTests {
    /** With these, a test reaches the code through a container or a server, where no call shows it. */
    private static final Pattern CONTAINER =
            Pattern.compile("org/springframework/(boot/)?test/|io/quarkus/test/|io/micronaut/test/");

    private StoppedTests() {}

    static void castDoubt(TestSuite suite, TestBaseline baseline, List<Mutant> mutants) {
        if (baseline.stopped().isEmpty()) {
            return;
        }
        List<Path> own = Stream.of(suite.tests(), suite.classes(), suite.siblings())
                .flatMap(List::stream)
                .toList();
        try (ClassPath files = new ClassPath(own)) {
            Program program =
                    new Program(files, new Nests(), suite.environment().release());
            program.include(files.files().keySet().stream()
                    .filter(Program::isClass)
                    .map(Program::className)
                    .toList());
            CallGraph graph = new CallGraph(program);
            for (TestBaseline.Stopped stopped : baseline.stopped()) {
                Set<String> types = program.ancestors(stopped.test().type().replace('.', '/'));
                boolean reachesAll = types.stream()
                        .flatMap(type -> Stream.ofNullable(files.read(Nests.top(type) + ".class")))
                        .anyMatch(bytes -> CONTAINER
                                .matcher(new String(bytes, StandardCharsets.ISO_8859_1))
                                .find());
                Set<String> methods = reachable(graph, types, stopped.test(), baseline);
                for (Mutant mutant : mutants) {
                    if (reachesAll || stopped.reached().get(mutant.id) || methods.contains(mutant.origin.method())) {
                        mutant.doubt = stopped.test().name() + " might kill it, and could not be run";
                    }
                }
            }
        }
    }

    /** From the test, and from what may run around it: all in its class that is no other test. */
    private static Set<String> reachable(CallGraph graph, Set<String> types, TestCase test, TestBaseline baseline) {
        Deque<String> open = graph.methods().values().stream()
                .filter(method -> types.contains(method.owner()) && !method.is(Opcodes.ACC_SYNTHETIC))
                .filter(method -> method.name().equals(test.method()) || !baseline.isTest(test.type(), method.name()))
                .map(MethodInfo::key)
                .collect(Collectors.toCollection(ArrayDeque::new));
        Set<String> seen = new HashSet<>(open);
        while (!open.isEmpty()) {
            graph.edges().getOrDefault(open.pop(), List.of()).stream()
                    .map(CallGraph.Edge::node)
                    .filter(seen::add)
                    .forEach(open::add);
        }
        return seen.stream()
                .flatMap(node -> Stream.ofNullable(graph.methods().get(node)))
                .map(MethodInfo::spelling)
                .collect(Collectors.toSet());
    }
}
