package dev.gainsay.prove.internal.run;

import dev.gainsay.prove.internal.code.Body;
import dev.gainsay.prove.internal.term.Term;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All the ways in which one method can end. */
public final class Run {
    final Machine machine;
    final @Nullable State returned;
    final @Nullable State thrown;

    private final Inputs inputs;

    Run(Machine machine, Inputs inputs, @Nullable State returned, @Nullable State thrown) {
        this.machine = machine;
        this.inputs = inputs;
        this.returned = returned;
        this.thrown = thrown;
    }

    public Inputs inputs() {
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

    /** The classes that it initialises with code that was not modelled. */
    public Set<String> opaqueInitialisers() {
        return machine.statics.opaque;
    }

    /** What a recursive method is called in a comparison of two runs. */
    public String nameOf(Body callee) {
        return machine.nameOf(callee);
    }
}
