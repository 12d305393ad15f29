package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.Declarations.Declaration;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A static field that callers can read, and whose value may differ.
 *
 * @param type its class on the new side, by its binary name
 * @param inPackage the package that it must be read from, if it is protected
 * @param changes those that its value depends on
 * @param literal whether the class files spell two different values
 */
public record ChangedConstant(
        MethodName name,
        String type,
        @Nullable String inPackage,
        Place place,
        BitSet changes,
        boolean literal,
        String signature) {
    /** Further from a change, most constants are as they were, and each costs a compilation. */
    private static final int NEAR = 2;

    /** The types whose values can be told by what they print. Other objects are looked into through their methods. */
    private static final Pattern PRINTABLE = Pattern.compile(
            "java/(lang/(String|CharSequence|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Number|Class|Object)"
                    + "|(math|time)/\\w+|util/(\\w*(List|Set|Map)|Collection|Optional\\w*|UUID|Locale|Currency|regex/Pattern)"
                    + "|nio/(charset/Charset|file/Path)|net/URI)");

    /** Those of the classes under examination, the literals first. */
    static List<ChangedConstant> find(
            Codebase old, Codebase next, Filter filter, Impact impact, IntFunction<Place> places) {
        List<ChangedConstant> found = new ArrayList<>();
        for (String owner : next.subject()) {
            ClassInfo type = next.program().included().get(owner);
            if (type != null && old.isVisible(owner, true) && next.isVisible(owner, true)) {
                fields(old, type)
                        .filter(key -> filter.admits(owner, name(key)))
                        .flatMap(key -> of(old, next, type, key, impact, places).stream())
                        .forEach(found::add);
            }
        }
        found.sort(Comparator.comparing(constant -> !constant.literal()));
        return found;
    }

    /** With those that have moved to a superclass. */
    private static Stream<String> fields(Codebase old, ClassInfo type) {
        Stream<String> before = Objects.requireNonNull(old.program().find(type.name())).fields().keySet().stream();
        return Stream.concat(type.fields().keySet().stream(), before).distinct();
    }

    private static String name(String key) {
        return key.substring(0, key.indexOf(':'));
    }

    private static Optional<ChangedConstant> of(
            Codebase old, Codebase next, ClassInfo type, String key, Impact impact, IntFunction<Place> places) {
        Map.Entry<String, Declaration> before = readable(old, type.name(), name(key));
        Map.Entry<String, Declaration> after = readable(next, type.name(), name(key));
        if (before == null || after == null || !after.getKey().equals(key)) {
            return Optional.empty();
        }
        Object was = before.getValue().value();
        Object is = after.getValue().value();
        List<String> nodes = Stream.of(old, next)
                .flatMap(side -> Stream.ofNullable(
                        DependencyGraph.staticField(side, new Use(Use.How.READ_STATIC, type.name(), key))))
                .toList();
        BitSet changes = impact.fed(nodes);
        boolean near = !changes.isEmpty() && impact.nearness(nodes).distance() <= NEAR;
        Type held = Type.getType(key.substring(key.indexOf(':') + 1));
        if ((!near && Objects.equals(was, is)) || !isPrintable(next, held)) {
            return Optional.empty();
        }
        MethodName listed = MethodName.ofField(type.name().replace('/', '.'), name(key));
        return Optional.of(new ChangedConstant(
                listed,
                held.getClassName(),
                before.getValue().is(Opcodes.ACC_PUBLIC) && after.getValue().is(Opcodes.ACC_PUBLIC)
                        ? null
                        : EntryPoints.packageOf(type.name()),
                near
                        ? places.apply(impact.nearness(nodes).root())
                        : new Place(type.source(), List.of(), listed.brief()),
                changes,
                was != null && is != null && !was.equals(is),
                AcceptedLine.of(
                        listed,
                        Change.Resource.hash(String.valueOf(was)) + impact.fingerprint(changes, true),
                        Change.Resource.hash(String.valueOf(is)) + impact.fingerprint(changes, false))));
    }

    /** The static field that a caller gets by a name, whatever its type. An enum's constants are seen through its methods. */
    private static Map.@Nullable Entry<String, Declaration> readable(Codebase side, String owner, String name) {
        return side.program().ancestors(owner).stream()
                .flatMap(ancestor -> Stream.ofNullable(side.program().included().get(ancestor)))
                .flatMap(type -> type.fields().entrySet().stream()
                        .filter(field -> field.getKey().startsWith(name + ':'))
                        .map(field -> Map.entry(field.getKey(), type)))
                .findFirst()
                .flatMap(field -> Optional.ofNullable(
                                field.getValue().declarations().members().get(field.getKey()))
                        .map(member -> Map.entry(field.getKey(), member)))
                .filter(field -> field.getValue().is(Opcodes.ACC_STATIC)
                        && field.getValue().is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
                        && !field.getValue().is(Opcodes.ACC_ENUM))
                .orElse(null);
    }

    private static boolean isPrintable(Codebase side, Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        return element.getSort() != Type.OBJECT
                || PRINTABLE.matcher(element.getInternalName()).matches()
                || side.program().is(element.getInternalName(), Opcodes.ACC_ENUM)
                || side.program().ancestors(element.getInternalName()).contains("java/lang/Record");
    }
}
