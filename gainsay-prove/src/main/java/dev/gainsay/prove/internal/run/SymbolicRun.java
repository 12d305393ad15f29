package dev.gainsay.prove.internal.run;

import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All the ways in which one method can end. */
public final class SymbolicRun {
    final Machine machine;
    final @Nullable State returned;
    final @Nullable State thrown;

    private final SymbolicInputs inputs;

    SymbolicRun(Machine machine, SymbolicInputs inputs, @Nullable State returned, @Nullable State thrown) {
        this.machine = machine;
        this.inputs = inputs;
        this.returned = returned;
        this.thrown = thrown;
    }

    public SymbolicInputs inputs() {
        return inputs;
    }

    public List<Event> events() {
        return machine.events;
    }

    public <E extends Event> List<E> events(Class<E> kind) {
        return machine.events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** When it returns normally. */
    public Term returns() {
        return returned == null ? machine.world.terms.of(false) : returned.guard();
    }

    public Term throwsException() {
        return thrown == null ? machine.world.terms.of(false) : thrown.guard();
    }

    /** Whether an assumption put any input out of scope. */
    public boolean assumes() {
        return machine.assumes;
    }

    /** Whether it leaves everything that was there before as it was. */
    public boolean isPure() {
        return (returned == null || returned.isClean()) && (thrown == null || thrown.isClean());
    }

    /** The code that it may execute without having entered it. */
    public Set<Unseen> unseen() {
        return machine.unseen;
    }

    /** Whether it left a call unknown that it could have entered. */
    public boolean hidCalls() {
        return machine.hid;
    }

    /** The classes that it initialises with code that was not modelled. */
    public Set<String> opaqueInitialisers() {
        return machine.statics.opaque;
    }

    /** When it makes a recursive call that another run does not. If neither of two can, both end on the same inputs. */
    public Term outruns(SymbolicRun other) {
        Terms terms = machine.world.terms;
        return terms.any(events(Event.Call.class).stream()
                .map(call -> terms.and(
                        call.guard(), terms.not(other.calls(machine.nameOf(call.callee()), call.arguments()))))
                .toList());
    }

    /** When it leaves a call to induction, of the method with a name from {@link Machine#nameOf}. */
    Term calls(String name, List<Term> arguments) {
        Terms terms = machine.world.terms;
        return terms.any(events(Event.Call.class).stream()
                .filter(call -> machine.nameOf(call.callee()).equals(name)
                        && call.arguments().size() == arguments.size())
                .map(call -> terms.and(
                        call.guard(),
                        terms.all(IntStream.range(0, arguments.size())
                                .mapToObj(i -> terms.eq(
                                        arguments.get(i), call.arguments().get(i)))
                                .toList())))
                .toList());
    }
}
