package dev.gainsay.bytecode.internal.program;

import dev.gainsay.internal.expr.Literals;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;
import org.objectweb.asm.tree.TypeAnnotationNode;

/**
 * All of a class file but its code, in a normal form. With its methods' fingerprints, this is the whole class.
 *
 * <p>Left out is only what no running program is meant to see, or what compilers choose freely: debug data, the class
 * file's version, the lists of nested classes, synthetic members, annotations that are not kept for run time, and those
 * for deprecation, nullness and compilers.
 */
public final class Declarations implements Opcodes {
    /** The key of the class's own declaration. */
    public static final String CLASS = "";

    private static final int COMPILERS_FLAGS = ACC_DEPRECATED | ACC_STRICT;
    private static final Pattern NO_BEHAVIOUR = Pattern.compile(
            "java/lang/(Deprecated|FunctionalInterface|SafeVarargs)|kotlin/(Metadata|Deprecated\\w*|.*/internal/\\w+)"
                    + "|scala/reflect/Scala\\w*Signature|groovy/transform/(Generated|Internal)"
                    + "|org/checkerframework/checker/nullness/.*"
                    // A constraint such as jakarta.validation's NotNull is enforced.
                    + "|(?!.*/validat)(.*[/$])?(?i:(\\w*No[nt]Null|\\w*Nullable|Null(Un)?Marked|CheckForNull|ParametricNullness)\\w*)");

    /**
     * A class, a field or a method.
     *
     * @param annotations those that a running program can read, as they would be written
     * @param value a constant field's, or the default of an annotation's element
     * @param rest whatever else it declares, by what that is called
     */
    public record Declaration(
            int access, Set<String> annotations, @Nullable Object value, Map<String, String> rest) {
        public boolean is(int flags) {
            return (access & flags) != 0;
        }
    }

    private final ClassNode type;
    private final int access;
    private final StableNames names;
    private @Nullable Map<String, Declaration> members;

    /** Drops the code of {@code type}, and keeps the rest until it is asked for. */
    Declarations(ClassNode type, int access, StableNames names) {
        this.type = type;
        this.access = access;
        this.names = names;
        for (MethodNode method : type.methods) {
            method.instructions.clear();
            method.tryCatchBlocks.clear();
            method.localVariables = null;
        }
    }

    /** The class under {@link #CLASS}, then its fields and methods, under the keys that {@link ClassInfo} has. */
    public Map<String, Declaration> members() {
        if (members == null) {
            Map<String, Declaration> all = new LinkedHashMap<>(Map.of(CLASS, ofClass()));
            type.fields.forEach(field -> all.put(names.field(field.name, field.desc), of(field)));
            type.methods.stream()
                    .filter(method -> !method.name.equals(MethodInfo.INITIALISER))
                    .forEach(method -> all.put(names.method(type.name, method.name, method.desc), of(method)));
            all.entrySet()
                    .removeIf(member ->
                            !member.getKey().equals(CLASS) && member.getValue().is(ACC_SYNTHETIC));
            members = all;
        }
        return members;
    }

    private Declaration ofClass() {
        // Compilers differ in whether anonymous classes and enums with bodies are final, static or sealed.
        boolean implicit = type.outerClass != null || (access & ACC_ENUM) != 0;
        int free = COMPILERS_FLAGS | ACC_SUPER | (implicit ? ACC_FINAL | ACC_STATIC | ACC_ABSTRACT : 0);
        Set<String> annotations = annotations("", type.visibleAnnotations, type.visibleTypeAnnotations);
        List<String> components = new ArrayList<>();
        for (RecordComponentNode component : orNone(type.recordComponents)) {
            components.add(component.name);
            annotations.addAll(annotations(
                    " on " + component.name, component.visibleAnnotations, component.visibleTypeAnnotations));
        }
        Map<String, String> rest = rest(type.signature, type.attrs);
        rest.put(
                "supertypes",
                Hierarchy.supertypes(type).stream().map(names::map).toList().toString());
        rest.put("components", components.toString());
        rest.put("permitted subclasses", implicit ? "" : new TreeSet<>(orNone(type.permittedSubclasses)).toString());
        return new Declaration(access & ~free, annotations, null, rest);
    }

