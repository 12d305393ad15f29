package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.prove.internal.term.Term;
import java.util.List;
import java.util.Map;

/** Something that happens on the runs that meet a condition. Events are listed in an order that every run keeps. */
public sealed interface Event permits Event.Claim, Event.Gap, Event.Call, Event.Visit, Loop {
    Term guard();

    /** An assert fails; {@code what} names it. */
    record Claim(Term guard, String what) implements Event {}

    /**
     * The model ends.
     *
     * @param bound the loop or recursive method that went past its limit; empty if something is unmodelled
     */
    record Gap(Term guard, String reason, String bound) implements Event {}

    /** A recursive method is called, and is not entered: a proof of its own has to cover the call. */
    record Call(Term guard, MethodBody callee, List<Term> arguments) implements Event {}

    /** A block is entered, with these values in its live locals. */
    record Visit(Term guard, MethodBody body, int block, boolean entry, Map<Integer, Term> locals) implements Event {}
}
