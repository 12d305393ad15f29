package dev.gainsay.bytecode.internal.program;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Summarises a top-level class with the classes inside it. Where two versions have the same bytes, it does so once. */
public final class Nests {
    /** Starts the name of a source file that is given from its source root, and not from its class's package. */
    public static final String WHOLE_PATH = "root:";

    private final Map<List<ByteBuffer>, List<ClassInfo>> read = new ConcurrentHashMap<>();

    /** The name of the top-level class that a class is, or is inside. */
    public static String top(String name) {
        int dollar = name.indexOf('$', name.lastIndexOf('/') + 2);
        return dollar < 0 ? name : name.substring(0, dollar);
    }

    List<ClassInfo> summarise(List<byte[]> files) {
        return read.computeIfAbsent(
                files.stream().map(ByteBuffer::wrap).toList(), any -> summarise(files, ClassReader.SKIP_FRAMES));
    }

    static List<ClassInfo> summarise(List<byte[]> files, int flags) {
        List<ClassNode> nest = new ArrayList<>();
        for (byte[] file : files) {
            ClassNode type = new ClassNode();
            new ClassReader(file).accept(type, flags);
            nest.add(type);
        }
        StableNames names = new StableNames(nest);
        return nest.stream().map(type -> summarise(type, names)).toList();
    }

    private static ClassInfo summarise(ClassNode type, StableNames names) {
        MethodReader reader = new MethodReader(names, type);
        Map<String, MethodInfo> methods = new LinkedHashMap<>();
        Initialiser initialiser = Initialiser.NONE;
        for (MethodNode method : type.methods) {
            MethodInfo whole = reader.read(method);
            if (method.name.equals(MethodInfo.INITIALISER)) {
                List<MethodInfo> parts = reader.readInitialiser(method);
                parts.forEach(part -> methods.put(part.signature(), part));
                initialiser = Initialiser.of(method, whole.fingerprint(), parts);
            } else {
                methods.put(whole.signature(), whole);
            }
        }
        Map<String, Integer> fields = new LinkedHashMap<>();
        type.fields.forEach(field -> fields.put(names.field(field.name, field.desc), field.access));
        List<String> parents =
                Hierarchy.supertypes(type).stream().map(names::map).toList();
        InnerClassNode nested = type.innerClasses.stream()
                .filter(inner -> inner.name.equals(type.name))
                .findFirst()
                .orElse(null);

        boolean whole = type.sourceFile != null && type.sourceFile.startsWith(WHOLE_PATH);
        String folder = type.name.substring(0, type.name.lastIndexOf('/') + 1);
        String source = type.sourceFile == null ? top(type.name) + ".java" : folder + type.sourceFile;
        if (whole) {
            source = type.sourceFile.substring(WHOLE_PATH.length());
        }
        int access = nested == null ? type.access : nested.access;
        return new ClassInfo(
                names.map(type.name),
                access,
                nested == null ? null : nested.outerName,
                nested != null && nested.outerName == null,
                parents,
                methods,
                fields,
                source,
                initialiser,
                new Declarations(type, access, names));
    }
}
