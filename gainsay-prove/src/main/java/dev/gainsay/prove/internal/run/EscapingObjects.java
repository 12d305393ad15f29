package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The new objects that may outlive a run: in its result, its exception, or anything that was there before. */
public final class EscapingObjects {
    /** The methods that the lambdas among them call. */
    public final Set<MethodBody> lambdas = new LinkedHashSet<>();

    /** The classes of the others, but for arrays and the JDK's. */
    public final Set<String> classes = new TreeSet<>();

    private final Machine machine;

    public EscapingObjects(SymbolicRun run) {
        machine = run.machine;
        Stream.concat(Stream.ofNullable(run.returned), Stream.ofNullable(run.thrown))
                .forEach(end -> {
                    Set<Term> seen = new HashSet<>();
                    end.stack.forEach(value -> follow(value, end, seen));
                    followCells(0, end, seen);
                    machine.published.forEach(object -> follow(object, end, seen));
                });
    }

    private void followCells(long object, State end, Set<Term> seen) {
        end.heap.forEach((cell, value) -> {
            if (cell.object() == object) {
                follow(value, end, seen);
            }
        });
    }

    private void follow(Term value, State end, Set<Term> seen) {
        if (!value.sort().scalar().equals(Sort.REF)) {
            return;
        }
        for (Term leaf : value.leaves()) {
            if (leaf.is(Op.STORE) && seen.add(leaf)) {
                follow(leaf.arg(0), end, seen);
                follow(leaf.arg(2), end, seen);
            } else if (SharedRunState.isNew(leaf) && seen.add(leaf)) {
                note(leaf, end, seen);
            }
        }
    }

    private void note(Term object, State end, Set<Term> seen) {
        Lambdas.Lambda lambda = machine.lambdas.get(object);
        String type = machine.world.typeOf(object);
        if (lambda != null) {
            lambdas.add(lambda.body());
            lambda.captured().forEach(value -> follow(value, end, seen));
        } else if (!machine.code.isJdk(type)) {
            classes.add(type);
        }
        followCells(object.bits(), end, seen);
    }
}
