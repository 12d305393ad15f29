package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.select.DependencyGraph.Nearness;
import dev.gainsay.diff.internal.select.EntryPoints.Entry;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods that two versions make worth examining, and what is known of them before any is run. */
public final class Selection implements SearchGoals {
    private static final int METHODS_FOR_CONSTANTS = 80;
    private static final int MAX_CONSTANTS = 1500;

    private final Codebase old;
    private final Codebase next;
    private final Filter filter;
    private final InternalPackages internalPackages;
    private final ResourceChanges resources;
    private final Impact impact;
    private final List<Change> changes;
    private final ChangeMarks marks;
    private final ParserTokens tokens;
    private final EntryPoints entryPoints;
    private final TargetChoice choice;
    private final List<MethodResult> settled = new ArrayList<>();
    private final List<ChangedConstant> constants;

    /** With {@code everything}, as when the sides run in different environments, unchanged methods are selected too. */
    public Selection(Codebase old, Codebase next, Filter asked, boolean everything) {
        this.old = old;
        this.next = next;
        internalPackages = new InternalPackages(next.built().files());
        Codebase.read(old, next);
        filter = asked.appliedTo(List.of(old, next.built())).following(next.members());
        DependencyGraph graph = DependencyGraph.ofChanges(old, next);
        Users users = new Users(old, next, graph);
        Changes code = new Changes(old, next, users);
        InitialiserChanges initialisers = new InitialiserChanges(old, next);
        resources = new ResourceChanges(old, next);
        impact = new Impact(
                old,
                next,
                graph,
                joined(code.all, resources.changes, initialisers.changes),
                code.misdirected,
                filter.namesMethods());
        changes = impact.changes;
        entryPoints = new EntryPoints(old, next, filter);
        BitSet met = impact.certain(entryPoints.list().stream()
                .filter(Entry::isComparable)
                .flatMap(entry -> entryPoints.nodes(entry, impact.nearness()::containsKey).stream())
                .toList());
        Set<String> explained =
                met.stream().mapToObj(i -> changes.get(i).method().owner()).collect(Collectors.toSet());
        DeclarationChanges declarations = new DeclarationChanges(old, next, filter, users, explained);
        impact.widen(joined(code.doubts, resources.doubts, declarations.doubts), met, users, initialisers);
        marks = new ChangeMarks(old, next, changes, impact.nearness());
        choice = new TargetChoice(old, next, filter, impact, entryPoints, declarations.declared, everything);
        tokens = new ParserTokens(old, next, impact);
        constants = ChangedConstant.find(old, next, filter, impact, this::place);
        settle(declarations);
    }

    private static <T> List<T> joined(List<T> first, List<T> second, List<T> third) {
        return Stream.of(first, second, third).flatMap(List::stream).toList();
    }

    /** A method that is both declared and examined has one line to accept. */
    private void settle(DeclarationChanges declarations) {
        settled.addAll(choice.settled);
        settled.addAll(declarations.oneSided);
        new ReplacedMembers(old, next, filter).amend(settled, choice.reached(), changes);
        Map<MethodName, String> lines = new HashMap<>();
        choice.targets.forEach(target -> lines.put(target.name(), target.signature()));
        declarations.declared.forEach(
                (name, declared) -> settled.add(declared.result(lines.getOrDefault(name, declared.signature()))));
        Set<MethodName> listed = new HashSet<>(lines.keySet());
        settled.forEach(result -> listed.add(result.method()));
        constants.forEach(constant -> listed.add(constant.name()));
        BitSet lookedAt = impact.possible(choice.targets.stream()
                .flatMap(target -> target.nodes().stream())
                .toList());
        for (Doubt doubt : declarations.doubts) {
            MethodResult otherwise = doubt.otherwise();
            if (otherwise != null && !impact.changesOf(doubt).intersects(lookedAt) && listed.add(otherwise.method())) {
                settled.add(otherwise);
            }
        }
    }

    @Override
    public List<String> warnings() {
        List<MethodName> selected = Stream.of(
                        choice.targets.stream().map(Target::name),
                        settled.stream().map(MethodResult::method),
                        constants.stream().map(ChangedConstant::name))
                .flatMap(names -> names)
                .toList();
        return filter.idlePatterns(List.of(old, next), entryPoints.names(), selected, "a change");
    }

    /** The public constants whose values may differ. */
    public List<ChangedConstant> constants() {
        return constants;
    }

    /** Why no proof of a target would count, if there is a reason. */
    public @Nullable String obstacleToProof(Target target) {
        BitSet unseen = impact.possible(target.nodes());
        unseen.and(impact.beyondProof);
        target.changes().stream().filter(impact.unread::get).forEach(unseen::set);
        return unseen.isEmpty()
                ? null
                : "it depends on a constant, a resource or a declaration that changed in "
                        + changes.get(unseen.nextSetBit(0)).file();
    }

    @Override
    public List<Target> targets() {
        return choice.targets;
    }

    @Override
    public List<MethodResult> settled() {
        return settled;
    }

    @Override
    public ChangeMarks marks() {
        return marks;
    }

    /** The constants near a target: first those that one side lacks, then all, each by how near its method is. */
    @Override
    public List<Object> constants(Target target) {
        Set<String> near = impact.graph.reachedFrom(target.nodes(), METHODS_FOR_CONSTANTS);
        Set<Object> values = new LinkedHashSet<>();
        Stream<Integer> nearChanges = near.stream()
                .flatMap(node -> Stream.ofNullable(impact.nearness().get(node)))
                .map(Nearness::root);
        nearChanges.distinct().map(changes::get).forEach(change -> values.addAll(change.exclusiveConstants()));
        if (target.nearest() >= 0
                && !near.contains(changes.get(target.nearest()).key())) {
            values.addAll(tokens.leadingTo(target.nearest()));
        }
        for (String node : near) {
            Stream.of(next, old)
                    .flatMap(side -> Stream.ofNullable(side.graph().methods().get(node)))
                    .forEach(method -> values.addAll(method.constants()));
        }
        return values.stream().limit(MAX_CONSTANTS).toList();
    }

    @Override
    public boolean isOnBothSides(int change) {
        return changes.get(change).isOnBothSides();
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
        return !filter.names(name.type(), name.name())
                && internalPackages.contain(next.members().now(name.type()));
    }

    @Override
    public boolean reachesOnlyDependencies(Target target) {
        return target.nearest() >= 0 && !impact.isOwn(target.nearest());
    }

    @Override
    public List<Obligation> obligations() {
        BitSet reachable = choice.reached();
        BitSet doubtful = impact.doubtful();
        List<Obligation> all = Obligations.ofChanges(
                changes,
                marks,
                impact.fed(),
                change -> reachable.get(change)
                        || (!doubtful.get(change) && isAsked(changes.get(change).method())),
                this::place);
        for (String file : filter.isEmpty() ? resources.unread : List.<String>of()) {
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
        BitSet inScope = choice.reached();
        BitSet touched = new BitSet();
        hit.stream().forEach(mark -> touched.set(marks.all().get(mark).change()));
        hit.stream()
                .boxed()
                .flatMap(mark -> marks.staticsRead(mark).stream())
                .distinct()
                .forEach(field -> touched.or(impact.fed(List.of(field))));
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
            resources.unread.forEach(file -> places.add(new Place(file, List.of(), "")));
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
