package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.prove.internal.run.Reflection;
import dev.gainsay.prove.internal.run.Unseen;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * Checks that the code which two runs did not enter is the same in both versions. It follows the calls from there
 * through what is unchanged, and asks for a proof of each changed method that it meets.
 */
final class UnseenCode {
    private static final String THROWABLE = "java/lang/Throwable";

    /** By {@code owner.name}: the JDK's methods that apply {@code ==} to what they are handed. */
    private static final Pattern BY_IDENTITY =
            Pattern.compile("java/(util/IdentityHashMap\\..*|lang/System\\.identityHashCode"
                    + "|util/concurrent/atomic/Atomic\\w*Reference\\w*\\.\\w*[cC]ompareAnd\\w+)");

    /** The classes whose fields that code reads, and those whose objects it changes or makes. */
    final Set<String> consulted = new TreeSet<>();

    final Set<String> exposed = new TreeSet<>();

    /** The classes whose initialisers call a changed method, which then finds some of their constants not yet set. */
    final Set<String> initialising = new TreeSet<>();

    /** Whether the runs or that code look into an exception, and whether that code applies {@code ==} to strings or boxes. */
    boolean readsExceptions;

    boolean comparesValues;

    /** Whether that code makes a lambda, or an object of another class, that it may pass on as a function. */
    boolean makesFunctions;

    boolean capturesOutput;

    /** Where that code uses reflection, in words; null if it does not. */
    @Nullable
    String reflection;

    /** Throws once the time is up. */
    final Runnable clock;

    private final VersionPair versions;
    private final Set<Collaborators.Callee> seen = new HashSet<>();
    private final Deque<Collaborators.Callee> open = new ArrayDeque<>();

    UnseenCode(VersionPair versions, Runnable clock) {
        this.versions = versions;
        this.clock = clock;
    }

    /** Adds a method that has not changed, with the initialisers that a call of it sets off. */
    void startAt(String owner, String signature) {
        open.add(new Collaborators.Callee(owner, signature, false));
        versions.reaches.forEach(reach -> note(reach, new Use(Use.How.CALL, owner, signature), false));
    }

    /** Null if all of it is alike, and otherwise what is not. */
    @Nullable
    String objection(List<Set<Unseen>> bySide, BiPredicate<String, String> equivalent) {
        for (int side = 0; side < bySide.size(); side++) {
            for (Unseen unseen : bySide.get(side)) {
                String objection = start(side, unseen);
                if (objection != null) {
                    return objection;
                }
            }
        }
        return walk(equivalent);
    }

    /** Null if a method is unchanged and leads only to what is alike. Otherwise the end of a sentence, and nothing of it is kept. */
    @Nullable
    String objectionTo(Collaborators.Callee method, BiPredicate<String, String> equivalent) {
        if (!versions.isAlike(versions.resolve(method.owner(), method.signature()))) {
            return ", which changed and was not proved";
        }
        List<Set<?>> kept = List.of(seen, consulted, exposed);
        List<Set<?>> before = kept.stream().<Set<?>>map(Set::copyOf).toList();
        startAt(method.owner(), method.signature());
        String objection = walk(equivalent);
        if (objection == null) {
            return null;
        }
        open.clear();
        IntStream.range(0, kept.size()).forEach(i -> kept.get(i).retainAll(before.get(i)));
        return ", and " + objection.replaceFirst("^its calls", "that method's calls");
    }

    private @Nullable String walk(BiPredicate<String, String> equivalent) {
        while (!open.isEmpty()) {
            clock.run();
            Collaborators.Callee callee = open.remove();
            String objection = seen.add(callee) ? follow(callee, equivalent) : null;
            if (objection != null) {
                return objection;
            } else if (seen.size() > Reach.MAX_METHODS) {
                return "its calls may lead to too many methods to check";
            }
        }
        return null;
    }

