package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;

/** Where the pieces of one value's expression came from. It is recorded only while a value is described for a report. */
public final class Provenance {
    private static final ThreadLocal<Provenance> RECORDING = new ThreadLocal<>();

    /** A piece that a plan read from the choices {@code start} up to {@code end}, counted from the value's first. */
    public record Part(Expr expression, Plan<?> plan, int start, int end) {}

    private final List<Part> parts = new ArrayList<>();
    private final IdentityHashMap<Expr, List<Expr>> sources = new IdentityHashMap<>();

    /** The expression of a whole value, from a tape that starts with it. */
    public Expr describe(Plan<?> plan, Tape tape) {
        RECORDING.set(this);
        try {
            return part(plan, tape);
        } finally {
            RECORDING.remove();
        }
    }

    /** A plan's expression, as an argument or a field of a larger one. */
    public static Expr part(Plan<?> plan, Tape tape) {
        Provenance recording = RECORDING.get();
        if (recording == null) {
            return plan.expression(tape);
        }
        int start = tape.size();
        int place = recording.parts.size();
        Expr expression = plan.expression(tape);
        recording.parts.add(place, new Part(expression, plan, start, tape.size()));
        return expression;
    }

    /** The expression of a value that the user's code made. If it is no Java, the draws behind it are kept with it. */
    public static Expr madeFrom(Expr value, Supplier<List<Expr>> draws) {
        Provenance recording = RECORDING.get();
        if (recording != null && !JavaPrinter.isExact(value)) {
            int known = recording.parts.size();
            List<Expr> behind = new ArrayList<>();
            draws.get().forEach(draw -> behind.addAll(recording.sources.getOrDefault(draw, List.of(draw))));
            recording.sources.put(value, behind);
            // They were read from another tape, so their places mean nothing here.
            recording.parts.subList(known, recording.parts.size()).clear();
        }
        return value;
    }

    /** A tape that is about to read what this one has read since {@code start}. */
    public static Tape again(Tape tape, int start) {
        Tape other = new Tape();
        other.reread(tape, start, tape.size());
        return other;
    }

    /** The outer before the inner. The first is the whole value. */
    public List<Part> parts() {
        return parts;
    }

    /** The draws behind a piece that no Java describes, or none. */
    public List<Expr> sourcesOf(Expr piece) {
        return sources.getOrDefault(piece, List.of());
    }
}
