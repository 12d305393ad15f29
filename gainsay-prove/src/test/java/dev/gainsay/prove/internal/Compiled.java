package dev.gainsay.prove.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.bytecode.internal.program.ClassPath;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Classes compiled for real, in two versions. In a source, {@code {{a ## b}}} reads a in the old and b in the new. */
record Compiled(Path folder, ClassPath old, ClassPath next) {
    private static final Pattern CHANGE = Pattern.compile("\\{\\{(.*?)##(.*?)}}", Pattern.DOTALL);

    /** Compiles a class for each name in {@code classes}, from the members given there. */
    static Compiled of(Path folder, Map<String, String> classes) {
        return new Compiled(
                folder, compile(folder.resolve("old"), classes, "$1"), compile(folder.resolve("new"), classes, "$2"));
    }

    private static ClassPath compile(Path folder, Map<String, String> classes, String version) {
        StringBuilder source = new StringBuilder(
                "import java.math.*; import java.time.*; import java.util.*; import java.util.function.*; import java.util.stream.*; import static org.junit.jupiter.api.Assertions.*;\n");
        classes.forEach((name, members) -> source.append(
                "final class " + name + " {\n" + CHANGE.matcher(members).replaceAll(version) + "\n}\n"));
        try {
            Path file = Files.writeString(Files.createDirectories(folder).resolve("All.java"), source);
            ByteArrayOutputStream errors = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler()
                    .run(
                            null,
                            null,
                            errors,
                            "-g",
                            "-proc:none",
                            "-nowarn",
                            "-cp",
                            jupiter().toString(),
                            file.toString());
            assertThat(status).as("%s", errors).isZero();
            Files.delete(file);
            return new ClassPath(source.indexOf("assertEquals") < 0 ? List.of(folder) : List.of(folder, jupiter()));
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path jupiter() throws URISyntaxException {
        return Path.of(
                Test.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    static ClassNode read(ClassPath classPath, String type) {
        ClassNode node = new ClassNode();
        new ClassReader(classPath.read(type + ".class")).accept(node, 0);
        return node;
    }

    static MethodNode method(ClassNode type, String name) {
        return type.methods.stream()
                .filter(method -> method.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    static MethodReference subject(ClassPath classPath, String type, String name) {
        return new MethodReference(classPath, type, name, method(read(classPath, type), name).desc);
    }
}
