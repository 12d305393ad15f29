package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.DependencyGraph.Nearness;
import dev.gainsay.diff.internal.select.EntryPoints.Entry;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The methods that two versions make worth examining, and what is known of them before any is run. */
public final class Selection implements SearchGoals {
    private static final int METHODS_FOR_CONSTANTS = 80;
    private static final int MAX_CONSTANTS = 1500;
    /** Far enough for a constant that is a lambda which reads a changed field. */
    private static final int NEAR_A_BUILDER = 4;

    private static final Nearness UNLIKELY = new Nearness(10, -1, false);

    private final Codebase old;
    private final Codebase next;
    private final Filter filter;
    private final InternalPackages internalPackages;
    private final Changes found;
    private final List<Change> changes;
    private final DependencyGraph influence;
    private final Map<String, Nearness> nearness;
    private final Map<String, BitSet> reached;
    private final Set<String> readingInput;
    private final Map<String, Nearness> readingEnvironment;
    private final ChangeMarks marks;

    /** The changes that a proof about a method's own code would not see. */
    private final BitSet beyondProof = new BitSet();
    /** By signature, the methods that lead to a change in classes that a caller cannot name. */
    private final Map<String, List<MethodInfo>> hidden = new HashMap<>();

    private final List<Target> targets = new ArrayList<>();
    private final List<MethodResult> oneSided = new ArrayList<>();

