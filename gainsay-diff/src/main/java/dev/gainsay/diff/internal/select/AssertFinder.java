package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.DependencyGraph.Nearness;
import dev.gainsay.diff.internal.select.EntryPoints.Entry;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** The methods that {@code check} examines: those that can reach an assert, and those whose annotations claim something. */
public final class AssertFinder implements SearchGoals {
    private static final int METHODS_FOR_CONSTANTS = 80;
    private static final int MAX_CONSTANTS = 1500;

    /** A method with examples; {@code result} names the type that it returns. */
    public record Documentation(
            MethodName name,
            boolean isStatic,
            String result,
            String inPackage,
            Place place,
            List<Annotations.Sample> samples) {}

    private final Codebase code;
    private final Filter filter;
    private final Code classes;
    private final DependencyGraph influence;
    private final EntryPoints entryPoints;
    private final List<Change> roots = new ArrayList<>();
    private final BitSet demanding = new BitSet();

    /** The roots that only throw an {@code AssertionError}, which is also how code says that nothing calls it. */
    private final BitSet bare = new BitSet();

    /** The parts of initialisers that can reach an assert. */
    private final List<MethodInfo> assertingParts;

    private final Map<String, BitSet> partsReached;
    private final ChangeMarks marks;
    private final List<Target> targets = new ArrayList<>();
    private final Map<Integer, String> references = new HashMap<>();
    private final List<Documentation> documented = new ArrayList<>();
    private final List<MethodResult> unusable = new ArrayList<>();

    /** With {@code everything}, every method that a caller can call is examined. */
    public AssertFinder(Codebase code, Filter asked, boolean everything) {
        this.code = code;
        classes = new Code(code.files());
        Codebase.read(code, code);
        filter = asked.appliedTo(List.of(code));
        influence = DependencyGraph.ofRuns(code);
        entryPoints = new EntryPoints(code, code, filter);
        List<Entry> entries = entryPoints.list();
        Set<String> callable =
                entries.stream().map(entry -> entry.method().key()).collect(Collectors.toSet());
        code.graph().methods().values().forEach(method -> survey(method, callable.contains(method.key())));
        roots.stream().filter(Change::isOfInitialiser).forEach(this::linkUsers);
        List<String> keys = roots.stream().map(Change::key).toList();
        Map<String, Nearness> nearness = influence.nearness(keys);
        Map<String, BitSet> reached = influence.rootsReached(keys);
        assertingParts = code.graph().methods().values().stream()
                .filter(method ->
                        method.signature().startsWith(MethodInfo.INITIALISER) && reached.containsKey(method.key()))
                .toList();
        partsReached = influence.rootsReached(
                assertingParts.stream().map(MethodInfo::key).toList());
        marks = new ChangeMarks(code, code, roots, nearness);
        for (Entry entry : entries) {
            BitSet its = reached.getOrDefault(entry.method().key(), new BitSet());
            if (!entry.method().is(Opcodes.ACC_ABSTRACT) && (everything || !its.isEmpty())) {
                add(
                        entry,
                        its,
                        its.isEmpty() ? null : nearness.get(entry.method().key()));
            }
        }
    }

    /** A class is initialised before any of its methods runs, and before any of its fields is read. */
    private void linkUsers(Change part) {
        ClassInfo owner =
                Objects.requireNonNull(code.program().find(part.method().owner()));
        Stream.concat(
                        owner.methods().values().stream().map(MethodInfo::key),
                        owner.fields().keySet().stream()
                                .filter(field -> !field.startsWith(AssertPatterns.SWITCH))
                                .flatMap(field -> Stream.ofNullable(DependencyGraph.staticField(
                                        code, new Use(Use.How.READ_STATIC, owner.name(), field)))))
                .forEach(user -> influence.link(user, part.key(), 1));
    }

    /** For a part of an initialiser, the whole. */
    private MethodNode node(MethodInfo method) {
        String spelling = method.spelling();
        int dot = spelling.indexOf('.');
        int open = spelling.indexOf('(');
        String name = spelling.substring(dot + 1, open).replaceFirst("(?<=^<clinit>).*", "");
        return classes.method(spelling.substring(0, dot), name, spelling.substring(open))
                .node();
    }

    private void survey(MethodInfo method, boolean callable) {
        MethodNode node = node(method);
        Annotations annotations =
                method.is(Opcodes.ACC_SYNTHETIC) ? new Annotations(null, List.of()) : Annotations.of(node);
        Change change = new Change(method.key(), method, method, code.source(method.owner()), null);
        boolean claims = annotations.sameAs() != null
                || method.uses().stream()
                        .anyMatch(use ->
                                use.how() == Use.How.READ_STATIC && use.name().equals(AssertPatterns.SWITCH));
        if (claims || method.uses().stream().anyMatch(this::makesError)) {
            bare.set(roots.size(), !claims);
            demanding.set(
                    roots.size(),
                    Stream.of(node.instructions.toArray())
                            .anyMatch(instruction -> instruction instanceof TypeInsnNode made
                                    && made.desc.equals(AssertPatterns.ERROR)
                                    && AssertPatterns.message(made).startsWith(AssertPatterns.PROVE)));
            roots.add(change);
        }
        MethodName name = new Entry(method.owner(), method, method, false).name();
        if (!filter.admits(method.owner(), method.name())
                || (annotations.sameAs() == null && annotations.samples().isEmpty())) {
            return;
        } else if (!callable) {
            refuse(name, "an example has to call it from outside its class: make it, and its class, package-private");
        } else if (!annotations.samples().isEmpty()) {
            documented.add(new Documentation(
                    name,
                    method.is(Opcodes.ACC_STATIC),
                    Type.getReturnType(method.descriptor()).getClassName(),
                    EntryPoints.packageOf(method.owner()),
                    place(change),
                    annotations.samples()));
        }
    }

