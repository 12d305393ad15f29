package dev.gainsay.prove.internal.loop;

import dev.gainsay.prove.internal.run.Event;
import dev.gainsay.prove.internal.run.Loop;
import dev.gainsay.prove.internal.run.SymbolicRun;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A loop, or one from each version that run in lock step. Where only one of a pair is entered, the other counts as
 * stopping at once.
 */
final class Group {
    /** A loop and those directly inside it. */
    private record Nest(Loop loop, List<Nest> inner) {}

    final List<Loop> loops;
    final @Nullable Group parent;
    final int index;
    final Set<Guess> guesses = new LinkedHashSet<>();

    /** The index of the last group inside it, or its own. */
    int last;

    private Group(List<Loop> loops, @Nullable Group parent, int index) {
        this.loops = loops;
        this.parent = parent;
        this.index = index;
    }

    /** The groups of one or two runs, in an order that both keep, each before those inside it. */
    static List<Group> of(List<SymbolicRun> runs, boolean coupled) {
        List<Group> groups = new ArrayList<>();
        align(
                nests(runs.get(0).events()),
                runs.size() > 1 ? nests(runs.get(1).events()) : List.of(),
                coupled,
                null,
                groups);
        return groups;
    }

    private static List<Nest> nests(List<Event> events) {
        List<Nest> nests = new ArrayList<>();
        for (int i = 0; i < events.size(); i++) {
            if (events.get(i) instanceof Loop loop) {
                nests.add(new Nest(loop, nests(events.subList(i + 1, i + 1 + loop.inside()))));
                i += loop.inside();
            }
        }
        return nests;
    }

    /** Pairs loops in order. Where one version has more, those that look unlike their counterparts stand alone. */
    private static void align(
            List<Nest> left, List<Nest> right, boolean coupled, @Nullable Group parent, List<Group> groups) {
        Deque<Nest> ones = new ArrayDeque<>(left);
        Deque<Nest> others = new ArrayDeque<>(right);
        while (!ones.isEmpty() || !others.isEmpty()) {
            boolean pair = coupled
                    && !ones.isEmpty()
                    && !others.isEmpty()
                    && (ones.size() == others.size() || shape(ones.element()).equals(shape(others.element())));
            List<Nest> members = pair
                    ? List.of(ones.remove(), others.remove())
                    : List.of((ones.size() >= others.size() ? ones : others).remove());
            Group group = new Group(members.stream().map(Nest::loop).toList(), parent, groups.size());
            groups.add(group);
            align(members.get(0).inner, pair ? members.get(1).inner : List.of(), coupled, group, groups);
            group.last = groups.size() - 1;
        }
    }

    private static List<String> shape(Nest nest) {
        return nest.loop.variables().stream()
                .map(variable -> variable.symbol().sort().name())
                .sorted()
                .toList();
    }

    boolean isPair() {
        return loops.size() == 2;
    }

    boolean encloses(@Nullable Group other) {
        return other != null && index <= other.index && other.index <= last;
    }

    Term entered(Terms terms) {
        return terms.any(loops.stream().map(Loop::guard).toList());
    }

    /** For each of its loops, when it goes round again. */
    List<Term> again(Terms terms) {
        return loops.stream().map(loop -> terms.and(loop.guard(), loop.again())).toList();
    }

    /** A substitution of each symbol by its first or its next value. */
    Map<Term, Term> moved(Function<Loop.Variable, Term> to) {
        Map<Term, Term> replacements = new HashMap<>();
        loops.forEach(
                loop -> loop.variables().forEach(variable -> replacements.put(variable.symbol(), to.apply(variable))));
        return replacements;
    }
}
