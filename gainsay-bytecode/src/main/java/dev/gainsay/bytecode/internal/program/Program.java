package dev.gainsay.bytecode.internal.program;

import dev.gainsay.internal.BadInput;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * The classes of one class path. Those that have been included are read whole; any other, the JDK's too, is read for
 * its declarations when the hierarchy leads to it. It is for one thread at a time.
 */
public final class Program extends Hierarchy {
    private static final String CLASS = ".class";

    /** A class file's major version is its Java release plus this. */
    private static final int VERSION_BASE = 44;

    private final ClassPath classPath;
    private final Nests nests;
    private final int release;
    private final Map<String, List<String>> filesByNest = new LinkedHashMap<>();
    private final Set<String> includedNests = new HashSet<>();
    private final Map<String, ClassInfo> included = new LinkedHashMap<>();
    private final Map<String, Optional<ClassInfo>> declared = new HashMap<>();

    /** Class files for a later Java than {@code release} are refused. */
    public Program(ClassPath classPath, Nests nests, int release) {
        this.classPath = classPath;
        this.nests = nests;
        this.release = release;
        for (String file : classPath.files().keySet()) {
            if (isClass(file)) {
                filesByNest
                        .computeIfAbsent(Nests.top(className(file)), any -> new ArrayList<>())
                        .add(file);
            }
        }
    }

    /** Whether a file is a class that code can use. */
    public static boolean isClass(String file) {
        return file.endsWith(CLASS) && !file.endsWith("-info.class") && !file.startsWith("META-INF/");
    }

    public static String className(String file) {
        return file.substring(0, file.length() - CLASS.length());
    }

    /** Reads the named classes whole, with the rest of their nests, and returns those that are new. */
    public List<ClassInfo> include(Collection<String> names) {
        List<List<String>> wanted = names.stream()
                .map(Nests::top)
                .filter(filesByNest::containsKey)
                .filter(includedNests::add)
                .map(top -> filesByNest.getOrDefault(top, List.of()))
                .toList();
        List<ClassInfo> classes =
                wanted.parallelStream().flatMap(files -> read(files).stream()).toList();
        classes.forEach(type -> included.put(type.name(), type));
        return classes;
    }

    private List<ClassInfo> read(List<String> files) {
        List<byte[]> contents = new ArrayList<>();
        for (String file : files.stream().sorted().toList()) {
            byte[] bytes = Objects.requireNonNull(classPath.read(file));
            int needed = bytes.length > 8 && ByteBuffer.wrap(bytes).getInt() == 0xCAFEBABE
                    ? ByteBuffer.wrap(bytes).getChar(6) - VERSION_BASE
                    : -1;
            if (needed < 0) {
                throw damaged(file, new IllegalArgumentException("no class file"));
            } else if (needed > release) {
                throw new BadInput("%s in %s needs Java %d, and this is Java %d: set JAVA_HOME to a newer JDK."
                        .formatted(file, classPath.files().get(file), needed, release));
            }
            contents.add(bytes);
        }
        try {
            // A class that lies elsewhere than its name says cannot be loaded from there.
            return nests.summarise(contents).stream()
                    .filter(type -> type.local() || files.contains(type.name() + CLASS))
                    .toList();
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw damaged(files.get(0), e);
        }
    }

    private BadInput damaged(String file, Exception cause) {
        return new BadInput(
                file + " in " + classPath.files().get(file) + " is not a readable class file: build or fetch it again.",
                cause);
    }

    public Map<String, ClassInfo> included() {
        return Collections.unmodifiableMap(included);
    }

    /** Any class, or null if it is nowhere to be found. */
    public @Nullable ClassInfo find(String name) {
        ClassInfo type = included.get(name);
        return type != null
                ? type
                : declared.computeIfAbsent(name, this::declarations).orElse(null);
    }

    private Optional<ClassInfo> declarations(String name) {
        byte[] jdk = ClassPath.readFromJdk(name + CLASS);
        try {
            byte[] bytes = jdk != null ? jdk : classPath.read(name + CLASS);
            return Optional.ofNullable(bytes)
                    .map(file -> Nests.summarise(List.of(file), ClassReader.SKIP_CODE)
                            .get(0));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw damaged(name + CLASS, e);
        }
    }

    @Override
    protected List<String> supertypes(String name) {
        ClassInfo type = find(name);
        return type == null ? List.of() : type.parents();
    }

    @Override
    public boolean is(String name, int flags) {
        ClassInfo type = find(name);
        return type != null && type.is(flags);
    }

    /** The method that a class declares or inherits, preferring one with a body. */
    public @Nullable MethodInfo resolve(String owner, String signature) {
        if (signature.startsWith("<")) {
            return declared(owner, signature);
        }
        List<MethodInfo> found = findMethods(owner, name -> declared(name, signature), MethodInfo::access);
        return found.stream()
                .min(Comparator.comparing(method -> method.is(Opcodes.ACC_ABSTRACT)))
                .orElse(null);
    }

    private @Nullable MethodInfo declared(String owner, String signature) {
        ClassInfo type = find(owner);
        return type == null ? null : type.methods().get(signature);
    }

    /** The class that declares a field which the given one has or inherits. */
    public String declarer(String owner, String field) {
        return Objects.requireNonNullElse(findField(owner, name -> declares(name, field) ? name : null), owner);
    }

    boolean declares(String owner, String field) {
        ClassInfo type = find(owner);
        return type != null && type.fields().containsKey(field);
    }
}
