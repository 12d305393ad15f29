package dev.gainsay.prove.internal;

import static dev.gainsay.prove.internal.Reach.isInitialiser;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.prove.internal.run.ImmutableValues;
import dev.gainsay.prove.internal.run.SharedRunState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * What a comparison of two versions takes from the code around the methods.
 *
 * <p>The runs start from equal fields. A getter that did not change is still no proof of anything if the constructor
 * did, so whatever else can write those fields has to be unchanged, or proved equivalent too. The same goes for the
 * methods through which a caller sees an object that was made or changed.
 */
final class SharedState {
    /** The lemmas of earlier proofs. */
    final Map<Lemma, ProofStep> proved = new HashMap<>();

    private final List<Code> codes;
    private final List<Reach> reaches;
    final VersionPair versions;
    private final UnchangedCode unchanged;
    private final UnchangedCode unchangedWithGiven;
    private final Map<String, List<Collaborators.Callee>> suspects = new HashMap<>();

    SharedState(VersionPair versions) {
        this.versions = versions;
        codes = versions.codes;
        reaches = versions.reaches;
        unchanged = new UnchangedCode(versions, false);
        unchangedWithGiven = new UnchangedCode(versions, true);
    }

    /** Null if the initialisers and tests of class that an attempt did not see into are alike, or are left to {@code unseen} to look into. */
    @Nullable
    String objection(ProofAttempt attempt, UnseenCode unseen) {
        SharedRunState world = attempt.world;
        Set<String> opaque = attempt.runs.get(0).opaqueInitialisers();
        for (String type : Stream.concat(opaque.stream(), attempt.runs.get(1).opaqueInitialisers().stream())
                .toList()) {
            List<String> suspect = signatures(type).stream()
                    .filter(part -> isInitialiser(part) && !unchanged.has(type, part, unseen.clock))
                    .toList();
            if (!attempt.runs.stream().allMatch(run -> run.opaqueInitialisers().contains(type))
                    || !suspect.stream().allMatch(part -> versions.isAlike(versions.resolve(type, part)))) {
                return "the static initialiser of " + Code.display(type)
                        + " is not modelled, and may differ between the versions";
            }
            suspect.forEach(part -> unseen.startAt(type, part));
        }
        if (world.readsResources && !versions.sharesResources()) {
            return "it reads a resource, and some resource changed";
        }
        return world.tested.stream().anyMatch(versions::isMoved) || (world.testsAnyClass && versions.movesAny())
                ? "it tests the class of an object, and the class hierarchy changed"
                : null;
    }

    /** Null if a class is there in both versions, with the same supertypes; otherwise what is amiss. */
    @Nullable
    String objection(String type) {
        if (codes.stream().anyMatch(code -> code.find(type) == null || code.get(type).outerClass != null)) {
            return "it uses the fields of " + Code.display(type) + ", which is a local class or is in one version only";
        }
        return supertypes(0, type).equals(supertypes(1, type))
                ? null
                : "it uses " + Code.display(type) + ", whose supertypes changed";
    }

    /**
     * The methods that may have come to treat the state of a class in another way.
     *
     * @param exposed whether a caller can look at its instances or static fields afterwards; if not, they are only read
     */
    List<Collaborators.Callee> suspects(String type, boolean exposed, Runnable clock) {
        return suspects.computeIfAbsent(
                type + " " + exposed,
                any -> Stream.concat(
                                changedUsers(type, exposed, clock),
                                builders(type).flatMap(builder -> changedUsers(builder, false, clock)))
                        .distinct()
                        .toList());
    }

    private Stream<Collaborators.Callee> changedUsers(String type, boolean exposed, Runnable clock) {
        Set<String> family = family(type);
        Set<String> tops = family.stream().map(Nests::top).collect(Collectors.toSet());
        return family.stream()
                .flatMap(owner -> (owner.equals(type) ? withInherited(type) : signatures(owner))
                        .stream()
                                .filter(signature -> isCallable(owner, signature)
                                        && !(exposed || isInitialiser(signature) ? unchanged : unchangedWithGiven)
                                                .has(owner, signature, clock)
                                        && matters(owner, signature, type, exposed, tops))
                                .map(signature -> new Collaborators.Callee(owner, signature, false)));
    }

    /** The other classes of its family whose objects make one of this class, so that their state becomes its own. */
    private Stream<String> builders(String type) {
        return family(type).stream()
                .filter(owner -> !owner.equals(type) && codes.stream().allMatch(code -> code.find(owner) != null))
                .filter(owner -> signatures(owner).stream()
                        .flatMap(signature -> versions.resolve(owner, signature).stream())
                        .filter(method -> !method.is(Opcodes.ACC_STATIC))
                        .flatMap(method -> method.uses().stream())
                        .anyMatch(use ->
                                use.how() == Use.How.CREATE && use.owner().equals(type)));
    }

