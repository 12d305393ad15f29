package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Runs blocks in order, and a loop either by unrolling it or once for all its iterations. */
final class Loops {
    private final Machine machine;
    private final World world;
    private final Terms terms;

    Loops(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
    }

    /** Runs a whole method, or with {@code header} at 0 or more, one iteration of the loop there. */
    void pass(Frame frame, int header) {
        BitSet members = frame.graph.loopAt(header);
        for (int block : frame.graph.order()) {
            State state = members == null || members.get(block) ? frame.take(block) : null;
            if (state == null) {
                continue;
            }
            BitSet inner = block == header ? null : frame.graph.loopAt(block);
            if (inner == null) {
                machine.interpreter.run(frame, block, state);
            } else if (machine.tactic.inductive().test(Tactic.key(frame.body, block))) {
                State rest = new Tactic.Peel(frame.body, block).equals(machine.tactic.shift())
                        ? iterate(frame, block, state)
                        : state;
                if (rest != null) {
                    summarise(frame, block, rest);
                }
            } else {
                unroll(frame, block, inner, state);
            }
        }
    }

    /** The state in which the next iteration starts; null if there is none. */
    private @Nullable State iterate(Frame frame, int header, State state) {
        frame.send(header, state);
        pass(frame, header);
        return frame.take(header);
    }

    private void unroll(Frame frame, int header, BitSet members, State entry) {
        world.unrolled.add(Tactic.key(frame.body, header));
        int open = 0;
        State state = entry;
        for (int round = 0; state != null; round++) {
            if (open > machine.tactic.depth() || round > machine.tactic.counted()) {
                String place = "line " + frame.graph.block(header).lines().get(0) + " of " + frame.body;
                machine.events.add(new Event.Gap(
                        state.guard(), "the loop at " + place + " has no small bound", Tactic.key(frame.body, header)));
                return;
            }
            Term before = state.guard();
            frame.decided.andNot(members);
            state = iterate(frame, header, state);
            if (state != null && !state.guard().equals(before) && !isCounted(frame, members)) {
                open++;
                state = machine.isReachable(state) ? state : null;
            }
        }
    }

    /** Whether a test that could have left the loop was decided by constants. */
    private static boolean isCounted(Frame frame, BitSet members) {
        return members.stream()
                .anyMatch(block -> frame.decided.get(block)
                        && frame.graph.block(block).successors().stream()
                                .anyMatch(next -> !members.get(next) && !throwsAtOnce(frame, next)));
    }

    private static boolean throwsAtOnce(Frame frame, int block) {
        return frame.graph.block(block).last().getOpcode() == Opcodes.ATHROW;
    }

    /** Runs the body again and again, each time with symbols for what the last run changed, until there is no more. */
    private void summarise(Frame frame, int header, State entry) {
        Map<Integer, List<State>> outside = frame.waiting;
        int mark = machine.events.size();
        int older = world.madeSoFar();
        int stamp = world.tick();
        State head = entry.copy(entry.trail);
        Map<Term, Function<State, Term>> places = new LinkedHashMap<>();
        try {
            State back;
            do {
                machine.events.subList(mark, machine.events.size()).clear();
                frame.waiting = new LinkedHashMap<>();
                frame.send(header, head.copy(head.trail));
                machine.inLoops++;
                try {
                    pass(frame, header);
                } finally {
                    machine.inLoops--;
                }
                back = frame.take(header);
            } while (back != null && widen(frame, header, stamp, older, head, back, places));
            if (back != null) {
                machine.events.add(mark, loop(frame, header, stamp, entry, back, places, machine.events.size() - mark));
            } else if (!places.isEmpty()) {
                throw new Unmodelled("has a loop that cannot be summarised");
            }
            frame.waiting.forEach((target, states) ->
                    outside.computeIfAbsent(target, any -> new ArrayList<>()).addAll(states));
        } catch (Unmodelled e) {
            machine.events.subList(mark, machine.events.size()).clear();
            frame.line = frame.graph.block(header).lines().get(0);
            machine.gap(frame, entry.guard(), e);
        } finally {
            frame.waiting = outside;
        }
    }

    private Loop loop(
            Frame frame,
            int header,
            int stamp,
            State entry,
            State back,
            Map<Term, Function<State, Term>> places,
            int inside) {
        List<Loop.Variable> variables = new ArrayList<>();
        places.forEach(
                (symbol, place) -> variables.add(new Loop.Variable(symbol, place.apply(entry), place.apply(back))));
        // A symbol never stands for a new object: those have cells of their own, which it could not reach.
        if (!back.stack.equals(entry.stack)
                || variables.stream().anyMatch(each -> Heap.holdsNew(each.first()) || Heap.holdsNew(each.next()))) {
            throw new Unmodelled("carries a new object from one iteration of a loop to the next");
        }
        return new Loop(
                entry.guard(), frame.body, header, stamp, variables, back.trail.since(terms, entry.trail), inside);
    }

    /** Gives a symbol to whatever an iteration changed and has none yet. Objects that it made itself are left behind. */
    private boolean widen(
            Frame frame,
            int header,
            int stamp,
            int older,
            State head,
            State back,
            Map<Term, Function<State, Term>> places) {
        int known = places.size();
        for (int i = 0; i < head.locals.length; i++) {
            int slot = i;
            Term value = head.locals[slot];
            if (value != null && !places.containsKey(value) && !value.equals(back.local(slot))) {
                head.locals[slot] = symbol(frame.body.nameOf(slot, header), value, stamp);
                places.put(head.local(slot), state -> state.local(slot));
            }
        }
        back.heap.forEach((cell, value) -> {
            if (cell.object() >= -older && !places.containsKey(head.get(cell)) && !value.equals(head.get(cell))) {
                head.heap.put(cell, symbol(cell.name(), value, stamp));
                places.put(head.get(cell), state -> state.get(cell));
            }
        });
        return places.size() > known;
    }

    private Term symbol(String name, Term like, int stamp) {
        Term symbol = terms.fresh(name, like.sort(), stamp);
        return like.sort().equals(Sort.REF) ? symbol.within(0, Integer.MAX_VALUE) : symbol;
    }
}
