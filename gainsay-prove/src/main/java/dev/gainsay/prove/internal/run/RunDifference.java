package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * When a caller could tell two runs apart: by how they end, by the result, or by anything that was there before. New
 * objects are compared field by field, and must be shared in the same way.
 */
public final class RunDifference {
    /** What is compared. The last two are asked about only of runs that are alike in the first. */
    public enum Aspect {
        BEHAVIOUR,
        /** Those that code gives to exceptions. */
        MESSAGES,
        HASH_ORDER
    }

    private static final int MAX_DEPTH = 8;
    private static final int MAX_MATCHES = 400;

    /** Two new objects that stand in the same place, and when they do. */
    private record Match(Term one, Term other, Term when) {}

    private final Machine left;
    private final Machine right;
    private final SharedRunState world;
    private final Terms terms;
    private final State one;
    private final State other;
    private final List<Match> matches = new ArrayList<>();

    private final Aspect aspect;

    private RunDifference(SymbolicRun a, SymbolicRun b, State one, State other, Aspect aspect) {
        this.aspect = aspect;
        left = a.machine;
        right = b.machine;
        world = left.world;
        terms = world.terms;
        this.one = one;
        this.other = other;
    }

    /**
     * The condition, which mentions fresh symbols for the place where the heaps differ.
     *
     * @throws Unmodelled if the runs leave objects that cannot be compared
     */
    public static Term of(SymbolicRun a, SymbolicRun b, Aspect aspect) {
        Terms terms = a.machine.world.terms;
        a.machine.edits.requireCopiesOf(b.machine.edits);
        List<Term> ways = new ArrayList<>();
        // A run ends in one way only.
        if (aspect == Aspect.BEHAVIOUR
                && !a.returns().equals(b.returns())
                && !a.throwsException().equals(b.throwsException())) {
            ways.add(terms.and(a.returns(), b.throwsException()));
            ways.add(terms.and(a.throwsException(), b.returns()));
        }
        if (a.returned != null && b.returned != null) {
            RunDifference contrast = new RunDifference(a, b, a.returned, b.returned, aspect);
            a.returned.stack.stream()
                    .filter(result -> result.sort().equals(Sort.REF))
                    .flatMap(result -> Heap.objects(result).stream())
                    .map(a.machine.world::typeOf)
                    .forEach(a.machine.world.exposed::add);
            ways.add(contrast.unless(
                    a.returned.stack.isEmpty()
                            ? terms.of(true)
                            : contrast.same(a.returned.stack.get(0), b.returned.stack.get(0), terms.of(true), 0)));
        }
        if (a.thrown != null && b.thrown != null) {
            if (Heap.holdsNew(a.thrown.stack.get(0)) || Heap.holdsNew(b.thrown.stack.get(0))) {
                a.machine.world.assumptions.add(Assumption.MESSAGES);
            }
            RunDifference contrast = new RunDifference(a, b, a.thrown, b.thrown, aspect);
            ways.add(contrast.unless(contrast.same(a.thrown.stack.get(0), b.thrown.stack.get(0), terms.of(true), 0)));
        }
        return terms.any(ways);
    }

    private Term unless(Term sameResult) {
        List<Term> same = new ArrayList<>(List.of(sameResult));
        Stream.concat(one.heap.keySet().stream(), other.heap.keySet().stream())
                .filter(Cell::isShared)
                .distinct()
                .forEach(cell -> same.add(same(one.get(cell), other.get(cell), terms.of(true), 0)));
        for (Match first : matches) {
            for (Match second : matches) {
                if (first.one.equals(second.one) != first.other.equals(second.other)) {
                    same.add(terms.not(terms.and(first.when, second.when)));
                }
            }
        }
        return terms.all(List.of(one.guard(), other.guard(), terms.not(terms.all(same))));
    }

    /** Notes what a caller gets hold of without the run having made it field by field. */
    private void expose(Term value) {
        for (Term leaf : value.sort().scalar().equals(Sort.REF) ? Heap.objects(value) : List.<Term>of()) {
            if (leaf.is(Op.STORE)) {
                expose(leaf.arg(0));
                expose(leaf.arg(2));
            } else if (ImmutableValues.isMade(leaf)) {
                world.assumptions.add(Assumption.VALUES);
            } else if (leaf.isConstant() && !SharedRunState.isNew(leaf)) {
                world.exposed.add(world.typeOf(leaf));
            }
        }
    }

    private Term same(Term mine, Term theirs, Term when, int depth) {
        return sameResolved(left.heap.resolve(one, mine), right.heap.resolve(other, theirs), when, depth);
    }

