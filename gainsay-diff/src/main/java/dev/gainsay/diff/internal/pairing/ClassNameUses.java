package dev.gainsay.diff.internal.pairing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.diff.internal.select.Codebase;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds where the new side depends on what a class is called, or on the package that it is in. */
final class ClassNameUses implements Opcodes {
    private static final Pattern NAMED = Pattern.compile("L([^;]+);");
    private static final Pattern NAME_GETTER = Pattern.compile("get(Simple|Canonical|Type|Package)?Name|getPackage");
    private static final String SERVICES = "META-INF/services/";

    private final Program program;
    private final ClassNodes nodes;
    private final List<MethodInfo> methods;
    private final Set<String> spelt = new HashSet<>();
    private final List<MethodInfo> nameReaders;

    ClassNameUses(Codebase side) {

        program = side.program();
        nodes = new ClassNodes(side.files());
        methods = side.graph().methods().values().stream()
                .filter(method -> side.subject().contains(Nests.top(method.owner())))
                .toList();
        methods.forEach(method -> method.constants().forEach(constant -> spelt.add(constant.toString())));
        for (String file : side.files().files().keySet()) {
            if (file.startsWith(SERVICES)) {
                spelt.add(file.substring(SERVICES.length()));
                spelt.addAll(List.of(
                        new String(Objects.requireNonNull(side.files().read(file)), UTF_8).split("[\\s#\uFEFF]+")));
            }
        }
        nameReaders = methods.stream()
                .filter(method -> method.uses().stream().anyMatch(ClassNameUses::getsName))
                .filter(method ->
                        method.uses().stream().noneMatch(use -> use.name().matches("getLog(ger)?")))
                .toList();
    }

    private static boolean getsName(Use use) {
        return use.owner().equals("java/lang/Class")
                && NAME_GETTER.matcher(use.name()).matches();
    }

    /** The folder of a class's package, with its last slash. */
    static String folder(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    /** The classes that a method uses, takes or returns. */
    static Stream<String> mentioned(MethodInfo method) {
        return Stream.concat(
                method.uses().stream().map(Use::owner),
                NAMED.matcher(method.descriptor()).results().map(named -> named.group(1)));
    }

    /** By top-level class, why it would not run as it does if classes had these other names. */
    Map<String, String> obstaclesTo(Map<String, String> oldNames) {
        Map<String, String> obstacles = new HashMap<>();
        oldNames.forEach((is, was) -> {
            if (spelt.contains(is.replace('/', '.')) || spelt.contains(was.replace('/', '.'))) {
                obstacles.put(Nests.top(is), "a string or a list of services spells one of its names");
            }
            if (!folder(is).equals(folder(was)) && loadsResource(is)) {
                obstacles.put(Nests.top(is), "it loads a resource from its package");
            }
        });
        for (ClassInfo type : program.included().values()) {
            Stream<Use> uses = Stream.concat(
                    type.parents().stream().map(parent -> new Use(Use.How.NAME, parent, "")),
                    type.methods().values().stream().flatMap(method -> method.uses().stream()));
            uses.filter(use -> areParted(type.name(), use.owner(), oldNames) && !isPublic(use))
                    .flatMap(use -> Stream.of(type.name(), use.owner()))
                    .forEach(name -> obstacles.put(Nests.top(name), "it needs the package that it has moved to"));
        }
        return obstacles;
    }

    private boolean loadsResource(String name) {
        return methods.stream()
                .filter(method -> method.uses().stream()
                        .anyMatch(use -> use.owner().equals("java/lang/Class")
                                && use.name().startsWith("getResource")))
                .filter(method ->
                        method.owner().equals(name) || mentioned(method).anyMatch(name::equals))
                .anyMatch(method -> method.constants().stream()
                        .noneMatch(constant -> constant.toString().startsWith("/")));
    }

    private static boolean areParted(String one, String other, Map<String, String> oldNames) {
        return folder(one).equals(folder(other)) && !oldFolder(one, oldNames).equals(oldFolder(other, oldNames));
    }

    /** A local class has a name of its own here, so it goes by its top-level class. */
    private static String oldFolder(String name, Map<String, String> oldNames) {
        return folder(oldNames.getOrDefault(name, oldNames.getOrDefault(Nests.top(name), name)));
    }

    private boolean isPublic(Use use) {
        if (!program.is(use.owner(), ACC_PUBLIC)) {
            return false;
        } else if (use.isCall()) {
            MethodInfo method = program.resolve(use.owner(), use.member());
            return method == null || method.is(ACC_PUBLIC);
        } else if (use.isOfField()) {
            ClassInfo declarer = program.find(program.declarer(use.owner(), use.member()));
            return declarer == null || (declarer.fields().getOrDefault(use.member(), 0) & ACC_PUBLIC) != 0;
        }
        return true;
    }

    /** What may show that a class has another name, which no comparison under the old one can see; or null. */
    @Nullable
    String showing(String is, String was) {
        ClassInfo type = Objects.requireNonNull(program.find(is));
        Set<String> ancestors = program.ancestors(is);
        if (type.fields().containsKey("serialVersionUID:J") && !ancestors.contains("java/lang/Throwable")) {
            return "its name is in its serialised form";
        }
        boolean namesakes = is.replaceFirst(".*[/$]", "").equals(was.replaceFirst(".*[/$]", ""));
        return nameReaders.stream()
                .filter(reader -> Stream.of(nodes.method(reader).instructions.toArray())
                        .anyMatch(instruction -> instruction instanceof MethodInsnNode call
                                && getsName(new Use(Use.How.DISPATCH, call.owner, call.name))
                                && !(namesakes && call.name.equals("getSimpleName"))
                                && mayBeOf(is, call, reader)))
                .findFirst()
                .map(method ->
                        Nests.top(method.owner()).replaceFirst(".*/", "") + "." + method.name() + " may show its name")
                .orElse(null);
    }

    /** Whether the class that is asked for its name may be this one: it is spelt there, is the reader's, or is made nearby. */
    private boolean mayBeOf(String type, MethodInsnNode call, MethodInfo reader) {
        AbstractInsnNode asked = before(call);
        if (asked instanceof LdcInsnNode literal) {
            return literal.cst.equals(Type.getObjectType(type));
        } else if (asked instanceof MethodInsnNode getter
                && getter.name.equals("getClass")
                && before(getter) instanceof VarInsnNode self
                && self.var == 0
                && !reader.is(ACC_STATIC)) {
            return program.ancestors(type).contains(reader.owner());
        }
        Use calling = new Use(Use.How.CALL, reader.owner(), reader.signature());
        Use dispatching = new Use(Use.How.DISPATCH, reader.owner(), reader.signature());
        return methods.stream()
                .filter(method -> method.key().equals(reader.key())
                        || method.uses().contains(calling)
                        || method.uses().contains(dispatching))
                .anyMatch(method -> Stream.of(Use.How.CREATE, Use.How.NAME)
                                .anyMatch(how -> method.uses().contains(new Use(how, type, "")))
                        || method.descriptor().matches(".*" + Pattern.quote('L' + type + ';') + ".*\\).*"));
    }

    private static @Nullable AbstractInsnNode before(AbstractInsnNode instruction) {
        AbstractInsnNode previous = instruction.getPrevious();
        return previous == null || previous.getOpcode() >= 0 ? previous : before(previous);
    }
}
