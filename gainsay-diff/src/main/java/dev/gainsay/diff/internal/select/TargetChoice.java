package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.DeclarationChanges.Declared;
import dev.gainsay.diff.internal.select.DependencyGraph.Nearness;
import dev.gainsay.diff.internal.select.EntryPoints.Entry;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Sorts the entry points into those to examine, those whose verdict needs no run, and those that no change affects. */
final class TargetChoice {
    private static final Nearness UNLIKELY = new Nearness(10, -1, false);

    /** Of the methods that only may depend on a change, the nearest are enough, and they come after those that do. */
    private static final int BEYOND_THE_NEAREST = 2;

    private static final int DISTANCE_OF_DOUBT = 2;

    private static final int MOST_OF_HOSTS = 8;

    final List<Target> targets = new ArrayList<>();
    final List<MethodResult> settled = new ArrayList<>();

    private final Codebase old;
    private final Codebase next;
    private final Filter filter;
    private final Impact impact;
    private final EntryPoints entryPoints;
    private final Map<MethodName, Declared> declared;
    private final Set<String> readingInput;
    private final Set<String> nearUnprobed;
    private final Map<String, Nearness> readingEnvironment;

    /** By change, the distance of the nearest entry point that only may depend on it. */
    private final Map<Integer, Integer> nearestInDoubt = new HashMap<>();

    /** With {@code everything}, unchanged methods are chosen too. */
    TargetChoice(
            Codebase old,
            Codebase next,
            Filter filter,
            Impact impact,
            EntryPoints entryPoints,
            Map<MethodName, Declared> declared,
            boolean everything) {
        this.old = old;
        this.next = next;
        this.filter = filter;
        this.impact = impact;
        this.entryPoints = entryPoints;
        this.declared = declared;
        readingInput = nearnessTo(ExternalInputs::isStandardInput).keySet();
        readingEnvironment = everything ? nearnessTo(ExternalInputs::isEnvironment) : Map.of();
        nearUnprobed = impact.nearUnprobed();
        for (Entry entry : entryPoints.list()) {
            List<String> nodes = entry.isComparable() ? nodes(entry) : List.of();
            if (impact.certain(nodes).isEmpty() && !impact.possible(nodes).isEmpty()) {
                Nearness near = impact.nearness(nodes);
                nearestInDoubt.merge(near.root(), near.distance(), Math::min);
            }
        }
        choose(entryPoints.list(), everything);
        chooseOfHosts();
        chooseHooks();
        skipSyntheticEntries();
    }

    private Map<String, Nearness> nearnessTo(Predicate<Use> wanted) {
        return impact.graph.nearness(impact.graph
                .methods()
                .filter(method -> method.uses().stream().anyMatch(wanted))
                .map(MethodInfo::key)
                .toList());
    }

    private List<String> nodes(Entry entry) {
        return entryPoints.nodes(entry, impact.nearness()::containsKey);
    }

