package dev.gainsay.diff.internal.seed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles snippets into classes with a method {@code example} each. A snippet is seldom whole, so the statements that do
 * not compile are left out, and then those that needed them.
 */
final class SnippetCompiler {
    private static final int MOST_ROUNDS = 6;
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-nowarn", "-implicit:none", "-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW");

    private final JavaCompiler compiler = Objects.requireNonNull(ToolProvider.getSystemJavaCompiler());
    private final List<Unit> units = new ArrayList<>();

    /** One snippet in its class. Statements are blanked, so that the rest keep their places. */
    private static final class Unit extends SimpleJavaFileObject {
        final StringBuilder text;
        final List<int[]> statements = new ArrayList<>();

        Unit(String name, String text) {
            super(URI.create("memory:/" + name + ".java"), Kind.SOURCE);
            this.text = new StringBuilder(text);
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text.toString();
        }

        /** Whether the position lies in a statement. */
        boolean blank(long position) {
            int[] range = statements.stream()
                    .filter(each -> each[0] <= position && position <= each[1])
                    .findFirst()
                    .orElse(null);
            if (range != null) {
                text.replace(range[0], range[1], " ".repeat(range[1] - range[0]));
            }
            return range != null;
        }
    }

    void add(String name, String imports, String code) {
        units.add(new Unit(
                name,
                imports + "public class " + name + " { public static void example() throws Throwable {\n" + code
                        + "\n;}}"));
    }

    /** Writes the classes of those that compile into a folder. */
    void compile(List<Path> classPath, Path folder) throws IOException {
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder));
            if (!units.isEmpty()) {
                parse(files);
            }
            for (int round = 1; round <= MOST_ROUNDS && !units.isEmpty(); round++) {
                var diagnostics = new DiagnosticCollector<JavaFileObject>();
                if (task(files, diagnostics).call()) {
                    return;
                }
                for (var error : errors(diagnostics)) {
                    boolean mended = round < MOST_ROUNDS - 2
                            && error.getSource() instanceof Unit unit
                            && unit.blank(error.getPosition());
                    if (!mended) {
                        units.remove(error.getSource());
                    }
                }
            }
        }
    }

    /** What is not Java statements at all, as a class or a sample of output is, is left out whole. */
    private void parse(StandardJavaFileManager files) throws IOException {
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        JavacTask task = task(files, diagnostics);
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        int index = 0;
        for (CompilationUnitTree tree : task.parse()) {
            Unit unit = units.get(index++);
            if (!tree.getTypeDecls().isEmpty()
                    && tree.getTypeDecls().get(0) instanceof ClassTree type
                    && type.getMembers().get(0) instanceof MethodTree method) {
                for (StatementTree statement : method.getBody().getStatements()) {
                    unit.statements.add(new int[] {
                        (int) positions.getStartPosition(tree, statement),
                        (int) positions.getEndPosition(tree, statement)
                    });
                }
            }
        }
        errors(diagnostics).forEach(error -> units.remove(error.getSource()));
    }

    private JavacTask task(StandardJavaFileManager files, DiagnosticCollector<JavaFileObject> diagnostics) {
        return (JavacTask) compiler.getTask(Writer.nullWriter(), files, diagnostics, OPTIONS, null, List.copyOf(units));
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(DiagnosticCollector<JavaFileObject> diagnostics) {
        return diagnostics.getDiagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }
}
