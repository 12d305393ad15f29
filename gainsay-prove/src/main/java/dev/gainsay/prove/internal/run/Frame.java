package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Graph;
import dev.gainsay.bytecode.internal.code.Linkage;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One activation of a method: the states that wait at its blocks, and those that have left it. */
final class Frame {
    /** Where the states wait that have returned, with any result on the stack. */
    static final int RETURNED = -1;

    /** Where the states wait that have thrown, with the exception on the stack. */
    static final int THROWN = -2;

    final Machine machine;
    final MethodBody body;
    final Graph graph;
    final @Nullable Frame caller;
    final PathCondition start;

    /** The frame, at or above this one, whose asserts hold by induction; or null. */
    final @Nullable Frame trusted;

    /** The blocks whose jumps have lately gone one way whatever the inputs. */
    final BitSet decided = new BitSet();

    Map<Integer, List<State>> waiting = new LinkedHashMap<>();
    int block;
    int line;

    private final Terms terms;

    Frame(Machine machine, MethodBody body, @Nullable Frame caller, PathCondition start, boolean trusting) {
        this.machine = machine;
        this.body = body;
        this.caller = caller;
        this.start = start;
        graph = body.graph();
        trusted = trusting ? this : caller == null ? null : caller.trusted;
        terms = machine.world.terms;
    }

    /** This frame and those that called it. */
    Stream<Frame> stack() {
        return Stream.iterate(this, Objects::nonNull, frame -> frame.caller);
    }

    Linkage linkage() {
        return new Linkage(machine.code, body.owner());
    }

    boolean mayCatch() {
        return stack().anyMatch(
                        frame -> !frame.graph.block(frame.block).handlers().isEmpty());
    }

    /** The nearest place in the user's code. */
    String where() {
        Frame own = stack().filter(frame -> !frame.body.isJdk() && !Library.isTestKit(frame.body.owner()))
                .findFirst()
                .orElse(this);
        return (own.line > 0 ? "line " + own.line + " of " : "") + own.body;
    }

    void send(int target, State state) {
        if (!state.isDead()) {
            for (int slot = 0; slot < state.locals.length; slot++) {
                if (target < 0 || !graph.isLive(slot, target)) {
                    state.locals[slot] = null;
                }
            }
            waiting.computeIfAbsent(target, any -> new ArrayList<>()).add(state);
        }
    }

    /** The states that wait at a block, as one; null if there are none. */
    @Nullable
    State take(int target) {
        List<State> states = waiting.remove(target);
        State merged = states == null ? null : State.merge(terms, states);
        return merged == null || merged.isDead() ? null : merged;
    }

    /** Splits off the runs that meet a condition. The given state goes on with the rest. */
    State split(State state, Term condition) {
        Term open = state.trail.decide(terms, condition);
        State those = state.copy(state.trail.and(terms, open));
        state.trail = state.trail.and(terms, terms.not(open));
        return those;
    }

    void end(State state) {
        state.trail = state.trail.and(terms, terms.of(false));
    }

    /** Throws one of the JVM's own exceptions unless a condition holds. */
    void check(State state, Term condition, String exception) {
        if (!state.trail.decide(terms, condition).isTrue()) {
            raise(split(state, terms.not(condition)), machine.accident(exception, mayCatch()));
        }
    }

    void checkNotNull(State state, Term reference) {
        check(state, terms.not(machine.arithmetic.isNull(reference)), "java/lang/NullPointerException");
    }

    void checkIndex(State state, Term index, Term length, String exception) {
        check(state, terms.le(terms.of(0), index), exception);
        check(state, terms.lt(index, length), exception);
    }

    /** Sends a state to the handlers of the current block, and out of the method where none takes it. */
    void raise(State state, Term exception) {
        state.stack = new ArrayList<>(List.of(exception));
        if (!graph.handlers(block).isEmpty()) {
            send(THROWN, split(state, machine.outside.endsForGood(exception)));
        }
        for (Graph.Handler handler : graph.handlers(block)) {
            String type = handler.type();
            send(
                    handler.block(),
                    split(
                            state,
                            type == null
                                    ? terms.of(true)
                                    : machine.classes.isA(machine.heap.resolve(state, exception), type)));
        }
        send(THROWN, state.copy(state.trail));
        end(state);
    }
}
