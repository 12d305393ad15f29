package dev.gainsay.prove.internal.term;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node of a formula. {@link Terms} makes each only once, so equal terms are the same object. */
public final class Term {
    /** The {@link #loop} of a term that no loop changes. */
    public static final int NO_LOOP = -1;

    private final int id;
    private final Op op;
    private final Sort sort;
    private final List<Term> args;
    private final long bits;
    private final String name;
    private final int loop;
    private final int choices;
    private final List<Term> facts = new ArrayList<>(0);
    private long low;
    private long high;

    Term(int id, Op op, Sort sort, List<Term> args, long bits, String name, int loop) {
        this.id = id;
        this.op = op;
        this.sort = sort;
        this.args = args;
        this.bits = bits;
        this.name = name;
        int latest = loop;
        for (Term arg : args) {
            latest = Math.max(latest, arg.loop);
        }
        this.loop = latest;
        boolean chooses = op == Op.ITE && arg(1).choices > 0 && arg(2).choices > 0;
        choices = op == Op.CONSTANT ? 1 : chooses ? Math.min(1 << 20, arg(1).choices + arg(2).choices) : 0;
        low = op == Op.CONSTANT ? bits : op == Op.ITE ? Math.min(arg(1).low, arg(2).low) : sort.min();
        high = op == Op.CONSTANT ? bits : op == Op.ITE ? Math.max(arg(1).high, arg(2).high) : sort.max();
    }

    public int id() {
        return id;
    }

    public Op op() {
        return op;
    }

    public Sort sort() {
        return sort;
    }

    public List<Term> args() {
        return args;
    }

    public Term arg(int index) {
        return args.get(index);
    }

    /** A constant's value. */
    public long bits() {
        return bits;
    }

    /** The name of a symbol or of an applied function. */
    public String name() {
        return name;
    }

    /** The latest stamp of its symbols. Each loop has one, as has each value that may differ when computed again. */
    public int loop() {
        return loop;
    }

    public boolean is(Op wanted) {
        return op == wanted;
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean isConstant(long value) {
        return op == Op.CONSTANT && bits == value;
    }

    public boolean isTrue() {
        return isConstant(1);
    }

    public boolean isFalse() {
        return isConstant(0);
    }

    /** Whether it only chooses among a few constants. */
    public boolean isChoice() {
        return op == Op.ITE && choices > 0 && choices <= 64;
    }

    public long low() {
        return low;
    }

    public long high() {
        return high;
    }

    /** Records limits that it keeps in every run, on paths that are not taken too. */
    public Term within(long min, long max) {
        low = Math.max(low, min);
        high = Math.min(high, max);
        return this;
    }

    /** Records something that is true in every run, and matters wherever this term does. */
    public Term knowing(Term fact) {
        if (!fact.isTrue() && !facts.contains(fact)) {
            facts.add(fact);
        }
        return this;
    }

    public List<Term> facts() {
        return facts;
    }

    /** Itself and every term in it, each once and after its own operands. */
    public Set<Term> parts() {
        Set<Term> parts = new LinkedHashSet<>();
        collect(parts);
        return parts;
    }

    private void collect(Set<Term> parts) {
        if (!parts.contains(this)) {
            args.forEach(arg -> arg.collect(parts));
            parts.add(this);
        }
    }

    /** The terms that its conditionals choose among. */
    public Set<Term> leaves() {
        if (op != Op.ITE) {
            return Set.of(this);
        }
        Set<Term> leaves = new LinkedHashSet<>();
        Set<Term> seen = new HashSet<>();
        Deque<Term> open = new ArrayDeque<>(List.of(this));
        while (!open.isEmpty()) {
            Term term = open.pop();
            if (!term.is(Op.ITE)) {
                leaves.add(term);
            } else if (seen.add(term)) {
                open.push(term.arg(2));
                open.push(term.arg(1));
            }
        }
        return leaves;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return new TermPrinter(Map.of()).print(this);
    }
}