    private boolean isCallable(String owner, String signature) {
        List<MethodInfo> both = versions.resolve(owner, signature);
        return isInitialiser(signature)
                || (both.size() == 2
                        && both.stream().noneMatch(method -> method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)));
    }

    static String describe(String owner, String signature) {
        if (signature.startsWith("<")) {
            return (isInitialiser(signature) ? "the static initialiser of " : "a constructor of ")
                    + Code.display(owner);
        }
        return Code.display(owner) + "#" + signature.substring(0, signature.indexOf('('));
    }

    /** A class that has become a record is the same but for its methods, which are looked at one by one. */
    private Set<String> supertypes(int side, String type) {
        Set<String> supertypes = new HashSet<>(codes.get(side).ancestors(type));
        supertypes.remove("java/lang/Record");
        return supertypes;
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
                family.addAll(code.descendants(type));
            }
        }
        return family;
    }

    /** Of either version. A local class has none here: its methods count as part of the code that makes it. */
    private Set<String> signatures(String owner) {
        Set<String> all = new TreeSet<>();
        for (Reach reach : reaches) {
            reach.program.include(List.of(owner));
            ClassInfo type = reach.program.included().get(owner);
            all.addAll(type == null ? Set.of() : type.methods().keySet());
        }
        return all;
    }

    /** With those that it inherits from another class than it did. */
    private Set<String> withInherited(String type) {
        Set<String> all = signatures(type);
        codes.get(0).ancestors(type).stream()
                .flatMap(parent -> signatures(parent).stream())
                .filter(signature -> reaches.stream()
                                .flatMap(reach -> Stream.ofNullable(reach.resolve(type, signature)))
                                .map(MethodInfo::owner)
                                .distinct()
                                .count()
                        > 1)
                .forEach(all::add);
        return all;
    }

    /** Whether a method can change the state of a class; or, if that is exposed, show it. */
    private boolean matters(String owner, String signature, String type, boolean exposed, Set<String> tops) {
        return reaches.stream().anyMatch(reach -> {
            Program program = reach.program;
            MethodInfo start = reach.resolve(owner, signature);
            boolean member = start != null
                    && !start.is(Opcodes.ACC_STATIC)
                    && !signature.startsWith("<")
                    && program.ancestors(type).contains(owner);
            if (!exposed && start != null && isOfRecord(reach, start)) {
                return false;
            }
            return (exposed && member)
                    || reach
                            .from(
                                    Stream.ofNullable(start).toList(),
                                    name -> tops.contains(Nests.top(name)),
                                    method -> Stream.empty())
                            .values()
                            .stream()
                            .flatMap(method -> method.uses().stream())
                            .filter(use -> use.isOfField()
                                    && !use.member().startsWith(AssertPatterns.SWITCH)
                                    && program.declarer(use.owner(), use.member())
                                            .equals(type))
                            .anyMatch(use -> exposed
                                    || use.how() == Use.How.WRITE
                                    || use.how() == Use.How.WRITE_STATIC
                                    || mayChange(reach.code, typeOf(use), new HashSet<>()));
        });
    }

    /** Whether a method is the {@code equals}, {@code hashCode} or {@code toString} that the compiler gave a record. */
    private static boolean isOfRecord(Reach reach, MethodInfo method) {
        return !reach.code.isJdk(method.owner())
                && reach.instructions(method)
                        .anyMatch(instruction -> instruction instanceof InvokeDynamicInsnNode dynamic
                                && dynamic.bsm.getOwner().equals("java/lang/runtime/ObjectMethods"));
    }

    private static Type typeOf(Use field) {
        return Type.getType(field.member().substring(field.name().length() + 1));
    }

    /** Whether code that has read a value from a field can change it, or anything that it holds. */
    private static boolean mayChange(Code code, Type type, Set<Type> seen) {
        if (type.getSort() != Type.OBJECT || !seen.add(type)) {
            return type.getSort() == Type.ARRAY;
        }
        String name = type.getInternalName();
        if (code.isJdk(name)) {
            return !ImmutableValues.isValue(name) && !code.is(name, Opcodes.ACC_ENUM);
        }
        List<String> cases = code.cases(name);
        return cases.isEmpty()
                || cases.stream()
                        .flatMap(each -> code.fields(each).stream())
                        .filter(field -> !field.owner().equals("java/lang/Enum"))
                        .anyMatch(field -> !field.is(Opcodes.ACC_FINAL) || mayChange(code, field.type(), seen));
    }
}
