package dev.gainsay.diff.internal.confirm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.MemberMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileManager.Location;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles examples against one side, in memory. None of the side's code runs. */
final class ExampleCompiler implements AutoCloseable {
    private static final String CLASS = "GainsayExample";
    private static final String TAIL = "\n}}";

    private final JavaCompiler compiler;
    private final StandardJavaFileManager files;
    private final List<String> options = new ArrayList<>(
            List.of("-proc:none", "-nowarn", "-Xlint:none", "-g:none", "-implicit:none", "-XDstringConcat=inline"));

    /** The classes will run on Java {@code release}. */
    ExampleCompiler(List<Path> classPath, int release) throws IOException {
        compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new BadInput(
                    "This Java has no compiler, and every finding is compiled to be replayed: set JAVA_HOME to a JDK.");
        }
        files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        if (release < Runtime.version().feature()) {
            options.addAll(List.of("--release", Integer.toString(release)));
        } else {
            options.addAll(List.of(
                    "--enable-preview",
                    "-source",
                    Integer.toString(Runtime.version().feature())));
        }
    }

    static String className(@Nullable String inPackage) {
        return inPackage == null || inPackage.isEmpty() ? CLASS : inPackage + "." + CLASS;
    }

    /** The class files of a class whose method {@code run} has the given body, by file name; or null. */
    synchronized @Nullable Map<String, byte[]> compile(String body, @Nullable String inPackage) {

        Map<String, ByteArrayOutputStream> written = new HashMap<>();
        JavaFileManager memory = new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:/" + CLASS + kind.extension), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return written.computeIfAbsent(
                                name.replace('.', '/') + kind.extension, any -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        if (!task(memory, head(inPackage) + body + TAIL).call()) {
            return null;
        }
        Map<String, byte[]> classes = new HashMap<>();
        written.forEach((name, bytes) -> classes.put(name, bytes.toByteArray()));
        return classes;
    }

    /** A body that compiles against this side, as the other side must spell it. */
    synchronized String translate(String body, @Nullable String inPackage, MemberMap members) {
        if (members.isEmpty()) {
            return body;
        }
        String source = head(inPackage) + body + TAIL;
        String whole = NewCodeWriter.write(task(files, source), source, members);
        return whole.substring(head(inPackage).length(), whole.length() - TAIL.length());
    }

    private static String head(@Nullable String inPackage) {
        return (className(inPackage).equals(CLASS) ? "" : "package " + inPackage + ";\n") + "public class " + CLASS
                + " { public static Object run() throws Throwable {\n";
    }

    private JavacTask task(JavaFileManager manager, String source) {
        JavaFileObject unit =
                new SimpleJavaFileObject(URI.create("memory:/" + CLASS + ".java"), JavaFileObject.Kind.SOURCE) {
                    @Override
                    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                        return source;
                    }
                };
        return (JavacTask) compiler.getTask(Writer.nullWriter(), manager, ignored -> {}, options, null, List.of(unit));
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
