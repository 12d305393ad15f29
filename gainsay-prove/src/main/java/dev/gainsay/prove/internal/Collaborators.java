package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.prove.internal.run.Unseen;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The code that a call can run through objects that it was given: overrides, lambdas, and what foreign code calls back.
 * Code is <em>foreign</em> if it is the same in both versions and is not looked into: the JDK's, and libraries'.
 */
final class Collaborators {
    /**
     * A method, by a class that declares or inherits it.
     *
     * @param remote whether it is only suspected because one of the JDK's containers might be, or hold, an object of its class
     */
    record Callee(String owner, String signature, boolean remote) {}

    private static final Pattern NO_CALLBACK =
            Pattern.compile("java/.*\\.(requireNonNull|getClass|arraycopy)|java/util/Arrays\\.(copyOf(Range)?|fill)"
                    + "|java/lang/Object\\.(<init>|clone)|\\[.*\\.clone");

    /** These go through the collection that they are handed, and ask none of its elements. */
    private static final Pattern COPYING =
            Pattern.compile("java/util/(\\w*List\\.(<init>|addAll|copyOf)|Collections\\.unmodifiable\\w+)");

    /** These only store an object, or fetch one. */
    private static final Pattern STORING = Pattern.compile(
            "java/util/(\\w*List\\.(add|set|get)|Optional\\.(?!equals|hashCode|toString).*"
                    + "|[\\w$]+\\.(size|isEmpty|clear|iterator|hasNext|next|stream|keySet|values|entrySet|getKey|getValue))");

    /** These ask their argument, and none of the elements that the receiver has already. */
    private static final Pattern BY_KEY = Pattern.compile("java/util/\\w*(List|Set|Map|Collection)\\."
            + "(add|contains|containsKey|get|getOrDefault|put|putIfAbsent|merge|compute\\w*|remove|removeIf|forEach)");

    private static final Pattern CONTAINER = Pattern.compile(
            "java/lang/Iterable|java/util/(Map|Map\\$Entry|Iterator|Optional|stream/\\w+|concurrent/atomic/AtomicReference\\w*)");

    /** What the JDK calls on an object of which it knows nothing. */
    private static final Pattern ON_ANY_OBJECT =
            Pattern.compile("(equals|hashCode|toString|compareTo|compare|formatTo)\\(.*");

    /** The JDK compares, hashes, prints or formats an object of one of these through its other methods. */
    private static final Pattern LOOKED_INTO = Pattern.compile(
            "java/lang/(Throwable|Number|CharSequence)|java/util/(Collection|Map|Map\\$Entry|Date|Calendar)");

    /** The JDK's types that pass their work on to an object which they were handed earlier, with the types of that. */
    private static final Map<Pattern, List<String>> DELEGATES = Map.of(
            Pattern.compile("java/(io|util/zip|security)/\\w*(Stream|Reader|Writer)|java/util/(Scanner|Formatter)"),
            List.of("java/io/InputStream", "java/io/OutputStream", "java/lang/Readable", "java/lang/Appendable"),
            Pattern.compile("java/util/concurrent/\\w*(Executor|Future|Task|Pool|Service)\\w*|java/lang/Thread"),
            List.of("java/lang/Runnable", "java/util/concurrent/Callable"));

    private final Reach reach;
    private final Code code;
    private final Set<String> project;
    private final boolean librariesAreForeign;
    private final Map<String, List<Callee>> ofMethods = new HashMap<>();
    private final Map<Unseen.Invocation, List<Callee>> ofCalls = new HashMap<>();
    private final Map<String, List<String>> subtypes = new HashMap<>();
    private final Map<String, List<Callee>> callbacks = new HashMap<>();
    private final Map<MethodBody, Handovers> handovers = new HashMap<>();
    private @Nullable List<InvokeDynamicInsnNode> lambdas;

