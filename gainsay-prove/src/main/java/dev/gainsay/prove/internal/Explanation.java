package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.prove.internal.loop.Induction;
import dev.gainsay.prove.internal.range.Interval;
import dev.gainsay.prove.internal.range.IntervalState;
import dev.gainsay.prove.internal.run.Event;
import dev.gainsay.prove.internal.run.Goal;
import dev.gainsay.prove.internal.run.Loop;
import dev.gainsay.prove.internal.run.Machine;
import dev.gainsay.prove.internal.run.SharedRunState;
import dev.gainsay.prove.internal.run.SymbolicRun;
import dev.gainsay.prove.internal.run.Tactic;
import dev.gainsay.prove.internal.solve.FormulaDecider;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.TermPrinter;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is known at the start of each block of a method, with assertions on.
 *
 * @param gaps where the model ends; what is known holds of the runs that meet none of them
 */
public record Explanation(String method, List<Place> places, List<String> gaps) {
    private static final int MAX_INVARIANTS = 12;

    /** That the local in one slot is less than that in another, or with {@code strict} false, no greater. */
    public record Order(int lower, int upper, boolean strict) {}

    /**
     * One block.
     *
     * @param intervals by slot, for the ints and longs
     * @param facts all that is known, as Java
     */
    public record Place(
            int index,
            Block block,
            boolean reachable,
            Map<Integer, Interval> intervals,
            List<Order> orders,
            List<String> facts) {}

    static Explanation of(Code code, MethodBody body, FormulaDecider judge, long deadline) {
        SharedRunState world = new SharedRunState(code, deadline);
        SymbolicRun run = new Machine(world, code, Goal.ASSERTS, new Tactic(2, 0, Tactic::isLoop), body)
                .watching(body::equals)
                .run(body, Map.of());
        Induction induction = new Induction(world.terms, judge, List.of(run), Induction.Effort.APART);
        List<Term> reaching = induction.reaching(run);
        Map<Integer, Place> places = new TreeMap<>();
        body.graph()
                .order()
                .forEach(index -> places.put(
                        index, new Place(index, body.graph().block(index), false, Map.of(), List.of(), List.of())));
        Set<String> gaps = new LinkedHashSet<>();
        Map<Term, Boolean> never = new HashMap<>();
        for (int i = 0; i < reaching.size(); i++) {
            Event event = run.events().get(i);
            if (event instanceof Event.Gap gap && !judge.excludes(reaching.get(i))) {
                gaps.add(gap.reason());
            } else if (event instanceof Event.Visit visit
                    && visit.entry()
                    && !never.computeIfAbsent(reaching.get(i), way -> ProofAttempt.isNever(judge, way))) {
                List<Term> invariants =
                        i > 0 && run.events().get(i - 1) instanceof Loop loop ? induction.of(loop) : List.of();
                places.put(
                        visit.block(),
                        place(world.terms, visit, IntervalState.given(reaching.get(i), Map.of()), invariants));
            }
        }
        return new Explanation(body.toString(), List.copyOf(places.values()), List.copyOf(gaps));
    }

