package dev.gainsay.bytecode.internal.code;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.Hierarchy;
import dev.gainsay.bytecode.internal.program.Program;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes of one class path and of the JDK, by internal name. It is for one thread at a time. */
public final class Code extends Hierarchy {
    public static final String OBJECT = "java/lang/Object";
    public static final String STRING = "java/lang/String";

    /** A field and the class that declares it. */
    public record Field(String owner, FieldNode node) {
        public boolean is(int flag) {
            return (node.access & flag) != 0;
        }

        public Type type() {
            return Type.getType(node.desc);
        }

        public String key() {
            return node.desc + " " + owner + "." + node.name;
        }
    }

    private final ClassPath classPath;
    private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
    private final Set<String> ofJdk = new HashSet<>();
    private final Function<String, byte @Nullable []> builtIn;
    private final Map<String, Boolean> mentioned = new HashMap<>();
    private final IdentityHashMap<MethodNode, MethodBody> bodies = new IdentityHashMap<>();
    private final Map<String, List<String>> parents = new HashMap<>();

    public Code(ClassPath classPath) {
        this(classPath, name -> null);
    }

    /** {@code builtIn} gives the class files, by internal name, of any more classes that count as the JDK's. */
    public Code(ClassPath classPath, Function<String, byte @Nullable []> builtIn) {
        this.classPath = classPath;
        this.builtIn = builtIn;
    }

    /** Whether any class in the same jar or folder as the given one has a text among its names and constants. */
    public boolean isMentionedBeside(String type, String text) {
        Path entry = classPath.files().get(type + ".class");
        return mentioned.computeIfAbsent(
                entry + " " + text,
                any -> classPath.files().entrySet().stream()
                        .filter(file -> file.getValue().equals(entry) && Program.isClass(file.getKey()))
                        .anyMatch(file -> mentions(Program.className(file.getKey()), text)));
    }

    /** Whether a class on the class path has a text among its names and constants. */
    public boolean mentions(String type, String text) {
        byte[] bytes = classPath.read(type + ".class");
        return bytes != null && new String(bytes, StandardCharsets.UTF_8).contains(text);
    }

    public ClassPath classPath() {
        return classPath;
    }

    /** A class's name as Java has it. */
    public static String display(String name) {
        return Type.getObjectType(name).getClassName();
    }