    /** With {@code everything}, as when the sides run in different environments, unchanged methods are selected too. */
    public Selection(Codebase old, Codebase next, Filter filter, boolean everything) {
        this.old = old;
        this.next = next;
        this.filter = filter;
        internalPackages = new InternalPackages(next.files());
        Codebase.read(old, next);
        filter.requireMatches(
                Changes.union(next.subject(), old.subject()),
                type -> Stream.concat(next.methodsOf(type), old.methodsOf(type)).map(MethodInfo::name));
        found = new Changes(old, next);
        changes = found.all();
        influence = new DependencyGraph(List.of(old, next));
        List<String> roots = changes.stream().map(Change::key).toList();
        Map<String, Nearness> byCalls = influence.nearness(roots);
        influence.linkState(method -> storesChange(method, byCalls.get(method.key())));
        passBuildersOn(roots, byCalls);
        linkConstants();
        nearness = influence.nearness(roots);
        nearness.putAll(byCalls);
        reached = influence.rootsReached(roots);
        readingInput = nearnessTo(ExternalInputs::isStandardInput).keySet();
        readingEnvironment = everything ? nearnessTo(ExternalInputs::isEnvironment) : Map.of();
        marks = new ChangeMarks(old, next, changes, nearness);
        methods()
                .filter(method -> nearness.containsKey(method.key())
                        && !method.signature().startsWith("<")
                        && !method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE))
                .filter(method -> !old.isVisible(method.owner(), true) || !next.isVisible(method.owner(), true))
                .forEach(method -> hidden.computeIfAbsent(method.signature(), any -> new ArrayList<>())
                        .add(method));
        choose(new EntryPoints(old, next, filter).list(), everything);
        skipSyntheticEntries();
    }

    private void linkConstants() {
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            beyondProof.set(
                    i,
                    change.resource() != null
                            || (change.isData() && isOnBothSides(i) && influence.linkConstant(next, change.method())));
        }
        influence.linkReadersOfConstants();
    }

    @Override
    public @Nullable String obstacleToProof(Target target) {
        int change =
                target.changes().stream().filter(beyondProof::get).findFirst().orElse(-1);
        return change < 0
                ? null
                : "it depends on a constant, a resource or a class's ancestors that changed in "
                        + changes.get(change).file();
    }

    /** Kotlin's callers use public methods that javac refuses to call, such as those that hold default arguments. */
    private void skipSyntheticEntries() {
        BitSet examined = new BitSet();
        targets.forEach(target -> examined.or(target.changes()));
        for (int i = examined.nextClearBit(0); i < changes.size(); i = examined.nextClearBit(i + 1)) {
            MethodInfo method = changes.get(i).next();
            if (method != null
                    && isOnBothSides(i)
                    && method.is(Opcodes.ACC_PUBLIC)
                    && method.is(Opcodes.ACC_SYNTHETIC)
                    && !method.is(Opcodes.ACC_BRIDGE)
                    && next.subject().contains(method.owner())
                    && next.isVisible(method.owner(), true)
                    && filter.admits(method.owner(), method.name().replace("$default", ""))) {
                skipUncallable(
                        new Entry(method.owner(), changes.get(i).old(), method, true),
                        new BitSet(),
                        "it is synthetic, as Kotlin's default arguments and reified functions are");
            }
        }
    }

    private void skipUncallable(Entry entry, BitSet its, String because) {
        String reason = "Java cannot call it, because " + because + ": call it from an ordinary public function";
        oneSided.add(MethodResult.unexamined(entry.name(), Verdict.SKIPPED, reason, signature(entry, its), false));
    }

    private Map<String, Nearness> nearnessTo(Predicate<Use> wanted) {
        return influence.nearness(methods()
                .filter(method -> method.uses().stream().anyMatch(wanted))
                .map(MethodInfo::key)
                .toList());
    }

    private Stream<MethodInfo> methods() {
        return Stream.concat(next.graph().methods().values().stream(), old.graph().methods().values().stream());
    }

    /** A changed mutator is examined itself, so its readers are selected only when the user asks for a method. */
    private boolean storesChange(MethodInfo writer, @Nullable Nearness near) {
        return near != null
                && (isOfBuilder(writer)
                        ? near.distance() <= NEAR_A_BUILDER
                        : near.distance() <= 1
                                && (writer.name().equals(MethodName.CONSTRUCTOR) || filter.namesMethods()));
    }

    /** A builder of text is a thing in itself, and is not nested in what it builds. */
    private static boolean isOfBuilder(MethodInfo method) {
        return method.owner().endsWith("Builder") && method.owner().contains("$");
    }

    /** What a builder stores shows only in the methods of what it builds, after a constructor has copied it. */
    private void passBuildersOn(List<String> roots, Map<String, Nearness> byCalls) {
        Map<String, Nearness> byState = influence.nearness(roots);
        influence.linkState(method -> {
            Nearness near = byState.get(method.key());
            return near != null
                    && !near.equals(byCalls.get(method.key()))
                    && method.name().equals(MethodName.CONSTRUCTOR)
                    && method.descriptor().matches(".*\\$\\w*Builder;.*");
        });
    }

    private void choose(List<Entry> entries, boolean everything) {
        Map<MethodName, Entry> lone = new LinkedHashMap<>();
        BitSet publiclyReached = new BitSet();
        for (Entry entry : entries.stream().filter(Entry::open).toList()) {
            if (entry.old() != null
                    && entry.next() != null
                    && entry.old().is(Opcodes.ACC_STATIC) == entry.next().is(Opcodes.ACC_STATIC)) {
                consider(entry, everything, any -> true).ifPresent(target -> publiclyReached.or(target.changes()));
            } else {
                lone.merge(
                        entry.name(),
                        entry,
                        (one, other) -> new Entry(
                                one.owner(),
                                one.old() == null ? other.old() : one.old(),
                                one.next() == null ? other.next() : one.next(),
                                true));
            }
        }
        targets.forEach(target -> lone.remove(target.name()));
        lone.values().forEach(this::addOneSided);
        for (Entry entry : entries.stream().filter(entry -> !entry.open()).toList()) {
            consider(
                    entry,
                    false,
                    its -> filter.names(entry.owner(), entry.method().name())
                            || its.stream().anyMatch(change -> !publiclyReached.get(change)));
        }
    }

    private void addOneSided(Entry entry) {
        Verdict verdict =
                entry.old() == null ? Verdict.ADDED : entry.next() == null ? Verdict.REMOVED : Verdict.SKIPPED;
        String reason = verdict == Verdict.SKIPPED
                ? "its return type changed, or whether it is static, so no one call fits both sides: compare them by hand"
                : null;
        oneSided.add(MethodResult.unexamined(entry.name(), verdict, reason, signature(entry, new BitSet()), false));
    }

    private Optional<Target> consider(Entry entry, boolean always, Predicate<BitSet> wanted) {
        MethodInfo before = Objects.requireNonNull(entry.old());
        MethodInfo after = Objects.requireNonNull(entry.next());
        Set<String> nodes = new LinkedHashSet<>(List.of(after.key(), before.key()));
        hidden.getOrDefault(after.signature(), List.of()).stream()
                .filter(method -> (next.program().find(method.owner()) == null ? old : next)
                        .program()
                        .ancestors(method.owner())
                        .contains(entry.owner()))
                .forEach(method -> nodes.add(method.key()));
        Nearness near = nodes.stream()
                .flatMap(node -> Stream.ofNullable(nearness.get(node)))
                .min(Comparator.comparingInt(Nearness::distance))
                .orElse(null);
        BitSet its = new BitSet();
        nodes.forEach(node -> its.or(reached.getOrDefault(node, new BitSet())));
        boolean bodiless = before.is(Opcodes.ACC_ABSTRACT) && after.is(Opcodes.ACC_ABSTRACT);
        boolean rebased = !before.owner().equals(after.owner()) && !bodiless;
        if ((near == null && !rebased && (!always || bodiless)) || !wanted.test(its)) {
            return Optional.empty();
        }
        if (!after.name().equals(MethodName.CONSTRUCTOR) && !SourceVersion.isName(after.name())) {
            skipUncallable(entry, its, "its name is no Java name, as when Kotlin passes a value class");
            return Optional.empty();
        }
        boolean lenient = always
                || near == null
                || near.throughState()
                || changes.get(near.root()).resource() != null;
        Target target = new Target(
                targets.size(),
                entry.name(),
                after.descriptor(),
                entry.open() ? null : EntryPoints.packageOf(entry.owner()),
                List.copyOf(nodes),
                near != null
                        ? near.distance() + (bodiless ? 1 : 0)
                        : always
                                ? readingEnvironment
                                        .getOrDefault(after.key(), UNLIKELY)
                                        .distance()
                                : 1,
                near == null ? -1 : near.root(),
                its,
                filter.names(entry.owner(), after.name())
                        ? Target.Leniency.ANY
                        : lenient ? Target.Leniency.EARLIER : Target.Leniency.NONE,
                nodes.stream().anyMatch(readingInput::contains),
                signature(entry, its));
        targets.add(target);
        return Optional.of(target);
    }

    /** A fingerprint covers every change that the method can reach, so an edit to any of them gives another. */
    private String signature(Entry entry, BitSet its) {
        StringBuilder signature = new StringBuilder(entry.name().toString());
        for (boolean onOld : new boolean[] {true, false}) {
            MethodInfo own = onOld ? entry.old() : entry.next();
            long sum = its.stream()
                    .mapToLong(change -> changes.get(change).fingerprint(onOld))
                    .sum();
            signature.append(' ').append(own == null ? "none" : HexFormat.of().toHexDigits(own.fingerprint() + sum));
        }
        return signature.toString();
    }

    @Override
    public List<Target> targets() {
        return targets;
    }

    /** The public methods that were added or removed, or whose signature changed, and those that Java cannot call. */
    @Override
    public List<MethodResult> settled() {
        return oneSided;
    }

    @Override
    public ChangeMarks marks() {
        return marks;
    }

    /** The constants near a target: first those that one side lacks, then all, each by how near its method is. */
    @Override
    public List<Object> constants(Target target) {
        Set<String> near = influence.reachedFrom(target.nodes(), METHODS_FOR_CONSTANTS);
        Set<Object> constants = new LinkedHashSet<>();
        Stream<Integer> nearChanges = near.stream()
                .flatMap(node -> Stream.ofNullable(nearness.get(node)))
                .map(Nearness::root);
        nearChanges.distinct().map(changes::get).forEach(change -> constants.addAll(change.exclusiveConstants()));
        for (String node : near) {
            Stream.of(next, old)
                    .flatMap(side -> Stream.ofNullable(side.graph().methods().get(node)))
                    .forEach(method -> constants.addAll(method.constants()));
        }
        return constants.stream().limit(MAX_CONSTANTS).toList();
    }

    @Override
    public boolean isOnBothSides(int change) {
        return changes.get(change).old() != null && changes.get(change).next() != null;
    }

    /** Where a change is, on the new side if it is there. */
    @Override
    public Place place(int index) {
        Change change = changes.get(index);
        List<Integer> lines = change.resource() != null
                ? List.of()
                : ChangeMarks.changedLines(change.method().blocks(), change.next() == null ? null : change.old());
        return new Place(change.file(), lines, index, change.member());
    }

    @Override
    public boolean isInternal(Target target) {
        MethodName name = target.name();
        return !filter.names(name.type(), name.name()) && internalPackages.contain(name.type());
    }

    @Override
    public List<Obligation> obligations() {
        BitSet reachable = new BitSet();
        targets.forEach(target -> reachable.or(target.changes()));
        List<Obligation> all = Obligations.ofChanges(
                changes,
                marks,
                reached,
                change -> reachable.get(change) || isAsked(changes.get(change).method()),
                this::place);
        for (String file : filter.isEmpty() ? found.unreadResources() : List.<String>of()) {
            all.add(Obligations.ofUnread(
                    file,
                    Arrays.hashCode(old.files().read(file)),
                    Arrays.hashCode(next.files().read(file))));
        }
        return all;
    }

    private boolean isAsked(MethodInfo method) {
        return next.subject().contains(Nests.top(method.owner())) && filter.admits(method.owner(), method.name());
    }

    @Override
    public List<Place> unreached(BitSet hit, BitSet excused) {
        BitSet inScope = new BitSet();
        targets.forEach(target -> inScope.or(target.changes()));
        BitSet touched = new BitSet();
        hit.stream().forEach(mark -> touched.set(marks.all().get(mark).change()));
        hit.stream()
                .boxed()
                .flatMap(mark -> marks.staticsRead(mark).stream())
                .distinct()
                .forEach(field -> touched.or(reached.getOrDefault(field, touched)));
        List<Place> places = new ArrayList<>();
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            MethodInfo method = change.next();
            if (method == null
                    || excused.get(i)
                    || change.isCompilers()
                    || !next.subject().contains(Nests.top(method.owner()))
                    || !(inScope.get(i) || (change.old() != null && filter.admits(method.owner(), method.name())))) {
                continue;
            }
            Place place =
                    change.isData() ? place(i) : new Place(change.file(), unreachedLines(i, hit), i, change.member());
            if (change.isData()
                    ? !touched.get(i) && change.resource() == null
                    : !place.lines().isEmpty()) {
                places.add(place);
            }
        }
        if (filter.isEmpty()) {
            found.unreadResources().forEach(file -> places.add(new Place(file, List.of(), "")));
        }
        return places;
    }

    private List<Integer> unreachedLines(int change, BitSet hit) {
        BitSet one = new BitSet();
        one.set(change);
        return marks.changedBlocks(one).stream()
                .filter(mark -> !hit.get(mark))
                .mapToObj(marks.all()::get)
                .filter(mark -> !mark.onOld())
                .flatMap(mark -> mark.lines().stream())
                .distinct()
                .sorted()
                .toList();
    }
}
