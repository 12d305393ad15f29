package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.prove.internal.code.Asserts;
import dev.gainsay.prove.internal.code.Code;
import dev.gainsay.prove.internal.run.World;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * What a comparison of two versions takes from the code around the methods.
 *
 * <p>The runs start from equal fields. A getter that did not change is still no proof of anything if the constructor
 * did, so whatever else can write those fields has to be unchanged, or proved equivalent too. The same goes for the
 * methods through which a caller sees an object that was made or changed.
 */
final class Kinship {
    private static final Pattern OUTSIDE = Pattern.compile(
            "java/lang/(Class|ClassLoader|Module|reflect/.*|invoke/MethodHandle.*)|java/util/(ResourceBundle|ServiceLoader)");
    private static final Pattern HARMLESS = Pattern.compile("(desiredAssertionStatus|get(Simple)?Name)\\(.*");
    private static final int MAX_METHODS = 5000;

    private final List<Code> codes;
    private final List<Program> programs;
    private final Map<String, Boolean> unchanged = new HashMap<>();

    Kinship(Code old, Code next) {
        codes = List.of(old, next);
        Nests nests = new Nests();
        programs = codes.stream()
                .map(code -> new Program(code.classPath(), nests, Integer.MAX_VALUE))
                .toList();
    }

    /**
     * Null if an attempt's suppositions hold, and otherwise the one that does not.
     *
     * @param equivalent proves a changed method, by its owner and its name with descriptor
     */
    @Nullable
    String objection(Attempt attempt, BiPredicate<String, String> equivalent) {
        World world = attempt.world;
        Set<String> opaque = attempt.runs.get(0).opaqueInitialisers();
        for (String type : Stream.concat(opaque.stream(), attempt.runs.get(1).opaqueInitialisers().stream())
                .toList()) {
            if (!attempt.runs.stream().allMatch(run -> run.opaqueInitialisers().contains(type))
                    || !signatures(type).stream()
                            .filter(Kinship::isInitialiser)
                            .allMatch(part -> isUnchanged(type, part))) {
                return "the static initialiser of " + Code.display(type)
                        + " is not modelled, and may differ between the versions";
            }
        }
        Map<String, List<String>> parents = world.openTests ? codes.get(1).parents() : Map.of();
        if (parents.entrySet().stream()
                .anyMatch(type -> !codes.get(0)
                        .parents()
                        .getOrDefault(type.getKey(), type.getValue())
                        .equals(type.getValue()))) {
            return "it tests the class of an object, and the class hierarchy changed";
        }
        for (String type : Stream.concat(world.consulted.stream(), world.exposed.stream())
                .distinct()
                .toList()) {
            String objection =
                    codes.get(0).isJdk(type) ? null : objection(type, world.exposed.contains(type), equivalent);
            if (objection != null) {
                return objection;
            }
        }
        return null;
    }