    private @Nullable String start(int side, Unseen unseen) {
        Reach reach = versions.reaches.get(side);
        if (unseen instanceof Unseen.Invocation call) {
            versions.collaborators.forEach(each -> open.addAll(each.of(call)));
            // The JDK can see the order of an enum's constants.
            Stream.concat(Stream.of(call.owner()), call.handed().stream())
                    .filter(type -> reach.code.is(type, Opcodes.ACC_ENUM))
                    .forEach(consulted::add);
            readsExceptions |= readsException(reach, call);
            comparesValues |= comparesByIdentity(call);
            if (!reach.code.isJdk(call.owner())
                    && versions.collaborators.get(side).isForeign(call.owner())) {
                // A library may find the getters of what it is handed by reflection.
                call.handed().stream().filter(type -> !reach.code.isJdk(type)).forEach(exposed::add);
            }
        } else if (unseen instanceof Unseen.Body lambda) {
            MethodInfo body = reach.info(lambda.method());
            return body.uses().stream().anyMatch(versions.programs::isRelinked)
                    ? "it hands over a lambda whose names have come to mean something else"
                    : enter(side, body, false);
        } else if (unseen instanceof Unseen.Defaults defaults) {
            addDefaults(defaults.type(), false);
        } else if (unseen instanceof Unseen.Members members) {
            String type = versions.stableName(side, members.type());
            reach.nestOf(type)
                    .filter(method ->
                            method.owner().equals(type) && !method.signature().startsWith("<"))
                    .forEach(method -> open.add(new Collaborators.Callee(type, method.signature(), false)));
            addMembers(type);
        }
        return null;
    }

    private static boolean comparesByIdentity(Unseen.Invocation call) {
        return BY_IDENTITY.matcher(call.owner() + "." + call.name()).matches();
    }

    private static boolean readsException(Reach reach, Unseen.Invocation call) {
        Predicate<String> thrown = type -> reach.code.find(type) != null && reach.code.isSubtype(type, THROWABLE);
        return thrown.test(call.owner())
                ? !call.name().matches("<init>|addSuppressed|initCause|getCause")
                : call.handed().stream().anyMatch(thrown);
    }

    private @Nullable String follow(Collaborators.Callee callee, BiPredicate<String, String> equivalent) {
        List<MethodInfo> both = versions.resolve(callee.owner(), callee.signature());
        if (versions.isAlike(both)) {
            if (versions.collaborators.get(1).isForeign(both.get(1).owner())) {
                return null;
            }
            if (!versions.linksAlike(both)) {
                return "its calls may lead to " + SharedState.describe(callee.owner(), callee.signature())
                        + ", which fails to link in one version";
            } else if (Reach.isInitialiser(callee.signature()) && callsChange(both.get(1))) {
                initialising.add(callee.owner());
            }
            String objection = enter(0, both.get(0), callee.remote());
            return objection != null ? objection : enter(1, both.get(1), callee.remote());
        } else if (isInOneVersion(callee.owner())) {
            return null;
        }
        boolean proved = both.size() == 2
                && !Reach.isInitialiser(callee.signature())
                && equivalent.test(callee.owner(), callee.signature());
        return proved
                ? null
                : "its calls may lead to " + SharedState.describe(callee.owner(), callee.signature())
                        + (both.isEmpty() ? ", which is not on the class path" : ", which changed and was not proved");
    }

    private boolean callsChange(MethodInfo initialiser) {
        Reach reach = versions.reaches.get(1);
        Set<MethodInfo> called = new HashSet<>();
        Deque<MethodInfo> callers = new ArrayDeque<>(List.of(initialiser));
        while (!callers.isEmpty()) {
            clock.run();
            MethodInfo caller = callers.remove();
            if (!versions.isAlike(versions.resolve(caller.owner(), caller.signature()))) {
                return true;
            }
            for (Use use : caller.uses()) {
                if (use.isCall() && !versions.collaborators.get(1).isForeign(use.owner())) {
                    Stream.concat(Stream.ofNullable(reach.resolve(use.owner(), use.member())), reach.overrides(use))
                            .filter(method -> !reach.code.isJdk(method.owner()) && called.add(method))
                            .forEach(callers::add);
                }
            }
        }
        return false;
    }

    /** Only changed code can make an object of a named class that one version lacks, so no two equal inputs hold one. */
    private boolean isInOneVersion(String type) {
        return versions.codes.stream().filter(code -> code.find(type) != null).count() == 1;
    }

