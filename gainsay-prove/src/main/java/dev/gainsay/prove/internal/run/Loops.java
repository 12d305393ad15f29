package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Runs blocks in order, and a loop either by unrolling it or once for all its iterations. */
final class Loops {
    private final Machine machine;
    private final SharedRunState world;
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

                machine.events.add(new Event.Gap(
                        state.guard(), where(frame, header) + " has no small bound", Tactic.key(frame.body, header)));
                return;
            }
            Term before = state.guard();
            frame.decided.andNot(members);
            state = iterate(frame, header, state);
            if (state != null && !state.guard().equals(before) && !isCounted(frame, header, members)) {
                open++;
                state = machine.isReachable(state) ? state : null;
            }
        }
    }

    private static String where(Frame frame, int header) {
        return frame.body.isJdk()
                ? "the JDK's loop at " + frame.where()
                : "the loop at line " + frame.graph.block(header).lines().get(0) + " of " + frame.body;
    }

    /** Whether a test that could have left the loop was decided by constants. A model counts only in its first test. */
    private static boolean isCounted(Frame frame, int header, BitSet members) {
        return members.stream()
                .filter(block -> block == header || !Models.isModel(frame.body.owner()))
                .anyMatch(block -> frame.decided.get(block)
                        && frame.graph.block(block).successors().stream()
                                .anyMatch(next -> !members.get(next) && !throwsAtOnce(frame, next)));
    }

    private static boolean throwsAtOnce(Frame frame, int block) {
        return frame.graph.block(block).last().getOpcode() == Opcodes.ATHROW;
    }

    /** Runs the body for all iterations at once. */
    private void summarise(Frame frame, int header, State entry) {
        Map<Integer, List<State>> outside = frame.waiting;
        int mark = machine.events.size();
        try {
            LoopHead head = new LoopHead(machine, frame, header, entry);
            State back;
            do {
                machine.events.subList(mark, machine.events.size()).clear();
                frame.waiting = new LinkedHashMap<>();
                frame.send(header, head.state());
                machine.inLoops++;
                try {
                    pass(frame, header);
                } finally {
                    machine.inLoops--;
                }
                back = frame.take(header);
            } while (back != null && head.widen(back));
            if (back != null) {
                machine.events.add(
                        mark,
                        new Loop(
                                entry.guard(),
                                frame.body,
                                header,
                                where(frame, header),
                                head.stamp,
                                head.variables(back),
                                back.trail.since(terms, entry.trail),
                                machine.events.size() - mark));
            } else if (head.varies()) {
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
}
