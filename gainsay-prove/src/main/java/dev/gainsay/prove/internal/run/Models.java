package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.prove.internal.model.ArrayListModel;
import dev.gainsay.prove.internal.model.CollectorModel;
import dev.gainsay.prove.internal.model.ComparatorModel;
import dev.gainsay.prove.internal.model.FixedListModel;
import dev.gainsay.prove.internal.model.GivenModel;
import dev.gainsay.prove.internal.model.JoinerModel;
import dev.gainsay.prove.internal.model.Key;
import dev.gainsay.prove.internal.model.ListWalk;
import dev.gainsay.prove.internal.model.MapModel;
import dev.gainsay.prove.internal.model.SetModel;
import dev.gainsay.prove.internal.model.Slots;
import dev.gainsay.prove.internal.model.StreamModel;
import dev.gainsay.prove.internal.model.UtilityModel;
import dev.gainsay.prove.internal.model.Walk;
import dev.gainsay.prove.internal.term.Term;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the model that stands in for a class or a method of the JDK's. */
public final class Models {
    static final String SLOTS = Type.getInternalName(Slots.class);
    static final String LIST_WALK = Type.getInternalName(ListWalk.class);

    private static final String FOLDER = Code.folder(SLOTS);
    private static final String GIVEN = Type.getInternalName(GivenModel.class);

    /** The models of the classes that code makes with {@code new}. */
    public static final Map<Class<?>, Class<?>> OF_CLASSES = Map.of(
            ArrayList.class, ArrayListModel.class,
            HashMap.class, MapModel.class,
            LinkedHashMap.class, MapModel.Linked.class,
            TreeMap.class, MapModel.Sorted.class,
            HashSet.class, SetModel.class,
            LinkedHashSet.class, SetModel.Linked.class,
            TreeSet.class, SetModel.Sorted.class,
            java.util.StringJoiner.class, JoinerModel.class);

    private static final Map<String, String> INSTANCES = names(OF_CLASSES);

    /** The models whose static methods stand in for those of a class, or for its default ones. */
    private static final Map<String, String> STATICS = names(Map.of(
            List.class, FixedListModel.class,
            Collectors.class, CollectorModel.class,
            Comparator.class, ComparatorModel.class,
            Objects.class, UtilityModel.class,
            String.class, UtilityModel.class,
            Collections.class, UtilityModel.class));

    /** What the user's code knows of an object whose real class is hidden in the JDK. */
    private static final Map<String, String> FACES = names(Map.of(
            FixedListModel.class, List.class,
            Walk.class, Iterator.class,
            ListWalk.class, Iterator.class,
            StreamModel.class, Stream.class,
            StreamModel.Ints.class, IntStream.class,
            StreamModel.Longs.class, java.util.stream.LongStream.class,
            CollectorModel.class, Collector.class));

    /** By name and descriptor: the ways to read a collection or a map. */
    private static final Pattern READER = Pattern.compile(
            "(size|isEmpty|iterator|spliterator|stream|toArray|keySet|values|entrySet)\\(\\).*"
                    + "|(get|getOrDefault|contains|containsKey|forEach)\\((I|Ljava/lang/Object;|Ljava/util/function/\\w+;)+\\)[ZVL].*");

    private final Map<String, Boolean> redefined = new HashMap<>();
    private final Machine machine;
    private final Code code;

    Models(Machine machine) {
        this.machine = machine;
        code = machine.code;
    }

    private static Map<String, String> names(Map<Class<?>, Class<?>> classes) {
        return classes.entrySet().stream()
                .collect(Collectors.toMap(
                        each -> Type.getInternalName(each.getKey()), each -> Type.getInternalName(each.getValue())));
    }