    /** {@code own} accepts the files in which lambdas and callbacks are sought. The rest are libraries'. */
    Collaborators(Reach reach, Predicate<String> own, boolean librariesAreForeign) {
        this.reach = reach;
        this.librariesAreForeign = librariesAreForeign;
        code = reach.code;
        project = code.classPath().files().keySet().stream()
                .filter(file -> Program.isClass(file) && own.test(file))
                .map(Program::className)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    boolean isForeign(String type) {
        String top = Nests.top(type);
        return code.isJdk(type)
                || (librariesAreForeign
                        && !project.contains(top)
                        && !project.contains(type)
                        && code.classPath().files().containsKey(top + ".class"));
    }

    Handovers handovers(MethodBody body) {
        return handovers.computeIfAbsent(body, Handovers::of);
    }

    /** What a method can run, and what sets the fields that it reads. */
    Stream<MethodInfo> withWriters(MethodInfo method) {
        return Stream.concat(
                resolved(of(method)), method.uses().stream().distinct().flatMap(use -> writers(method, use)));
    }

    Stream<MethodInfo> resolved(List<Callee> callees) {
        return callees.stream()
                .flatMap(callee -> Stream.ofNullable(reach.resolve(callee.owner, callee.signature)))
                .filter(method -> !isForeign(method.owner()));
    }

    private Stream<MethodInfo> writers(MethodInfo user, Use use) {
        if ((use.how() != Use.How.READ && use.how() != Use.How.READ_STATIC)
                || code.isJdk(use.owner())
                || Nests.top(use.owner()).equals(Nests.top(user.owner()))) {
            return Stream.empty();
        }
        return reach.nestOf(reach.program.declarer(use.owner(), use.member()))
                .filter(method -> method.uses().stream()
                        .anyMatch(its -> (its.how() == Use.How.WRITE || its.how() == Use.How.WRITE_STATIC)
                                && its.member().equals(use.member())));
    }

    /** What a method's own calls can run. */
    List<Callee> of(MethodInfo method) {
        return isForeign(method.owner())
                ? List.of()
                : ofMethods.computeIfAbsent(
                        method.key(),
                        any -> Stream.concat(
                                        method.uses().stream()
                                                .filter(use -> use.isCall() && !isForeign(use.owner()))
                                                .distinct()
                                                .flatMap(use -> targets(
                                                        use.how() == Use.How.DISPATCH, use.owner(), use.member())),
                                        reach.body(method).stream()
                                                .flatMap(body -> handovers(body).calls().stream())
                                                .filter(this::mayBeForeign)
                                                .flatMap(call -> of(call).stream()))
                                .distinct()
                                .toList());
    }

    List<Callee> of(Unseen.Invocation call) {
        return ofCalls.computeIfAbsent(
                call,
                any -> Stream.concat(
                                targets(call.virtual(), call.owner(), call.name() + call.descriptor()),
                                mayBeForeign(call) ? calledBack(call) : Stream.empty())
                        .distinct()
                        .toList());
    }

    private boolean mayBeForeign(Unseen.Invocation call) {
        if (isForeign(call.owner())) {
            return true;
        }
        MethodInfo callee = reach.resolve(call.owner(), call.name() + call.descriptor());
        return callee != null && isForeign(callee.owner());
    }

    private Stream<Callee> targets(boolean virtual, String owner, String signature) {
        Stream<Callee> named = Stream.concat(
                        isForeign(owner) ? Stream.empty() : Stream.of(owner),
                        virtual ? subtypes(owner).stream().filter(type -> runsOwn(type, signature)) : Stream.empty())
                .map(type -> new Callee(type, signature, isJdkContainer(owner)));
        return virtual ? Stream.concat(named, lambdas(owner, false)) : named;
    }

    private boolean runsOwn(String type, String signature) {
        MethodInfo method = reach.resolve(type, signature);
        return method != null && !isForeign(method.owner());
    }

    private Stream<Callee> calledBack(Unseen.Invocation call) {
        String member = call.owner() + "." + call.name();
        boolean callsFunction = call.descriptor().contains("Ljava/util/function/");
        if (!callsFunction && NO_CALLBACK.matcher(member).matches()) {
            return Stream.empty();
        }
        boolean storing = STORING.matcher(member).matches();
        boolean copying = COPYING.matcher(member).matches();
        boolean shallow = storing || copying || BY_KEY.matcher(member).matches();
        Stream<String> asked = storing && !callsFunction ? Stream.empty() : call.handed().stream();
        Stream<Callee> ofReceiver = call.virtual() ? callbacks(call.owner(), shallow) : Stream.empty();
        boolean basic = !callsFunction && call.owner().equals("java/util/Objects");
        return Stream.concat(
                ofReceiver,
                asked.flatMap(type -> callbacks(type, copying)
                        .filter(callee -> !basic || mayHoldAnything(type) || isCalledOnAnyObject(callee))));
    }

    /** What foreign code can call on an object of a type, and unless {@code shallow}, on the objects that it holds. */
    private Stream<Callee> callbacks(String given, boolean shallow) {
        Type element = given.startsWith("[") ? Type.getType(given).getElementType() : Type.getObjectType(given);
        String type = element.getInternalName();
        if (element.getSort() != Type.OBJECT || type.matches("java/lang/(Class|StringBuilder|Void)")) {
            return Stream.empty();
        }
        return callbacks
                .computeIfAbsent(type + shallow, any -> {
                    Stream<Callee> own = type.equals(Code.OBJECT)
                            ? Stream.empty()
                            : Stream.concat(
                                    subtypes(type).stream()
                                            .flatMap(each -> overridesOfForeign(each, isJdkContainer(type))),
                                    lambdas(type, false));
                    Stream<Callee> held = shallow || !mayHoldAnything(type) ? Stream.empty() : ofAnyObject();
                    return Stream.of(own, held, ofDelegates(type))
                            .flatMap(each -> each)
                            .toList();
                })
                .stream();
    }

    /** A {@code BufferedReader} may read from one of the project's readers, and an executor may run any of its tasks. */
    private Stream<Callee> ofDelegates(String type) {
        List<String> ancestors = List.copyOf(reach.program.ancestors(type));
        return DELEGATES.entrySet().stream()
                .filter(row -> ancestors.stream().anyMatch(row.getKey().asMatchPredicate()))
                .flatMap(row -> row.getValue().stream())
                .sorted()
                .flatMap(delegate -> Stream.concat(
                        subtypes(delegate).stream().flatMap(each -> overridesOfForeign(each, true)),
                        lambdas(delegate, true)));
    }

    private boolean isCalledOnAnyObject(Callee callee) {
        return ON_ANY_OBJECT.matcher(callee.signature).matches()
                || reach.program.ancestors(callee.owner).stream().anyMatch(LOOKED_INTO.asMatchPredicate());
    }

    /** The project's own classes hand over what they hold in their own code. */
    private boolean mayHoldAnything(String type) {
        return type.startsWith("[")
                || type.matches("java/(lang/(Object|Comparable)|io/Serializable)")
                || (isForeign(type) && !code.isJdk(type) && !code.is(type, Opcodes.ACC_INTERFACE | Opcodes.ACC_ENUM))
                || isContainer(type);
    }

    private boolean isJdkContainer(String type) {
        return !type.startsWith("[") && code.isJdk(type) && isContainer(type);
    }

    private boolean isContainer(String type) {
        return reach.program.ancestors(type).stream()
                .anyMatch(each -> CONTAINER.matcher(each).matches());
    }

    private Stream<Callee> ofAnyObject() {
        return Stream.concat(
                subtypes(Code.OBJECT).stream()
                        .flatMap(each -> overridesOfForeign(each, true))
                        .filter(this::isCalledOnAnyObject),
                lambdas("java/util/Comparator", true));
    }

    private Stream<Callee> overridesOfForeign(String type, boolean remote) {
        return reach.program.ancestors(type).stream()
                .filter(this::isForeign)
                .flatMap(parent -> Stream.ofNullable(reach.program.find(parent)))
                .flatMap(parent -> parent.methods().values().stream())
                .filter(method -> !method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
                        && !method.signature().startsWith("<"))
                .map(MethodInfo::signature)
                .distinct()
                .filter(signature -> runsOwn(type, signature))
                .map(signature -> new Callee(type, signature, remote));
    }

    /** A type and those below it, unless they are foreign. Local classes go by their stable names. */
    private List<String> subtypes(String type) {
        if (type.startsWith("[") || (code.isJdk(type) && code.is(type, Opcodes.ACC_FINAL))) {
            return List.of();
        }
        return subtypes.computeIfAbsent(type, any -> {
            reach.program.include(isForeign(type) ? project : code.descendants(type));
            reach.program.include(isForeign(type) ? List.of() : List.of(type));
            return List.copyOf(reach.program.included().keySet()).stream()
                    .filter(name ->
                            !isForeign(name) && reach.program.ancestors(name).contains(type))
                    .toList();
        });
    }

    private Stream<Callee> lambdas(String type, boolean remote) {
        if (!code.is(type, Opcodes.ACC_INTERFACE)) {
            return Stream.empty();
        } else if (lambdas == null) {
            lambdas = project.stream()
                    .flatMap(name -> code.get(name).methods.stream())
                    .flatMap(method -> Stream.of(method.instructions.toArray()))
                    .filter(Collaborators::passesOnLambda)
                    .map(InvokeDynamicInsnNode.class::cast)
                    .toList();
        }
        return lambdas.stream()
                .filter(lambda -> reach.program
                        .ancestors(Type.getReturnType(lambda.desc).getInternalName())
                        .contains(type))
                .map(lambda -> (Handle) lambda.bsmArgs[1])
                .filter(target -> !isForeign(target.getOwner()))
                .flatMap(target -> reach.entered(code.method(target.getOwner(), target.getName(), target.getDesc())))
                .map(method -> new Callee(method.owner(), method.signature(), remote));
    }

    static boolean passesOnLambda(AbstractInsnNode instruction) {
        return Handovers.makesLambda(instruction) && !isUsedUp(instruction);
    }

    /** Whether a lambda goes straight to a part of the JDK that hands it to no one else. */
    private static boolean isUsedUp(AbstractInsnNode lambda) {
        return Stream.iterate(lambda.getNext(), Objects::nonNull, AbstractInsnNode::getNext)
                .filter(next -> next.getOpcode() >= 0)
                .limit(1)
                .anyMatch(
                        next -> next instanceof MethodInsnNode call
                                && Type.getArgumentCount(call.desc) > 0
                                && (call.owner + "." + call.name)
                                        .matches(
                                                "java/lang/Iterable\\.forEach|java/util/(stream/\\w*Stream\\..*|Optional\\.(?!of|orElse$).*"
                                                        + "|\\w+\\.(sort|forEach(Remaining)?|merge|compute\\w*|removeIf|replaceAll))"));
    }
}