    private Declaration of(FieldNode field) {
        return new Declaration(
                field.access & ~COMPILERS_FLAGS,
                annotations("", field.visibleAnnotations, field.visibleTypeAnnotations),
                field.value,
                rest(field.signature, field.attrs));
    }

    private Declaration of(MethodNode method) {
        Set<String> annotations = annotations("", method.visibleAnnotations, method.visibleTypeAnnotations);
        for (int i = 0;
                method.visibleParameterAnnotations != null && i < method.visibleParameterAnnotations.length;
                i++) {
            annotations.addAll(annotations(" on parameter " + (i + 1), method.visibleParameterAnnotations[i], null));
        }
        boolean generated = type.outerClass != null && method.name.equals("<init>");
        Map<String, String> rest = rest(generated ? null : method.signature, method.attrs);
        rest.put("throws clause", new TreeSet<>(method.exceptions).toString());
        rest.put(
                "parameter names",
                orNone(method.parameters).stream()
                        .filter(parameter -> parameter.name != null)
                        .map(parameter -> parameter.name)
                        .collect(Collectors.joining(",")));
        return new Declaration(
                method.access & ~COMPILERS_FLAGS,
                annotations,
                method.annotationDefault == null ? null : print(method.annotationDefault),
                rest);
    }

    private static Map<String, String> rest(@Nullable String signature, @Nullable List<Attribute> attributes) {
        return new TreeMap<>(Map.of(
                "generic signature",
                String.valueOf(signature),
                "attributes",
                orNone(attributes).stream().map(each -> each.type).sorted().collect(Collectors.joining(","))));
    }

    private static Set<String> annotations(
            String where, @Nullable List<AnnotationNode> plain, @Nullable List<TypeAnnotationNode> ofTypes) {
        Set<String> all = new TreeSet<>();
        Stream.concat(orNone(plain).stream(), orNone(ofTypes).stream())
                .filter(each -> !NO_BEHAVIOUR
                        .matcher(Type.getType(each.desc).getInternalName())
                        .matches())
                .forEach(each -> all.add(print(each)
                        + (each instanceof TypeAnnotationNode typed
                                ? " on a type (" + Integer.toHexString(typed.typeRef)
                                        + Objects.toString(typed.typePath, "") + ")"
                                : where)));
        return all;
    }

    /** ASM gives an annotation's elements as names and values in turn, and an enum's constant as two strings. */
    private static String print(Object value) {
        if (value instanceof AnnotationNode annotation) {
            List<Object> pairs = orNone(annotation.values);
            String elements = IntStream.range(0, pairs.size() / 2)
                    .mapToObj(i -> pairs.get(2 * i) + " = " + print(pairs.get(2 * i + 1)))
                    .sorted()
                    .collect(Collectors.joining(", ", "(", ")"));
            return "@" + Type.getType(annotation.desc).getClassName() + (pairs.isEmpty() ? "" : elements);
        } else if (value instanceof String[] constant) {
            return constant[1];
        } else if (value instanceof List<?> many) {
            return many.stream().map(Declarations::print).collect(Collectors.joining(", ", "{", "}"));
        } else if (value.getClass().isArray()) {
            Object[] boxed = new Object[Array.getLength(value)];
            Arrays.setAll(boxed, i -> Array.get(value, i));
            return print(List.of(boxed));
        }
        return value instanceof Type named ? named.getClassName() + ".class" : Literals.of(value);
    }

    private static <T> List<T> orNone(@Nullable List<T> list) {
        return Objects.requireNonNullElse(list, List.of());
    }
}