    private @Nullable String enter(int side, MethodInfo method, boolean remote) {
        Reach reach = versions.reaches.get(side);
        Collaborators collaborators = versions.collaborators.get(side);
        collaborators
                .of(method)
                .forEach(callee -> open.add(
                        new Collaborators.Callee(callee.owner(), callee.signature(), remote || callee.remote())));
        reach.body(method).ifPresent(body -> {
            Handovers flow = collaborators.handovers(body);
            // But for its constructors, an exception's own methods are only called by code that looks into it.
            readsExceptions |= flow.passesOnCaught()
                    || ((body.isConstructor() || !reach.code.isSubtype(body.owner(), THROWABLE))
                            && flow.calls().stream().anyMatch(call -> readsException(reach, call)));
            comparesValues |= !remote
                    && (flow.comparesValues() || flow.calls().stream().anyMatch(UnseenCode::comparesByIdentity));
            Stream.of(body.node().instructions.toArray())
                    .filter(Handovers::makesLambda)
                    .map(lambda -> Type.getReturnType(((InvokeDynamicInsnNode) lambda).desc))
                    .forEach(type -> addDefaults(type.getInternalName(), remote));
            makesFunctions |=
                    !remote && Stream.of(body.node().instructions.toArray()).anyMatch(Collaborators::passesOnLambda);
            consulted.addAll(remote ? List.of() : versions.reorderedEnumsOf(body.owner()));
        });
        for (Use use : method.uses()) {
            capturesOutput |=
                    use.owner().equals("java/lang/System") && use.name().matches("set(Out|Err)");
            if (versions.looksBeyondCode(use) && !(remote && use.isCall())) {
                String objection = "its calls may lead to " + SharedState.describe(method.owner(), method.signature())
                        + (use.isCall() ? ", which uses reflection" : ", which uses a class whose supertypes changed");
                if (!use.isCall() || !versions.wholeChange().isHiddenFrom(Reflection.of(use.owner(), use.name()))) {
                    return objection;
                }
                reflection = objection;
            } else if (use.owner().startsWith("[")
                    || collaborators.isForeign(use.owner())
                    || use.name().equals(AssertPatterns.SWITCH)) {
                continue;
            } else if (isInOneVersion(use.owner())) {
                return "its calls may lead to code that uses " + Code.display(use.owner())
                        + ", which is in one version only";
            }
            note(reach, use, remote);
        }
        return null;
    }

    private void note(Reach reach, Use use, boolean remote) {
        reach.program.include(List.of(use.owner()));
        if (use.isOfStaticField() || use.how() == Use.How.CREATE || use.how() == Use.How.CALL) {
            members(reach, use.owner())
                    .filter(method -> Reach.isInitialiser(method.signature()))
                    .forEach(part -> open.add(new Collaborators.Callee(part.owner(), part.signature(), true)));
        }
        boolean named = reach.code.find(use.owner()) != null;
        if (use.how() == Use.How.CREATE) {
            addMembers(use.owner());
            makesFunctions |= !remote
                    && reach.program.ancestors(use.owner()).stream()
                            .anyMatch(type -> type.startsWith("java/util/function/"));
        } else if (use.isOfField() && named && !remote && !reach.code.is(use.owner(), Opcodes.ACC_SYNTHETIC)) {
            boolean reads = use.how() == Use.How.READ || use.how() == Use.How.READ_STATIC;
            (reads ? consulted : exposed).add(reach.program.declarer(use.owner(), use.member()));
        } else if (use.how() == Use.How.NAME && reach.code.is(use.owner(), Opcodes.ACC_ENUM) && !remote) {
            consulted.add(use.owner());
        }
    }

    /** Whoever gets a new object can call any of its methods that both versions offer. */
    private void addMembers(String type) {
        for (Reach side : versions.reaches) {
            members(side, type)
                    .filter(method -> !method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
                            && !method.signature().startsWith("<")
                            && versions.resolve(type, method.signature()).size() == 2)
                    .forEach(method -> open.add(new Collaborators.Callee(type, method.signature(), true)));
        }
    }

    /** Whoever gets a lambda can call the default methods of its interface. */
    private void addDefaults(String type, boolean remote) {
        for (Reach side : versions.reaches) {
            members(side, type)
                    .filter(method -> !method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_ABSTRACT)
                            && versions.resolve(type, method.signature()).size() == 2)
                    .forEach(method -> open.add(new Collaborators.Callee(type, method.signature(), remote)));
        }
    }

    private Stream<MethodInfo> members(Reach reach, String type) {
        reach.program.include(List.of(type));
        List<String> own = reach.program.ancestors(type).stream()
                .filter(each -> !versions.collaborators
                        .get(versions.reaches.indexOf(reach))
                        .isForeign(each))
                .toList();
        reach.program.include(own);
        return own.stream()
                .flatMap(name -> Stream.ofNullable(reach.program.included().get(name)))
                .flatMap(each -> each.methods().values().stream());
    }
}