    /** A class's package, as the start of its internal name. */
    public static String folder(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    public @Nullable ClassNode find(String name) {
        return classes.computeIfAbsent(name, this::read).orElse(null);
    }

    public ClassNode get(String name) {
        ClassNode type = find(name);
        if (type == null) {
            throw new Unmodelled("needs " + display(name) + ", which is not on the class path");
        }
        return type;
    }

    private Optional<ClassNode> read(String name) {
        byte[] own = builtIn.apply(name);
        byte[] jdk = own != null ? own : ClassPath.readFromJdk(name + ".class");
        try {
            byte[] bytes = jdk != null ? jdk : classPath.read(name + ".class");
            if (bytes == null) {
                return Optional.empty();
            } else if (jdk != null) {
                ofJdk.add(name);
            }
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
            return Optional.of(type);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new Unmodelled("needs " + display(name) + ", whose class file cannot be read");
        }
    }

    public boolean isJdk(String name) {
        return name.startsWith("[") || (find(name) != null && ofJdk.contains(name));
    }

    @Override
    protected List<String> supertypes(String name) {
        return supertypes(get(name));
    }

    @Override
    public boolean is(String name, int flag) {
        ClassNode type = name.startsWith("[") ? null : find(name);
        return type != null && (type.access & flag) != 0;
    }

    /** Whether a type has no subtype but itself. */
    public boolean isExact(Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        return element.getSort() != Type.OBJECT || is(element.getInternalName(), Opcodes.ACC_FINAL);
    }

    /** A class and its superclasses, nearest first. */
    public List<ClassNode> chain(String name) {
        List<ClassNode> chain = new ArrayList<>();
        for (String next = name; next != null; next = get(next).superName) {
            chain.add(get(next));
        }
        return chain;
    }

    public boolean isSubtype(String sub, String sup) {
        if (sub.equals(sup) || sup.equals(OBJECT)) {
            return true;
        } else if (!sub.startsWith("[")) {
            return ancestors(sub).contains(sup);
        } else if (!sup.startsWith("[")) {
            return sup.equals("java/lang/Cloneable") || sup.equals("java/io/Serializable");
        }
        Type lower = Type.getType(sub.substring(1));
        Type upper = Type.getType(sup.substring(1));
        return lower.getSort() >= Type.ARRAY
                && upper.getSort() >= Type.ARRAY
                && isSubtype(lower.getInternalName(), upper.getInternalName());
    }

    /** Every class that an instance of a type can have, if it is final or sealed all the way down; otherwise none. */
    public List<String> cases(String name) {
        if (isExact(Type.getObjectType(name))) {
            return List.of(name);
        }
        ClassNode type = name.startsWith("[") ? null : find(name);
        if (type == null || type.permittedSubclasses == null) {
            return List.of();
        }
        List<List<String>> below =
                type.permittedSubclasses.stream().map(this::cases).toList();
        Stream<String> own = is(name, Opcodes.ACC_ABSTRACT) ? Stream.empty() : Stream.of(name);
        return below.stream().anyMatch(List::isEmpty)
                ? List.of()
                : Stream.concat(own, below.stream().flatMap(List::stream))
                        .distinct()
                        .toList();
    }

    /** The superclass and interfaces of every class on the class path. */
    public Map<String, List<String>> parents() {
        if (parents.isEmpty()) {
            classPath.files().keySet().stream().filter(Program::isClass).forEach(this::readParents);
        }
        return parents;
    }

    /** The classes on the class path that extend or implement one, directly or not. */
    public Set<String> descendants(String type) {
        Set<String> all = new TreeSet<>();
        parents().forEach((name, its) -> {
            if (its.contains(type)) {
                all.add(name);
                all.addAll(descendants(name));
            }
        });
        return all;
    }

    private void readParents(String file) {
        try {
            ClassReader reader = new ClassReader(classPath.read(file));
            parents.put(
                    reader.getClassName(),
                    Stream.concat(Stream.ofNullable(reader.getSuperName()), Stream.of(reader.getInterfaces()))
                            .toList());
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            // A class that cannot be read cannot be loaded, so it has no instances.
        }
    }

    /** Whether a class on the class path, below the given one, declares or inherits another body for a method. */
    public boolean isOverridden(String owner, String name, String descriptor) {
        return parents().entrySet().stream()
                .filter(entry -> entry.getValue().contains(owner))
                .anyMatch(child -> !method(child.getKey(), name, descriptor).equals(method(owner, name, descriptor))
                        || isOverridden(child.getKey(), name, descriptor));
    }

    public Field field(FieldInsnNode access) {
        Field field = findField(
                access.owner,
                name -> get(name).fields.stream()
                        .filter(each -> each.name.equals(access.name) && each.desc.equals(access.desc))
                        .map(each -> new Field(name, each))
                        .findFirst()
                        .orElse(null));
        if (field == null) {
            throw new Unmodelled("uses the missing field " + display(access.owner) + "#" + access.name);
        }
        return field;
    }

    /** The instance fields of a class, inherited ones too. */
    public List<Field> fields(String name) {
        return chain(name).stream()
                .flatMap(type -> type.fields.stream().map(field -> new Field(type.name, field)))
                .filter(field -> !field.is(Opcodes.ACC_STATIC))
                .toList();
    }

    public @Nullable MethodBody declared(ClassNode type, String name, String descriptor) {
        return type.methods.stream()
                .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                .findFirst()
                .map(method ->
                        bodies.computeIfAbsent(method, any -> new MethodBody(type.name, method, isJdk(type.name))))
                .orElse(null);
    }

    /** The method that a class declares or inherits: from a superclass if one has it, or else the most specific. */
    public MethodBody method(String owner, String name, String descriptor) {
        List<MethodBody> found = findMethods(
                owner.startsWith("[") ? OBJECT : owner,
                type -> declared(get(type), name, descriptor),
                body -> body.node().access);
        if (found.size() != 1) {
            throw new Unmodelled("calls " + display(owner) + "#" + name + ", which has no one definition");
        }
        return found.get(0);
    }
}