    private static Place place(Terms terms, Event.Visit visit, IntervalState ranges, List<Term> invariants) {
        Map<Integer, Interval> intervals = new TreeMap<>();
        List<Order> orders = new ArrayList<>();
        Map<Term, String> names = new HashMap<>();
        Map<String, Term> facts = new LinkedHashMap<>();
        IntFunction<String> name = slot -> visit.body().nameOf(slot, visit.block());
        visit.locals().forEach((slot, value) -> {
            names.putIfAbsent(value, name.apply(slot));
            if (value.sort().isIntegral()) {
                intervals.put(slot, ranges.of(value));
                bound(terms, name.apply(slot), value, ranges.of(value), facts);
            } else if (value.sort().equals(Sort.REF) && ranges.implies(terms.not(terms.isZero(value)))) {
                facts.put(name.apply(slot) + " != null", terms.of(true));
            }
        });
        for (int lower : intervals.keySet()) {
            Term a = Objects.requireNonNull(visit.locals().get(lower));
            visit.locals().forEach((upper, local) -> {
                boolean array = local.is(Op.SYMBOL) && local.sort().equals(Sort.REF);
                Term b = array ? terms.apply("length", Sort.INT, List.of(local)) : local;
                if (upper != lower
                        && a.sort().equals(b.sort())
                        && ranges.of(a).high() >= ranges.of(b).low()
                        && ranges.implies(terms.le(a, b))) {
                    boolean strict = ranges.implies(terms.lt(a, b));
                    if (!array) {
                        orders.add(new Order(lower, upper, strict));
                    }
                    facts.put(
                            name.apply(lower)
                                    + (strict ? " < " : " <= ")
                                    + name.apply(upper)
                                    + (array ? ".length" : ""),
                            strict ? terms.lt(a, b) : terms.le(a, b));
                }
            });
        }
        TermPrinter printer = new TermPrinter(names);
        invariants.stream()
                .filter(invariant ->
                        !IntervalState.given(facts.values(), Map.of()).implies(invariant)
                                && !printer.print(invariant).contains("..."))
                .limit(MAX_INVARIANTS)
                .forEachOrdered(invariant -> facts.put(printer.print(invariant), invariant));
        return new Place(
                visit.block(),
                visit.body().graph().block(visit.block()),
                true,
                intervals,
                orders,
                List.copyOf(facts.keySet()));
    }

    private static void bound(Terms terms, String name, Term value, Interval interval, Map<String, Term> facts) {
        Sort sort = value.sort();
        String text = interval.isSingle()
                ? name + " == " + interval.low()
                : (interval.low() > sort.min() ? interval.low() + " <= " : "")
                        + name
                        + (interval.high() < sort.max() ? " <= " + interval.high() : "");
        if (!text.equals(name)) {
            facts.put(
                    text,
                    terms.and(
                            terms.le(terms.constant(sort, interval.low()), value),
                            terms.le(value, terms.constant(sort, interval.high()))));
        }
    }

    /** The control-flow graph for Graphviz, with any remarks in its caption. */
    public String toDot(List<String> remarks) {
        StringBuilder dot =
                new StringBuilder("digraph " + quote(Stream.of(method)).replace("\\l\"", "\"") + " {\n");
        Stream<String> caption = Stream.of(
                        List.of(method),
                        remarks,
                        gaps.stream().map(gap -> "Not covered: " + gap).toList())
                .flatMap(List::stream);
        dot.append("  label=")
                .append(quote(caption))
                .append(";\n  labelloc=t;\n  node [shape=box, fontname=monospace];\n");
        for (Place place : places) {
            List<Integer> lines = place.block.lines().stream()
                    .filter(line -> line > 0)
                    .distinct()
                    .sorted()
                    .toList();
            String title = lines.isEmpty()
                    ? "block " + place.index
                    : lines.size() == 1
                            ? "line " + lines.get(0)
                            : "lines " + lines.get(0) + "-" + lines.get(lines.size() - 1);
            Stream<String> label = Stream.concat(
                    Stream.of(title), place.reachable ? place.facts.stream() : Stream.of("never reached"));
            dot.append("  b%d [label=%s%s];\n"
                    .formatted(place.index, quote(label), place.reachable ? "" : ", color=gray, fontcolor=gray"));
            new TreeSet<>(place.block.successors())
                    .forEach(next -> dot.append("  b%d -> b%d;\n".formatted(place.index, next)));
            new TreeSet<>(place.block.handlers())
                    .forEach(next -> dot.append("  b%d -> b%d [style=dashed];\n".formatted(place.index, next)));
        }
        return dot.append("}\n").toString();
    }

    private static String quote(Stream<String> lines) {
        return lines.map(
                        line -> line.replace("\\", "\\\\").replace("\"", "\\\"").replaceAll("\\p{Cntrl}", " ") + "\\l")
                .collect(Collectors.joining("", "\"", "\""));
    }
}
