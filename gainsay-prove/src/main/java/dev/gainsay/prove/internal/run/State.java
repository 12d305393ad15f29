package dev.gainsay.prove.internal.run;

import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The locals, operand stack and heap at the end of a trail. A long or a double is one entry of the stack. */
final class State {
    private record Rising(PathCondition at, Term below, State state) {}

    PathCondition trail;

    @Nullable
    Term[] locals;

    List<Term> stack;
    final Map<Cell, Term> heap;

    State(PathCondition trail, Map<Cell, Term> heap) {
        this.trail = trail;
        this.heap = new LinkedHashMap<>(heap);
        locals = new Term[0];
        stack = new ArrayList<>();
    }

    State copy(PathCondition to) {
        State copy = new State(to, heap);
        copy.locals = locals.clone();
        copy.stack.addAll(stack);
        return copy;
    }

    /** Goes on from where a call has returned. */
    void resume(State returned) {
        trail = returned.trail;
        heap.clear();
        heap.putAll(returned.heap);
        stack.addAll(returned.stack);
    }

    Term guard() {
        return trail.all;
    }

    boolean isDead() {
        return trail.all.isFalse();
    }

    void push(Term value) {
        stack.add(value);
    }

    Term pop() {
        return stack.remove(stack.size() - 1);
    }

    List<Term> pop(int count) {
        List<Term> top = stack.subList(stack.size() - count, stack.size());
        List<Term> values = List.copyOf(top);
        top.clear();
        return values;
    }

    Term local(int slot) {
        return Objects.requireNonNull(locals[slot]);
    }

    Term get(Cell cell) {
        Term value = heap.get(cell);
        return value != null ? value : unwritten(cell);
    }

    /** What a cell holds if nothing was stored there since other code last could have. */
    Term unwritten(Cell cell) {
        SharedRunState world = cell.outside();
        return world == null
                ? cell.initial()
                : world.terms.mapLeaves(
                        get(world.history),
                        history -> history.equals(world.history.initial())
                                ? cell.initial()
                                : world.terms.apply(cell.name(), cell.initial().sort(), List.of(history)));
    }

    /** Whether everything that was there before the call is as it was. */
    boolean isClean() {
        return heap.keySet().stream()
                .allMatch(cell -> !cell.isShared() || get(cell).equals(cell.initial()));
    }

    /**
     * Joins states whose trails exclude each other. Each rises through the tree of branches until it meets another, so
     * a merged value depends only on the conditions that tell its alternatives apart. The same call then gives the same
     * term wherever it is made.
     */
    static State merge(Terms terms, List<State> states) {
        Map<PathCondition, Rising> waiting = new HashMap<>();
        PriorityQueue<PathCondition> deepest =
                new PriorityQueue<>(Comparator.<PathCondition>comparingInt(trail -> -trail.depth)
                        .thenComparingInt(trail -> trail.all.id()));
        Consumer<Rising> arrive = rising -> {
            if (!waiting.containsKey(rising.at)) {
                deepest.add(rising.at);
            }
            waiting.merge(rising.at, rising, (a, b) -> meet(terms, a, b));
        };
        states.forEach(state -> arrive.accept(new Rising(state.trail, terms.of(true), state)));
        while (true) {
            Rising next = Objects.requireNonNull(waiting.remove(deepest.remove()));
            if (waiting.isEmpty()) {
                next.state.trail = next.at.and(terms, next.below);
                return next.state;
            }
            arrive.accept(new Rising(
                    Objects.requireNonNull(next.at.parent), terms.and(next.at.last, next.below), next.state));
        }
    }

    private static Rising meet(Terms terms, Rising a, Rising b) {
        if (age(a.below) > age(b.below)) {
            return meet(terms, b, a);
        }
        State one = a.state;
        State other = b.state;
        State both = one.copy(a.at);
        for (int slot = 0; slot < both.locals.length; slot++) {
            Term mine = one.locals[slot];
            Term theirs = other.locals[slot];
            both.locals[slot] = mine == null || theirs == null || !mine.sort().equals(theirs.sort())
                    ? null
                    : terms.ite(a.below, mine, theirs);
        }
        for (int i = 0; i < both.stack.size(); i++) {
            both.stack.set(i, terms.ite(a.below, one.stack.get(i), other.stack.get(i)));
        }
        both.heap.putAll(other.heap);
        both.heap.replaceAll((cell, any) -> terms.ite(a.below, one.get(cell), other.get(cell)));
        return new Rising(a.at, terms.or(a.below, b.below), both);
    }

    private static int age(Term condition) {
        return condition.is(Op.NOT) ? condition.arg(0).id() : condition.id();
    }
}
