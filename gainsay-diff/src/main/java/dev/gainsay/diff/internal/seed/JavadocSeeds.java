package dev.gainsay.diff.internal.seed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.suite.TestJvm;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.worker.internal.protocol.RecordingSetup;
import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestRequest;
import dev.gainsay.worker.internal.record.RecordingWorker;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Gets seeds from the code in a side's Javadoc, which is run as a test would be. It is the last resort, for when no test
 * has reached a change.
 *
 * @param sources gives the side's source files, by their paths
 */
public record JavadocSeeds(SourceFiles sources, List<Path> subject, List<Path> classPath, Environment environment)
        implements SeedSource {
    private static final int MOST_SNIPPETS = 60;
    private static final long MILLIS_FOR_A_SNIPPET = 2000;
    private static final List<String> USUAL =
            List.of("java.io", "java.math", "java.nio.charset", "java.nio.file", "java.time", "java.util");

    /** Getting them may mean fetching them. */
    @FunctionalInterface
    public interface SourceFiles {
        Map<String, byte[]> get() throws IOException;
    }

    @Override
    public String identity() {
        return "";
    }

    @Override
    public void supply(SeedSink sink) throws IOException {
        if (sink.isReached() || sink.millisLeft() <= 0) {
            return;
        }
        Path classes = compile(sink);
        TestSuite suite = TestSuite.withoutProject(
                subject,
                classes,
                classPath.stream().filter(entry -> !subject.contains(entry)).toList(),
                environment);
        List<String> names = suite.classNames();
        if (names.isEmpty()) {
            return;
        }
        try (TestJvm jvm = new TestJvm(
                sink.childJvms(), suite, new TestJvm.Probe(RecordingWorker.class, sink.setup()), 1, sink.scratch())) {
            for (String name : names) {
                var request = new TestRequest(
                        new TestCase(TestCase.PLAIN, name, "example", name), MILLIS_FOR_A_SNIPPET, false, null);
                if (sink.millisLeft() > 0 && jvm.run(request).fromProbe() instanceof RecordingSetup.Recorded recorded) {
                    sink.accept(recorded.seeds());
                }
            }
        }
    }

    /** Those come first that mention the most of the examined classes and methods. */
    private Path compile(SeedSink sink) throws IOException {
        Set<String> words = sink.setup().wanted().stream()
                .map(method -> method.substring(method.lastIndexOf('/', method.indexOf('.')) + 1, method.indexOf('(')))
                .flatMap(name -> Stream.of(name.split("[.$]")))
                .collect(Collectors.toSet());
        Set<String> snippets = new LinkedHashSet<>();
        sources.get().values().forEach(file -> snippets.addAll(JavadocSnippets.in(new String(file, UTF_8))));
        List<String> best = snippets.stream()
                .sorted(Comparator.comparingLong(code -> -Stream.of(code.split("\\W+"))
                        .distinct()
                        .filter(words::contains)
                        .count()))
                .limit(MOST_SNIPPETS)
                .toList();
        Path classes = Files.createTempDirectory(sink.scratch(), "javadoc");
        if (!best.isEmpty()) {
            SnippetCompiler compiler = new SnippetCompiler();
            List<String> types = ownTypes();
            for (int i = 0; i < best.size(); i++) {
                compiler.add("JavadocExample" + (100 + i), imports(best.get(i), types), best.get(i));
            }
            compiler.compile(classPath, classes);
        }
        return classes;
    }

    /** As source code names them, the outer and shorter first. */
    private List<String> ownTypes() {
        try (ClassPath files = new ClassPath(subject)) {
            return files.files().keySet().stream()
                    .filter(file -> Program.isClass(file) && file.contains("/") && !file.matches(".*(\\$\\d|-).*"))
                    .filter(file -> isPublic(Objects.requireNonNull(files.read(file))))
                    .map(Program::className)
                    .sorted(Comparator.comparing((String name) -> name.contains("$"))
                            .thenComparing(String::length))
                    .map(name -> name.replace('/', '.').replace('$', '.'))
                    .toList();
        }
    }

    private static boolean isPublic(byte[] bytes) {
        var type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);
        return Modifier.isPublic(type.access)
                && type.innerClasses.stream()
                        .noneMatch(inner -> inner.name.equals(type.name) && !Modifier.isPublic(inner.access));
    }

    /** Documentation leaves its imports out. A word that names a class of the project is taken to mean it. */
    private static String imports(String code, List<String> types) {
        Set<String> words = new TreeSet<>(List.of(code.split("\\W+")));
        return Stream.concat(
                        USUAL.stream().map(name -> name + ".*"),
                        types.stream().filter(type -> words.remove(type.substring(type.lastIndexOf('.') + 1))))
                .map(name -> "import " + name + ";\n")
                .collect(Collectors.joining());
    }
}
