package dev.gainsay.project.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.build.BuildRoot;
import dev.gainsay.project.internal.tree.Folder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;

/** Tells a folder of compiled code from one that must be built. */
final class Compiled {
    private static final int MAJOR_VERSION_OFFSET = 6;

    private Compiled() {}

    /** The side, if the folder holds classes or only jars; nothing if it holds a project or sources. */
    static Optional<Side> in(String name, Folder folder) throws IOException {
        List<String> files = folder.files();
        List<String> classes = endingIn(".class", files);
        List<String> sources = endingIn(".java", files);
        if (files.stream().anyMatch(file -> BuildRoot.isBuildFile(file) && (classes.isEmpty() || !file.contains("/")))
                || (!sources.isEmpty() && areCompiledFrom(sources, classes))) {
            return Optional.empty();
        }
        if (!classes.isEmpty()) {
            checkIsPackageRoot(name, folder, classes);
            return Optional.of(Side.compiled(name, folder.top(), List.of()));
        }
        List<Path> jars =
                endingIn(".jar", files).stream().map(folder.top()::resolve).toList();
        if (jars.isEmpty()) {
            throw new BadInput("The folder " + name
                    + " holds no classes, jars or Java sources: name a project, or the compiler's output folder.");
        }
        jars.forEach(jar -> Jars.check(jar.toString(), jar));
        return Optional.of(new Side(name, jars, List.of(), List.of(), List.of(), List.of()));
    }

    /** Classes beside their sources may be stale, so the sources count. A few sources among classes are resources. */
    private static boolean areCompiledFrom(List<String> sources, List<String> classes) {
        Set<String> written = sources.stream().map(Compiled::simpleName).collect(Collectors.toSet());
        Set<String> compiled = classes.stream().map(Compiled::simpleName).collect(Collectors.toSet());
        return 2 * compiled.stream().filter(written::contains).count() >= compiled.size();
    }

    private static String simpleName(String file) {
        return file.substring(file.lastIndexOf('/') + 1).replaceFirst("[$.].*", "");
    }

    /** Naming {@code target} for {@code target/classes} is an easy slip, after which no class would load. */
    private static void checkIsPackageRoot(String name, Folder folder, List<String> classes) throws IOException {
        Optional<String> sample = classes.stream()
                .filter(file -> !file.contains("META-INF/") && !file.endsWith("module-info.class"))
                .findFirst();
        if (sample.isEmpty()) {
            return;
        }
        String file = sample.get();
        String expected = internalName(folder.read(file), name + "/" + file) + ".class";
        if (!file.equals(expected)) {
            String cure = file.endsWith("/" + expected)
                    ? "name " + Path.of(name, file.substring(0, file.length() - expected.length())) + " instead"
                    : "name the folder that holds " + expected;
            throw new BadInput("The packages of the classes in " + name + " do not start there: " + cure + ".");
        }
    }

    private static String internalName(byte[] classFile, String shownAs) {
        try {
            // Whether this JDK can run the class is not the question here, so its version is hidden from ASM.
            classFile[MAJOR_VERSION_OFFSET] = 0;
            classFile[MAJOR_VERSION_OFFSET + 1] = 0;
            return Objects.requireNonNull(new ClassReader(classFile).getClassName());
        } catch (RuntimeException e) {
            throw new BadInput(shownAs + " is not a class file: compile it again, or delete it.", e);
        }
    }

    private static List<String> endingIn(String suffix, List<String> files) {
        return files.stream().filter(file -> file.endsWith(suffix)).toList();
    }
}