    private void choose(List<Entry> entries, boolean everything) {
        Map<MethodName, Entry> lone = new LinkedHashMap<>();
        for (Entry entry : entries.stream().filter(Entry::open).toList()) {
            if (entry.isComparable()) {
                consider(entry, everything, any -> true);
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
        BitSet publiclyReached = reached();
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

    /** A host's method counts for the plug-in's changes only. Of those that reach one, the furthest are what users call. */
    private void chooseOfHosts() {
        InternalPackages internal = new InternalPackages(next.built().files());
        BitSet own = impact.own();
        entryPoints.ofHosts().stream()
                .filter(entry -> impact.certain(nodes(entry)).intersects(own))
                .filter(entry -> !filter.wantsAll()
                        || (!entry.method().is(Opcodes.ACC_ABSTRACT)
                                && !next.program().is(entry.owner(), Opcodes.ACC_ABSTRACT)
                                && !internal.contain(entry.name().type())))
                .sorted(Comparator.comparingInt(
                        entry -> -impact.nearness(nodes(entry)).distance()))
                .limit(filter.wantsAll() ? MOST_OF_HOSTS : Long.MAX_VALUE)
                .forEach(entry -> consider(entry, false, any -> true));
    }

    /** A hook is called from its library's package. No example can be in one of the JDK's. */
    private void chooseHooks() {
        BitSet reached = reached();
        for (Entry hook : entryPoints.hooks()) {
            if (next.files().files().containsKey(hook.callableFrom() + ".class")) {
                consider(hook, false, any -> true);
            } else if (!reached.intersects(impact.certain(nodes(hook)))) {
                String declarer = hook.callableFrom().replace('/', '.');
                String reason = "only one side overrides it, and only " + declarer + " calls it: review it by hand";
                settle(hook, Verdict.SKIPPED, reason, impact.certain(nodes(hook)));
            }
        }
    }

    /** The changes that the targets can reach. */
    BitSet reached() {
        BitSet reached = new BitSet();
        targets.forEach(target -> reached.or(target.changes()));
        return reached;
    }

    private void addOneSided(Entry entry) {
        if (entry.old() == null || entry.next() == null) {
            settle(entry, entry.old() == null ? Verdict.ADDED : Verdict.REMOVED, null, new BitSet());
        } else if (onlyWrapsAnswer(entry.old(), entry.next())) {
            settle(new Entry(entry.owner(), entry.old(), null, true), Verdict.REMOVED, null, new BitSet());
            settle(new Entry(entry.owner(), null, entry.next(), true), Verdict.ADDED, null, new BitSet());
        } else {
            String reason =
                    "its return type changed, or whether it is static, so no one call fits both sides: compare them by hand";
            settle(entry, Verdict.SKIPPED, reason, new BitSet());
        }
    }

    /** An abstract method that gained or lost an {@code Optional} has no code, and its callers get the same answers. */
    private boolean onlyWrapsAnswer(MethodInfo before, MethodInfo after) {
        String was = old.genericResult(before);
        String is = next.genericResult(after);
        return before.is(Opcodes.ACC_ABSTRACT)
                && after.is(Opcodes.ACC_ABSTRACT)
                && (is.equals("Ljava/util/Optional<" + was + ">;") || was.equals("Ljava/util/Optional<" + is + ">;"));
    }

    private void settle(Entry entry, Verdict verdict, @Nullable String reason, BitSet its) {
        settled.add(MethodResult.unexamined(entry.name(), verdict, reason, signature(entry, its), false));
    }

    /** Such a method was edited, so it is listed, although it is unchanged under the old names. */
    private boolean usesRenamedField(MethodInfo after) {
        if (next.built().equals(next) || !next.isOwn(Nests.top(after.owner()))) {
            return false;
        }
        MethodInfo built = next.built().program().resolve(after.owner(), after.signature());
        return built != null && !fieldNames(built).equals(fieldNames(after));
    }

    private static List<String> fieldNames(MethodInfo method) {
        return method.uses().stream().filter(Use::isOfField).map(Use::name).toList();
    }

    private void consider(Entry entry, boolean always, Predicate<BitSet> wanted) {
        MethodInfo before = Objects.requireNonNull(entry.old());
        MethodInfo after = Objects.requireNonNull(entry.next());
        List<String> nodes = nodes(entry);
        boolean bodiless = before.is(Opcodes.ACC_ABSTRACT) && after.is(Opcodes.ACC_ABSTRACT);
        if ((next.members().isReplaced(entry.name()) || usesRenamedField(after))
                && !always
                && impact.possible(nodes).isEmpty()
                && before.owner().equals(after.owner())) {
            settle(entry, printsNewName(entry) ? Verdict.REMOVED : Verdict.PROVED, null, new BitSet());
            return;
        }
        boolean rebased = (!before.owner().equals(after.owner()) && !bodiless)
                || (next.members().isReplaced(entry.name())
                        && impact.certain(nodes).isEmpty());
        boolean inDoubt = impact.certain(nodes).isEmpty() && !rebased && isAmongNearestInDoubt(nodes);
        BitSet its = inDoubt ? impact.possible(nodes) : impact.certain(nodes);
        Nearness near = its.isEmpty() ? null : impact.nearness(nodes);
        if ((near == null && !rebased && (!always || bodiless)) || !wanted.test(its)) {
            return;
        } else if (!after.name().equals(MethodName.CONSTRUCTOR) && !SourceVersion.isName(after.name())) {
            skipUncallable(entry, its, "its name is no Java name, as when Kotlin passes a value class");
            return;
        }
        int unchanged =
                always ? readingEnvironment.getOrDefault(after.key(), UNLIKELY).distance() : 1;
        boolean lenient = always || near == null || mayBeginEarlier(near, nodes, inDoubt);
        Target.Leniency leniency = lenient ? Target.Leniency.EARLIER : Target.Leniency.NONE;
        boolean onlyWay = filter.names(entry.owner(), after.name()) || impact.misdirected.contains(after.key());
        targets.add(new Target(
                targets.size(),
                entry.name(),
                after.descriptor(),
                CallerPackage.of(entry, next),
                nodes,
                near == null ? unchanged : near.distance() + (bodiless ? 1 : 0) + (inDoubt ? DISTANCE_OF_DOUBT : 0),
                near == null ? -1 : near.root(),
                its,
                onlyWay ? Target.Leniency.ANY : leniency,
                nodes.stream().anyMatch(readingInput::contains),
                signature(entry, its)));
    }

    /** A record prints its name. That is all that renaming it was for, so it is no finding, but nor is it the same. */
    private boolean printsNewName(Entry entry) {
        return entry.method().signature().equals("toString()Ljava/lang/String;")
                && next.program().ancestors(entry.owner()).contains("java/lang/Record")
                && !next.members().now(entry.name()).brief().equals(entry.name().brief());
    }

    private boolean isAmongNearestInDoubt(List<String> nodes) {
        Nearness near = impact.possible(nodes).isEmpty() ? null : impact.nearness(nodes);
        return near != null && near.distance() <= nearestInDoubt.getOrDefault(near.root(), 0) + BEYOND_THE_NEAREST;
    }

    /** Whether a difference may show though the call itself ran nothing that changed. */
    private boolean mayBeginEarlier(Nearness near, List<String> nodes, boolean inDoubt) {
        return near.throughState()
                || nodes.stream().anyMatch(nearUnprobed::contains)
                || (impact.changes.get(near.root()).resource() == null ? inDoubt : impact.beyondProof.get(near.root()));
    }

    /** Kotlin's callers use public methods that javac refuses to call, such as those that hold default arguments. */
    private void skipSyntheticEntries() {
        BitSet examined = reached();
        for (int i = examined.nextClearBit(0); i < impact.changes.size(); i = examined.nextClearBit(i + 1)) {
            Change change = impact.changes.get(i);
            MethodInfo method = change.method();
            if (change.isOnBothSides()
                    && change.resource() == null
                    && method.is(Opcodes.ACC_PUBLIC)
                    && method.is(Opcodes.ACC_SYNTHETIC)
                    && !method.is(Opcodes.ACC_BRIDGE)
                    && next.subject().contains(method.owner())
                    && next.isVisible(method.owner(), true)
                    && filter.admits(method.owner(), method.name().replace("$default", ""))) {
                skipUncallable(
                        new Entry(method.owner(), change.old(), method, true),
                        new BitSet(),
                        "it is synthetic, as Kotlin's default arguments and reified functions are");
            }
        }
    }

    private void skipUncallable(Entry entry, BitSet its, String because) {
        String reason = "Java cannot call it, because " + because + ": call it from an ordinary public function";
        settle(entry, Verdict.SKIPPED, reason, its);
    }

    /** A fingerprint covers every change that the method can reach, and its annotations, so any edit gives another. */
    private String signature(Entry entry, BitSet its) {
        Change.Resource annotations = Stream.ofNullable(declared.get(entry.name()))
                .map(Declared::annotations)
                .findFirst()
                .orElse(new Change.Resource(0, 0, List.of()));
        MethodInfo before = entry.old();
        MethodInfo after = entry.next();
        return AcceptedLine.of(
                entry.name(),
                before == null ? null : before.fingerprint() + impact.fingerprint(its, true) + annotations.old(),
                after == null ? null : after.fingerprint() + impact.fingerprint(its, false) + annotations.next());
    }
}
