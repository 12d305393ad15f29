package dev.gainsay.project.internal.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.tree.Folder;
import dev.gainsay.project.internal.tree.Tree;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles sources that have no build, against the jars that lie among them. */
final class Javac {
    private static final Pattern PACKAGE =
            Pattern.compile("(?m)^\\s*package\\s+([\\p{javaJavaIdentifierPart}.]+)\\s*;");
    private static final Pattern TEST_ROOT = Pattern.compile("(.*/)?(tests?|src/it)(/.*)?");
    private static final Pattern NOT_A_RESOURCE = Pattern.compile("(.*/)?\\..*|.*\\.(java|class|jar)");
    private static final int BYTE_ORDER_MARK_LENGTH = 3;

    private final Job job;
    private final List<Path> files;

    private Javac(Job job) throws IOException {
        this.job = job;
        this.files = Folder.plain(job.root()).files().stream()
                .map(job.root()::resolve)
                .filter(Files::isRegularFile)
                .toList();
    }

    static List<BuiltModule> build(Job job) throws IOException, BuildFailure {
        return List.of(new Javac(job).module());
    }

    private BuiltModule module() throws IOException, BuildFailure {
        Map<Path, List<Path>> main = new TreeMap<>();
        Map<Path, List<Path>> tests = new TreeMap<>();
        for (Path file : files) {
            if (file.toString().endsWith(".java") && !file.endsWith("module-info.java")) {
                Path root = sourceRoot(file);
                boolean isTest = TEST_ROOT
                        .matcher(Tree.slashed(job.root().relativize(root)))
                        .matches();
                (isTest ? tests : main)
                        .computeIfAbsent(root, unused -> new ArrayList<>())
                        .add(file);
            }
        }
        List<Path> jars =
                files.stream().filter(file -> file.toString().endsWith(".jar")).toList();
        Path classes = compile(main, jars, "classes");
        List<Path> testClasses = job.options().withTests()
                ? List.of(compile(
                        tests, Stream.concat(Stream.of(classes), jars.stream()).toList(), "test-classes"))
                : List.of();
        return new BuiltModule(
                job.root(),
                List.copyOf(main.keySet()),
                List.of(classes),
                jars,
                testClasses,
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }

    /** The folder above a file's package folders. Also takes off a byte-order mark, which javac refuses. */
    private Path sourceRoot(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        String source = new String(bytes, UTF_8);
        if (source.startsWith("\uFEFF")) {
            source = source.substring(1);
            // The copy may be a link to one of the user's files, so it is replaced and not written through.
            Files.delete(file);
            Files.write(file, Arrays.copyOfRange(bytes, BYTE_ORDER_MARK_LENGTH, bytes.length));
        }
        Path folder = file.resolveSibling("").normalize();
        Matcher declared = PACKAGE.matcher(source);
        if (declared.find()) {
            Path packageFolders = Path.of(declared.group(1).replace('.', '/'));
            if (job.root().relativize(folder).endsWith(packageFolders)) {
                return folder.resolve("../".repeat(packageFolders.getNameCount()))
                        .normalize();
            }
        }
        return folder;
    }

    private Path compile(Map<Path, List<Path>> sourcesByRoot, List<Path> classPath, String name)
            throws IOException, BuildFailure {
        Path classes = Files.createDirectories(job.work().resolve(name));
        if (sourcesByRoot.isEmpty()) {
            return classes;
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new BadInput(
                    "Compiling " + job.side() + " needs a JDK, and this is only a JRE: set JAVA_HOME to a JDK.");
        }
        String path = Stream.of(List.of(classes), classPath, job.options().classPath())
                .flatMap(List::stream)
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        List<String> options =
                new ArrayList<>(List.of("-g", "-nowarn", "-implicit:none", "-d", classes.toString(), "-cp", path));
        List<Path> sources =
                sourcesByRoot.values().stream().flatMap(List::stream).toList();
        List<Diagnostic<? extends JavaFileObject>> errors = errors(compiler, options, sources);
        if (errors.stream().anyMatch(error -> error.getCode().contains("preview"))) {
            options.addAll(List.of(
                    "--enable-preview", "-source", "" + Runtime.version().feature()));
            errors = errors(compiler, options, sources);
        }
        if (!errors.isEmpty()) {
            Files.write(job.log(), errors.stream().map(Object::toString).toList());
            throw new BuildFailure(job.output());
        }
        for (Path root : sourcesByRoot.keySet()) {
            copyResources(root, classes);
            copyResources(root.resolveSibling("resources"), classes);
        }
        return classes;
    }

    private List<Diagnostic<? extends JavaFileObject>> errors(
            JavaCompiler compiler, List<String> options, List<Path> sources) throws IOException, BuildFailure {
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var said = new StringWriter();
        boolean compiled;
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(diagnostics, null, UTF_8)) {
            compiled = compiler.getTask(
                            said, manager, diagnostics, options, null, manager.getJavaFileObjectsFromPaths(sources))
                    .call();
        }
        List<Diagnostic<? extends JavaFileObject>> errors = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .toList();
        // Out of memory or stack, javac stops with no diagnostic, and leaves what it has written.
        if (!compiled && errors.isEmpty()) {
            if (said.toString().contains(OutOfMemoryError.class.getName())) {
                throw new OutOfMemoryError("javac ran out of memory");
            }
            Files.writeString(job.log(), said.toString());
            throw new BuildFailure(job.output());
        }
        return errors;
    }

    private void copyResources(Path root, Path classes) throws IOException {
        for (Path file : files) {
            if (file.startsWith(root)
                    && !NOT_A_RESOURCE
                            .matcher(Tree.slashed(root.relativize(file)))
                            .matches()) {
                Path copy = classes.resolve(root.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }
}