    private @Nullable String objection(String type, boolean exposed, BiPredicate<String, String> equivalent) {
        if (codes.stream().anyMatch(code -> code.find(type) == null || code.get(type).outerClass != null)) {
            return "it uses the fields of " + Code.display(type) + ", which is a local class or is in one version only";
        }
        Set<String> family = family(type);
        for (String owner : family) {
            for (String signature : signatures(owner)) {
                List<MethodInfo> both = programs.stream()
                        .flatMap(program -> Stream.ofNullable(resolve(program, owner, signature)))
                        .toList();
                boolean callable = isInitialiser(signature)
                        || (both.size() == 2
                                && both.stream()
                                        .noneMatch(method -> method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)));
                if (callable
                        && matters(owner, signature, type, exposed, family)
                        && !isUnchanged(owner, signature)
                        && (isInitialiser(signature) || !equivalent.test(owner, signature))) {
                    String name = isInitialiser(signature)
                            ? "the static initialiser of " + Code.display(owner)
                            : signature.startsWith("<")
                                    ? "a constructor of " + Code.display(owner)
                                    : Code.display(owner) + "#" + signature.substring(0, signature.indexOf('('));
                    return "it shares the state of " + Code.display(type) + " with " + name
                            + ", which changed and was not proved";
                }
            }
        }
        return null;
    }

    /** The classes that can get at the fields of one without going through its public members. */
    private Set<String> family(String type) {
        Set<String> family = new TreeSet<>();
        for (Code code : codes) {
            Set<String> line = code.ancestors(type).stream()
                    .filter(name -> !code.isJdk(name))
                    .collect(Collectors.toSet());
            if (code.is(type, Opcodes.ACC_RECORD)) {
                family.addAll(line);
                continue;
            }
            Set<String> tops = line.stream().map(Nests::top).collect(Collectors.toSet());
            boolean shared = code.get(type).fields.stream()
                    .anyMatch(field ->
                            (field.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC)) == 0);
            code.classPath().files().keySet().stream()
                    .filter(Program::isClass)
                    .map(Program::className)
                    .filter(name -> tops.contains(Nests.top(name))
                            || (shared && Code.folder(name).equals(Code.folder(type))))
                    .forEach(family::add);
            if (!code.is(type, Opcodes.ACC_FINAL)) {
                addSubclasses(code, type, family);
            }
        }
        return family;
    }

    private static void addSubclasses(Code code, String type, Set<String> family) {
        code.parents().forEach((name, parents) -> {
            if (parents.contains(type)) {
                family.add(name);
                addSubclasses(code, name, family);
            }
        });
    }

    private static boolean isInitialiser(String signature) {
        return signature.startsWith(MethodInfo.INITIALISER);
    }

    /** Of either version. A local class has none here: its methods count as part of the code that makes it. */
    private Set<String> signatures(String owner) {
        Set<String> all = new TreeSet<>();
        for (Program program : programs) {
            program.include(List.of(owner));
            ClassInfo type = program.included().get(owner);
            all.addAll(type == null ? Set.of() : type.methods().keySet());
        }
        return all;
    }

    private static @Nullable MethodInfo resolve(Program program, String owner, String signature) {
        program.include(List.of(owner));
        program.include(program.ancestors(owner));
        return program.resolve(owner, signature);
    }

    /** Whether a method can change the state of a class; or, if that is exposed, show it. */
    private boolean matters(String owner, String signature, String type, boolean exposed, Set<String> family) {
        Set<String> tops = family.stream().map(Nests::top).collect(Collectors.toSet());
        return programs.stream().anyMatch(program -> {
            MethodInfo start = resolve(program, owner, signature);
            boolean member = start != null
                    && !start.is(Opcodes.ACC_STATIC)
                    && !signature.startsWith("<")
                    && program.ancestors(type).contains(owner);
            return (exposed && member)
                    || reachable(program, owner, signature, name -> tops.contains(Nests.top(name))).values().stream()
                            .flatMap(method -> method.uses().stream())
                            .filter(use -> use.member().contains(":")
                                    && !use.member().startsWith(Asserts.SWITCH)
                                    && program.declarer(use.owner(), use.member())
                                            .equals(type))
                            .anyMatch(use -> exposed
                                    || use.how() == Use.How.WRITE
                                    || use.how() == Use.How.WRITE_STATIC
                                    || use.member().matches(".*:(\\[|L(?!java/lang/String;)).*"));
        });
    }

    /** Whether a method and all that it can run are the same in both versions, and look at nothing but code. */
    private boolean isUnchanged(String owner, String signature) {
        return unchanged.computeIfAbsent(owner + "." + signature, any -> {
            List<Map<String, MethodInfo>> both = programs.stream()
                    .map(program -> reachable(program, owner, signature, name -> true))
                    .toList();
            Map<String, MethodInfo> old = both.get(0);
            return old.size() <= MAX_METHODS
                    && old.keySet().equals(both.get(1).keySet())
                    && both.get(1).values().stream()
                            .allMatch(method -> method.fingerprint()
                                            == Objects.requireNonNull(old.get(method.key()))
                                                    .fingerprint()
                                    && method.uses().stream()
                                            .noneMatch(use -> use.isCall()
                                                    && OUTSIDE.matcher(use.owner())
                                                            .matches()
                                                    && !HARMLESS.matcher(use.member())
                                                            .matches()));
        });
    }

    /** The methods that one can run in the admitted classes: those that it calls, initialisers, and all of a class that it makes. */
    private static Map<String, MethodInfo> reachable(
            Program program, String owner, String signature, Predicate<String> admitted) {
        Map<String, MethodInfo> found = new LinkedHashMap<>();
        Deque<MethodInfo> open = new ArrayDeque<>(
                Stream.ofNullable(resolve(program, owner, signature)).toList());
        while (!open.isEmpty() && found.size() <= MAX_METHODS) {
            MethodInfo method = open.remove();
            if (found.putIfAbsent(method.key(), method) != null) {
                continue;
            }
            for (Use use : method.uses()) {
                if (use.owner().startsWith("[") || use.owner().startsWith("java/") || !admitted.test(use.owner())) {
                    continue;
                }
                MethodInfo callee = resolve(program, use.owner(), use.member());
                if (use.isCall() && callee != null) {
                    open.add(callee);
                }
                boolean reads =
                        use.how() == Use.How.READ_STATIC && !use.member().startsWith(Asserts.SWITCH);
                program.ancestors(use.owner()).stream()
                        .flatMap(name -> Stream.ofNullable(program.included().get(name)))
                        .flatMap(type -> type.methods().values().stream())
                        .filter(each -> isInitialiser(each.signature())
                                ? reads
                                : use.how() == Use.How.CREATE && !each.is(Opcodes.ACC_STATIC))
                        .forEach(open::add);
            }
        }
        return found;
    }
}
