package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The state at the start of any iteration of a loop. It starts as that of the first, and gets a symbol for whatever an
 * iteration is seen to change, until there is no more.
 *
 * <p>A symbol never stands for a new object, whose own cells it could not reach. One that an iteration hands to the
 * next is therefore published.
 */
final class LoopHead {
    private static final int MAX_RESTARTS = 8;

    /** A cell, or else the local in a slot. */
    private record Place(@Nullable Cell cell, int slot) {
        Term in(State state) {
            return cell == null ? state.local(slot) : state.get(cell);
        }

        void set(State state, Term value) {
            if (cell == null) {
                state.locals[slot] = value;
            } else {
                state.heap.put(cell, value);
            }
        }
    }

    final int stamp;

    private final Machine machine;
    private final SharedRunState world;
    private final Frame frame;
    private final int header;
    private final State entry;
    private final int older;
    private final Map<Place, Term> symbols = new LinkedHashMap<>();

    /** The places that do not keep the type of their first value. */
    private final Set<Place> untyped = new HashSet<>();

    private State head;
    private int restarts;

    LoopHead(Machine machine, Frame frame, int header, State entry) {
        this.machine = machine;
        this.frame = frame;
        this.header = header;
        this.entry = entry;
        world = machine.world;
        older = world.madeSoFar();
        stamp = world.tick();
        head = entry.copy(entry.trail);
    }

    State state() {
        return head.copy(head.trail);
    }

    boolean varies() {
        return !symbols.isEmpty();
    }

    List<Loop.Variable> variables(State back) {
        if (!back.stack.equals(entry.stack)) {
            throw new Unmodelled("has a loop inside an expression");
        }
        return symbols.entrySet().stream()
                .map(each -> new Loop.Variable(
                        each.getValue(), each.getKey().in(entry), each.getKey().in(back)))
                .toList();
    }

    /** Learns from the state after one iteration, and says whether another is needed. */
    boolean widen(State back) {
        // Publishing changes more places, though it puts no new object into any.
        publish(back, changed(back));
        List<Place> changed = changed(back);
        boolean retyped = untyped.addAll(symbols.keySet().stream()
                .filter(place -> !isA(place.in(back), world.typeOf(place.in(head))))
                .toList());
        boolean prepared = publish(entry, changed);
        for (Place place : changed) {
            prepared |= place.cell != null && machine.strings.setAside(entry, place.cell);
        }
        if (retyped || prepared) {
            if (++restarts > MAX_RESTARTS) {
                throw new Unmodelled("has a loop that cannot be summarised");
            }
            symbols.clear();
            head = entry.copy(entry.trail);
            return true;
        }
        int known = symbols.size();
        changed.forEach(place -> place.set(head, symbols.computeIfAbsent(place, any -> symbol(place, back))));
        return symbols.size() > known;
    }

    /** The places with a symbol, and those that need one. Objects that the iteration made itself are left behind. */
    private List<Place> changed(State back) {
        boolean seen = !head.get(world.history).equals(back.get(world.history));
        Stream<Place> locals = IntStream.range(0, head.locals.length)
                .filter(slot -> head.locals[slot] != null)
                .mapToObj(slot -> new Place(null, slot));
        Stream<Place> cells = Stream.concat(back.heap.keySet().stream(), head.heap.keySet().stream())
                .distinct()
                .filter(cell -> cell.object() >= -older)
                .map(cell -> new Place(cell, 0));
        return Stream.concat(locals, cells)
                .filter(place -> symbols.containsKey(place)
                        || !place.in(head).equals(place.in(back))
                        // What was not written follows the history, and what was written back does not.
                        || (seen && place.cell != null && place.cell.changes() && !head.heap.containsKey(place.cell)))
                .toList();
    }

    private boolean publish(State state, List<Place> places) {
        List<Place> carrying =
                places.stream().filter(place -> Heap.holdsNew(place.in(state))).toList();
        if (!carrying.isEmpty()) {
            // Sharing publishes what the shared cells hold in any case.
            List<Place> own = carrying.stream()
                    .filter(place -> place.cell == null || !place.cell.isShared())
                    .toList();
            List<Term> shared = machine.outside.share(
                    state, own.stream().map(place -> place.in(state)).toList());
            IntStream.range(0, own.size()).forEach(i -> own.get(i).set(state, shared.get(i)));
        }
        return !carrying.isEmpty();
    }

    private boolean isA(Term value, String type) {
        return type.equals(Code.OBJECT)
                || Heap.objects(value).stream().allMatch(leaf -> machine.code.isSubtype(world.typeOf(leaf), type));
    }

    /** A reference is taken to keep its type, which {@link #widen} then checks. */
    private Term symbol(Place place, State back) {
        Term first = place.in(entry);
        String name = place.cell == null ? frame.body.nameOf(place.slot, header) : place.cell.name();
        Term symbol = world.terms.fresh(name, first.sort(), stamp);
        if (!first.sort().equals(Sort.REF)) {
            return symbol;
        } else if (place.cell != null && place.cell.name().equals(Heap.PUBLISHED)) {
            world.names.add(symbol);
        }
        String type = Stream.of(first, place.in(back))
                .flatMap(value -> Heap.objects(value).stream())
                .map(world::typeOf)
                .findFirst()
                .filter(guess -> !untyped.contains(place) && isA(first, guess))
                .orElse(Code.OBJECT);
        return world.typed(symbol, Type.getObjectType(type));
    }
}