    private boolean makesError(Use use) {
        return use.how() == Use.How.CREATE
                && code.program().ancestors(use.owner()).contains(AssertPatterns.ERROR);
    }

    private void refuse(MethodName name, String reason) {
        unusable.add(MethodResult.unexamined(name, Verdict.SKIPPED, reason, name.toString(), false));
    }

    private void add(Entry entry, BitSet its, @Nullable Nearness near) {
        MethodInfo method = entry.method();
        String sameAs = code.graph().methods().containsKey(method.key())
                ? Annotations.of(node(method)).sameAs()
                : null;
        MethodInfo reference =
                sameAs == null ? null : code.program().resolve(entry.owner(), sameAs + method.descriptor());
        if (sameAs != null
                && (reference == null
                        || reference.equals(method)
                        || reference.is(Opcodes.ACC_STATIC) != method.is(Opcodes.ACC_STATIC))) {
            throw new BadInput(
                    "@SameAs on " + entry.name().brief() + " names " + sameAs
                            + ", but its class has no other such method with the same parameters, result and staticness: correct the name.");
        } else if (reference != null && reference.is(Opcodes.ACC_PRIVATE)) {
            refuse(
                    entry.name(),
                    "an example has to call " + sameAs + " from outside its class: make that package-private");
            return;
        } else if (sameAs != null) {
            references.put(targets.size(), sameAs);
        }
        boolean open = entry.open() && (reference == null || reference.is(Opcodes.ACC_PUBLIC));
        targets.add(new Target(
                targets.size(),
                entry.name(),
                method.descriptor(),
                open ? null : EntryPoints.packageOf(entry.owner()),
                List.of(method.key()),
                near == null ? 1 : near.distance(),
                near == null ? -1 : near.root(),
                its,
                Target.Leniency.ANY,
                false,
                entry.name().toString()));
    }

    @Override
    public List<Obligation> obligations() {
        BitSet uncalled = (BitSet) bare.clone();
        targets.forEach(target -> uncalled.andNot(target.changes()));
        return Obligations.ofAsserts(
                roots,
                marks,
                root -> !uncalled.get(root) && isAsked(roots.get(root).method()),
                this::place);
    }

    @Override
    public List<String> warnings() {
        List<MethodName> selected = Stream.of(
                        targets.stream().map(Target::name),
                        unusable.stream().map(MethodResult::method),
                        documented.stream().map(Documentation::name))
                .flatMap(names -> names)
                .toList();
        return filter.idlePatterns(List.of(code), entryPoints.names(), selected, "an assert");
    }

    private boolean isAsked(MethodInfo method) {
        return code.subject().contains(Nests.top(method.owner())) && filter.admits(method.owner(), method.name());
    }

    @Override
    public List<Target> targets() {
        return targets;
    }

    /** Whether a call may initialise another class than its own, and break an assert there. Any input tries its own. */
    public boolean initialisesOthersWithAsserts(Target target) {
        String own = target.name().type().replace('.', '/');
        return partsReached.getOrDefault(target.nodes().get(0), new BitSet()).stream()
                .anyMatch(part -> !assertingParts.get(part).owner().equals(own));
    }

    /** By target, the name of the method that it should agree with. */
    public Map<Integer, String> references() {
        return references;
    }

    public List<Documentation> documented() {
        return documented;
    }

    /** The methods whose annotations cannot be acted on. */
    @Override
    public List<MethodResult> settled() {
        return unusable;
    }

    @Override
    public ChangeMarks marks() {
        return marks;
    }

    @Override
    public List<Object> constants(Target target) {
        String reference = references.get(target.id());
        List<String> starts = Stream.concat(
                        target.nodes().stream(),
                        Stream.ofNullable(reference)
                                .map(name -> target.name().type().replace('.', '/') + "." + name + target.descriptor()))
                .toList();
        return influence.reachedFrom(starts, METHODS_FOR_CONSTANTS).stream()
                .flatMap(node -> Stream.ofNullable(code.graph().methods().get(node)))
                .flatMap(method -> method.constants().stream())
                .distinct()
                .limit(MAX_CONSTANTS)
                .toList();
    }

    @Override
    public Place place(int root) {
        return place(roots.get(root));
    }

    private static Place place(Change change) {
        return new Place(
                change.file(),
                ChangeMarks.changedLines(change.method().blocks(), null).stream()
                        .limit(1)
                        .toList(),
                change.member());
    }

    @Override
    public boolean isOnBothSides(int root) {
        return true;
    }

    @Override
    public boolean demandsProof(Target target) {
        return target.changes().intersects(demanding);
    }
}