    /** The class file of a model; null for any other name. */
    public static byte @Nullable [] read(String name) {
        try (InputStream in = isModel(name) ? Slots.class.getResourceAsStream("/" + name + ".class") : null) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isModel(String type) {
        return type.startsWith(FOLDER);
    }

    /** The model that has the fields and methods of a new object of a class; null if none has. */
    static @Nullable String of(String type) {
        return isModel(type) ? type : INSTANCES.get(type);
    }

    /** The type that the user's code can know an object to have. */
    static String face(String type) {
        return isModel(type) ? FACES.getOrDefault(type, Code.OBJECT) : type;
    }

    /** For a call on a new object, or for its constructor. */
    @Nullable
    MethodBody forNew(MethodInsnNode call, List<Term> arguments) {
        Term receiver = arguments.get(0);
        String type = machine.world.typeOf(receiver);
        String model = of(type);
        List<Type> inputs = List.of(Type.getArgumentTypes(call.desc));
        List<Term> rest = arguments.subList(1, arguments.size());
        if (model == null || (type.startsWith("java/util/Tree") && !rest.isEmpty() && !isSortable(rest.get(0)))) {
            return null;
        }
        return (call.name.equals("<init>") ? Stream.of(code.get(model)) : code.chain(model).stream())
                .filter(each -> isModel(each.name))
                .flatMap(each -> Stream.ofNullable(find(each.name, false, call.name, inputs, rest)))
                .findFirst()
                .orElse(null);
    }

    /** Equal strings and boxes, and no others, compare as equal. */
    private boolean isSortable(Term key) {
        return Heap.objects(key).stream()
                .map(machine.world::typeOf)
                .allMatch(type -> type.equals(Code.STRING) || Library.unboxed(type) != null);
    }

    /** For a static or default method. */
    @Nullable
    MethodBody forMethod(MethodBody callee, List<Term> arguments) {
        String model = STATICS.get(callee.owner());
        return model == null ? null : find(model, true, callee.node().name, callee.inputs(), arguments);
    }

    /** For a question to a collection, map or entry of a JDK type. */
    @Nullable
    MethodBody forGiven(String type, MethodInsnNode call, List<Term> arguments) {
        if (!code.isJdk(type) || (isMap(type) && hasOwnRules(call.name))) {
            return null;
        }
        for (String face : List.of("java/util/List", "java/util/Collection", "java/util/Map", "java/util/Map$Entry")) {
            List<Type> inputs = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
            inputs.add(0, Type.getObjectType(face));
            MethodBody model = code.isSubtype(type, face) && isSettled(type)
                    ? find(GIVEN, true, call.name, inputs, arguments)
                    : null;
            if (model != null && isErased(call) && !mayBeRedefined(type)) {
                return model;
            }
        }
        return null;
    }

    /** A {@code Hashtable}'s {@code forEach} runs the other way round than its iterators. */
    private boolean hasOwnRules(String methodOfMap) {
        return methodOfMap.startsWith("get")
                ? machine.reordersOnReading()
                : methodOfMap.equals("forEach") && machine.isMentioned("java/util/Hashtable");
    }

    /**
     * Whether an object may be of a class of the project that extends one of the JDK's collections and overrides a way to
     * read it. The other ways may then bypass that, as {@code HashMap.getOrDefault} does {@code get}.
     */
    private boolean mayBeRedefined(String type) {
        return redefined.computeIfAbsent(
                type,
                any -> code.parents().entrySet().stream()
                        .anyMatch(each -> each.getValue().stream()
                                .limit(1)
                                .anyMatch(parent -> parent.startsWith("java/util/")
                                        && code.isJdk(parent)
                                        && code.isSubtype(parent, type)
                                        && overridesReader(each.getKey(), parent))));
    }

    /** An abstract collection is made to be finished so, but for a map's {@code get}. */
    private boolean overridesReader(String type, String superclass) {
        boolean skeleton = code.is(superclass, Opcodes.ACC_ABSTRACT);
        return Stream.concat(Stream.of(type), code.descendants(type).stream())
                .filter(machine::isOwn)
                .flatMap(name -> code.get(name).methods.stream())
                .map(method -> method.name + method.desc)
                .anyMatch(method -> skeleton
                        ? method.startsWith("get(Ljava/lang/Object;)")
                        : READER.matcher(method).matches());
    }

    private boolean isMap(String type) {
        return code.isSubtype(type, "java/util/Map");
    }

    /** The others are made to be changed by other threads or the collector, or have rules of their own. */
    private static boolean isSettled(String type) {
        return type.matches("java/util/\\w+(\\$Entry)?") && !type.matches(".*(Weak|Identity|Properties).*");
    }

    private static boolean isErased(MethodInsnNode call) {
        Type result = Type.getReturnType(call.desc);
        return result.getSort() < Type.ARRAY
                || result.getInternalName()
                        .matches("java/lang/Object|java/util/(Set|Collection|Iterator|stream/Stream)");
    }

    private @Nullable MethodBody find(
            String model, boolean isStatic, String name, List<Type> inputs, List<Term> arguments) {
        ClassNode type = code.get(model);
        return type.methods.stream()
                .filter(method -> method.name.equals(name)
                        && (method.access & Opcodes.ACC_PUBLIC) != 0
                        && ((method.access & Opcodes.ACC_STATIC) != 0) == isStatic
                        && Type.getArgumentCount(method.desc) == inputs.size()
                        && IntStream.range(0, inputs.size())
                                .allMatch(i -> accepts(method, i, inputs.get(i), arguments.get(i))))
                .findFirst()
                .map(method -> code.declared(type, method.name, method.desc))
                .orElse(null);
    }

    private boolean accepts(MethodNode method, int index, Type given, Term argument) {
        Type wanted = Type.getArgumentTypes(method.desc)[index];
        if (wanted.getSort() == Type.OBJECT && isModel(wanted.getInternalName())) {
            return face(wanted.getInternalName()).equals(given.getInternalName())
                    && argument.leaves().stream()
                            .allMatch(leaf -> machine.world.typeOf(leaf).equals(wanted.getInternalName()));
        }
        List<AnnotationNode>[] marks = method.invisibleParameterAnnotations;
        boolean key = marks != null
                && marks[index] != null
                && marks[index].stream().anyMatch(mark -> mark.desc.equals(Type.getDescriptor(Key.class)));
        return wanted.equals(given) && (!key || machine.values.isKey(argument));
    }
}
