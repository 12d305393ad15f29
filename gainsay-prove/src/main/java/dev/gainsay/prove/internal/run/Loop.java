package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.prove.internal.term.Term;
import java.util.List;

/**
 * A loop whose body has been run once, from a symbol for everything that it changes. The symbols stand for the start of
 * any one iteration; in what follows the loop, that is the last.
 *
 * @param guard when it is entered
 * @param stamp that of its symbols; terms with a lower one do not change while it runs
 * @param again when another iteration follows, given that it was entered
 * @param inside how many of the events after this one are within it
 */
public record Loop(
        Term guard,
        MethodBody body,
        int header,
        String where,
        int stamp,
        List<Variable> variables,
        Term again,
        int inside)
        implements Event {
    /** Something that a loop changes: its symbol, and its values at the first iteration and at the next. */
    public record Variable(Term symbol, Term first, Term next) {}
}