    private Term sameResolved(Term a, Term b, Term when, int depth) {
        expose(a);
        expose(b);
        if (aspect != Aspect.BEHAVIOUR && !(Heap.holdsNew(a) && Heap.holdsNew(b))) {
            return terms.of(true);
        } else if (a.sort().isTable()) {
            return a.equals(b) && !Heap.holdsNew(a)
                    ? terms.of(true)
                    : sameAtAnyKey(a, b, key -> terms.of(true), when, depth);
        } else if (!Heap.holdsNew(a) && !Heap.holdsNew(b)) {
            return terms.eq(a, b);
        }
        return terms.mapLeaves(
                a,
                mine -> terms.mapLeaves(
                        b,
                        theirs -> (SharedRunState.isNew(mine) && SharedRunState.isNew(theirs))
                                        || (isOptional(mine) && isOptional(theirs))
                                ? sameObjects(
                                        mine,
                                        theirs,
                                        terms.all(List.of(when, terms.eq(a, mine), terms.eq(b, theirs))),
                                        depth + 1)
                                : terms.or(terms.of(aspect != Aspect.BEHAVIOUR), terms.eq(mine, theirs))));
    }

    /** It takes two keys to see an object that two places share in one run only. */
    private Term sameAtAnyKey(Term a, Term b, UnaryOperator<Term> valid, Term when, int depth) {
        List<Term> same = new ArrayList<>();
        for (int i = Heap.holdsNew(a) || Heap.holdsNew(b) ? 2 : 1; i > 0; i--) {
            Term key = terms.fresh("key", keySort(a, b), Term.NO_LOOP);
            Term inside = valid.apply(key);
            same.add(terms.implies(
                    inside, same(terms.select(a, key), terms.select(b, key), terms.and(when, inside), depth)));
        }
        return terms.all(same);
    }

    private static Sort keySort(Term a, Term b) {
        return Stream.of(a, b)
                .flatMap(table -> table.leaves().stream())
                .filter(table -> table.is(Op.STORE))
                .map(store -> store.arg(1).sort())
                .findFirst()
                .orElse(Sort.INT);
    }

    private boolean isOptional(Term leaf) {
        return world.typeOf(leaf).equals(Library.OPTIONAL);
    }

    /** An {@code Optional} is what it holds, whoever made it. */
    private Term sameOptionals(Term a, Term b, Term when, int depth) {
        world.assumptions.add(Assumption.VALUES);
        Code.Field value = left.code.fields(Library.OPTIONAL).get(0);
        Term present = terms.and(terms.not(terms.isZero(a)), terms.not(terms.isZero(b)));
        return terms.ite(
                present,
                same(
                        left.heap.read(one, a, leaf -> left.heap.cell(value, leaf)),
                        right.heap.read(other, b, leaf -> right.heap.cell(value, leaf)),
                        terms.and(when, present),
                        depth),
                terms.eq(a, b));
    }

    private Term sameObjects(Term a, Term b, Term when, int depth) {
        String type = world.typeOf(a);
        if (when.isFalse() || (!type.equals(world.typeOf(b)) && !left.isLocal(type))) {
            return terms.of(aspect != Aspect.BEHAVIOUR);
        } else if (depth > MAX_DEPTH || matches.size() > MAX_MATCHES) {
            throw new Unmodelled("leaves too many new objects to compare");
        } else if (isOptional(a)) {
            return sameOptionals(a, b, when, depth);
        }
        matches.add(new Match(a, b, when));
        if (type.startsWith("[")) {
            Type kind = Heap.kind(Heap.component(type));
            Term length = left.heap.length(a);
            return terms.and(
                    terms.eq(length, right.heap.length(b)),
                    sameAtAnyKey(
                            left.heap.row(one, a, kind),
                            right.heap.row(other, b, kind),
                            key -> terms.and(terms.le(terms.of(0), key), terms.lt(key, length)),
                            when,
                            depth));
        }
        Contents mine = Contents.of(left, one, a);
        Contents theirs = Contents.of(right, other, b);
        if (!mine.kind().equals(theirs.kind())) {
            throw new Unmodelled("leaves a " + Code.display(Models.face(type))
                    + " whose code or fields differ between the versions");
        }
        List<Term> same = new ArrayList<>();
        for (int i = 0; i < mine.parts().size(); i++) {
            Contents.Part part = mine.parts().get(i);
            Term counterpart = theirs.parts().get(i).value();
            if (part.shows() == Contents.Shows.ALWAYS
                    || (part.shows() == Contents.Shows.IN_HASH_ORDER && left.goal == Goal.OUTPUT)) {
                same.add(same(part.value(), counterpart, when, depth));
            } else if (part.shows() == Contents.Shows.IN_MESSAGES) {
                world.assumptions.add(Assumption.MESSAGES);
                if (aspect == Aspect.MESSAGES) {
                    same.add(terms.eq(Throwables.written(terms, part.value()), Throwables.written(terms, counterpart)));
                }
            } else if (aspect == Aspect.HASH_ORDER) {
                same.add(terms.eq(part.value(), counterpart));
            } else {
                world.leavesHashTables |= !part.value().equals(counterpart);
            }
        }
        return terms.all(same);
    }
}
