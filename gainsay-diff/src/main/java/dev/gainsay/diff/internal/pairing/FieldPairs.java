package dev.gainsay.diff.internal.pairing;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.Declarations.Declaration;
import dev.gainsay.diff.internal.select.Codebase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** Pairs a class's removed with its added private fields, by their types and the methods that use them. */
final class FieldPairs implements Opcodes {
    /** Too little to outweigh a user, and enough to settle a tie. */
    private static final double SAME_PLACE = 0.01;

    private FieldPairs() {}

    /**
     * The old name of each, by its owner, a dot and its key on the new side. A field whose name can be seen has none.
     *
     * @param reflectedOn whether some code may look into a class
     */
    static Map<String, String> oldNames(Codebase old, Codebase next, Predicate<String> reflectedOn) {
        Map<String, String> oldNames = new HashMap<>();
        for (String name : next.subject()) {
            ClassInfo before = old.program().included().get(name);
            ClassInfo after = next.program().included().get(name);
            if (before == null || after == null || before.fields().equals(after.fields())) {
                continue;
            }
            List<String> removed = lone(old, before, after, next);
            List<String> added = lone(next, after, before, old);
            BestMatches matching = new BestMatches();
            for (String was : removed) {
                for (String is : added) {
                    double users = Similarity.overlap(users(before, was), users(after, is));
                    if (users > 0 && kind(before, was).equals(kind(after, is)) && !isSpelt(after, was, is)) {
                        double place = removed.indexOf(was) == added.indexOf(is) ? SAME_PLACE : 0;
                        matching.offer(was, is, users + place);
                    }
                }
            }
            matching.best().stream()
                    .filter(any -> !reflectedOn.test(name))
                    .forEach(match -> oldNames.put(name + '.' + match.added(), name(match.removed())));
        }
        return oldNames;
    }

    private static List<String> lone(Codebase side, ClassInfo type, ClassInfo other, Codebase otherSide) {
        boolean serial = side.program().ancestors(type.name()).contains("java/io/Serializable");
        return type.fields().keySet().stream()
                .filter(key -> {
                    Declaration field = type.declarations().members().get(key);
                    return field != null
                            && field.is(ACC_PRIVATE)
                            && field.annotations().isEmpty()
                            && !(serial && !type.is(ACC_ENUM) && (!field.is(ACC_STATIC) || key.startsWith("serial")));
                })
                .filter(key -> otherSide.program().ancestors(other.name()).stream()
                        .flatMap(ancestor ->
                                Stream.ofNullable(otherSide.program().find(ancestor)))
                        .flatMap(ancestor -> ancestor.fields().keySet().stream())
                        .noneMatch(each -> name(each).equals(name(key))))
                .toList();
    }

    private static String name(String key) {
        return key.substring(0, key.indexOf(':'));
    }

    private static String kind(ClassInfo type, String key) {
        return (type.fields().getOrDefault(key, 0) & ACC_STATIC) + key.substring(key.indexOf(':'));
    }

    /** An initialiser's part is named for its field. */
    private static List<String> users(ClassInfo type, String key) {
        return type.methods().values().stream()
                .flatMap(method -> method.uses().stream()
                        .filter(use -> use.member().equals(key))
                        .map(use -> use.how() + method.name().replaceFirst("(?<=>).*", "")))
                .toList();
    }

    /** As for a field updater or a handle. */
    private static boolean isSpelt(ClassInfo type, String was, String is) {
        return type.methods().values().stream()
                .filter(method -> method.uses().stream().anyMatch(MethodPairs::looksUpByName))
                .flatMap(method -> method.constants().stream())
                .anyMatch(constant -> constant.equals(name(was)) || constant.equals(name(is)));
    }
}
