package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.Declarations;
import dev.gainsay.bytecode.internal.program.Declarations.Declaration;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.diff.internal.select.EntryPoints.Entry;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Finds the package from which an example must call a method. A public handler may have a request type that is
 * package-private, and a public service a constructor that is: a framework calls them all the same.
 */
final class CallerPackage {
    private static final Pattern CLASS_NAME = Pattern.compile("L([^;<]+)[;<]");

    private CallerPackage() {}

    /** Null if any package will do. */
    static @Nullable String of(Entry entry, Codebase side) {
        String home = EntryPoints.packageOf(entry.owner());
        if (!entry.open()) {
            return EntryPoints.packageOf(entry.callableFrom());
        }
        MethodInfo method = entry.method();
        String hidden = hiddenParameters(method, side).findFirst().orElse(null);
        if (hidden != null) {
            return EntryPoints.packageOf(hidden);
        }
        boolean onObject = !method.is(Opcodes.ACC_STATIC) && !method.name().equals(MethodName.CONSTRUCTOR);
        ClassInfo owner = side.program().find(entry.owner());
        return onObject && owner != null && isMadeByContainer(owner, side) ? home : null;
    }

    /** The classes among a method's parameters and their type arguments that only their own package can name. */
    private static Stream<String> hiddenParameters(MethodInfo method, Codebase side) {
        ClassInfo owner = side.program().find(method.owner());
        Declaration declared =
                owner == null ? null : owner.declarations().members().get(method.signature());
        String generic = declared == null ? "" : declared.rest().getOrDefault("generic signature", "");
        String signature = generic.contains("(") ? generic : method.descriptor();
        return CLASS_NAME
                .matcher(signature.substring(signature.indexOf('('), signature.indexOf(')')))
                .results()
                .map(match -> match.group(1))
                .filter(type -> side.isVisible(type, false) && !side.isVisible(type, true));
    }

    /** Whether no other package can call any constructor of a class, though one is public or the class is a bean. */
    private static boolean isMadeByContainer(ClassInfo owner, Codebase side) {
        List<MethodInfo> constructors = owner.methods().values().stream()
                .filter(method -> method.signature().startsWith(MethodName.CONSTRUCTOR))
                .toList();
        List<MethodInfo> open = constructors.stream()
                .filter(constructor -> constructor.is(Opcodes.ACC_PUBLIC))
                .toList();
        if (!open.isEmpty()) {
            return open.stream()
                    .allMatch(each -> hiddenParameters(each, side).findAny().isPresent());
        }
        return Stream.concat(
                        Stream.of(Declarations.CLASS), constructors.stream().map(MethodInfo::signature))
                .flatMap(key -> Stream.ofNullable(owner.declarations().members().get(key)))
                .flatMap(declaration -> declaration.annotations().stream())
                .anyMatch(written -> NameGuesses.marksBean(written.replaceFirst("[( ].*", "")));
    }
}
