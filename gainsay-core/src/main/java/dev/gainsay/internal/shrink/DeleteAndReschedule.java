package dev.gainsay.internal.shrink;

import dev.gainsay.internal.schedule.Schedule;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Deletes an element, and looks for the step at which a thread must now be switched.
 *
 * <p>If a thread runs {@code size(); add(1)} and is switched at its step 7, inside {@code add}, then {@code size()} can
 * go only if the switch moves to step 4.
 *
 * <p>When the element is itself a switch, another thread may have to start, or be the one that is switched.
 */
final class DeleteAndReschedule implements Pass {
    private static final int BACK = 64;
    private static final int AHEAD = 8;

    @Override
    public void run(ShrinkGate gate) {
        boolean shrunk = true;
        while (shrunk) {
            shrunk = deleteOne(gate);
        }
    }

    private static boolean deleteOne(ShrinkGate gate) {
        SpanTree outline = gate.outline();
        List<Span> spans =
                IntStream.range(0, outline.size()).mapToObj(outline::span).toList();
        for (int i = 1; i < spans.size(); i++) {
            if (spans.get(i).label() == Schedule.CHANGES) {
                for (Span element : spans) {
                    if (element.label() == Span.ELEMENT && delete(gate, element, spans.get(i - 1), spans.get(i))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean delete(ShrinkGate gate, Span element, Span order, Span changes) {
        boolean isChange = element.start() >= changes.start() && element.end() <= changes.end();
        for (Choices start : isChange ? orders(gate.best(), order) : List.of(gate.best())) {
            if (gate.offer(without(start, element))) {
                return true;
            }
            for (int step = changes.start() + 2; step < changes.end(); step += 3) {
                for (int thread = 0;
                        thread <= order.length() && (step < element.start() || step >= element.end());
                        thread++) {
                    if ((isChange || thread == start.value(step - 1))
                            && move(gate, start.with(step - 1, thread), element, step)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** The tasks in the order that they have, and with each of the first few put last or first instead. */
    private static List<Choices> orders(Choices best, Span order) {
        List<Choices> orders = new ArrayList<>(List.of(best));
        for (int i = order.start(); i < Math.min(order.end(), order.start() + 3); i++) {
            orders.add(best.with(i, best.value(i) == 0 ? best.max(i) : 0));
        }
        return orders;
    }

    private static boolean move(ShrinkGate gate, Choices choices, Span element, int step) {
        long from = choices.value(step);
        for (long to = Math.max(0, from - BACK); to <= from + AHEAD; to++) {
            if (gate.offer(without(choices.with(step, to), element))) {
                return true;
            }
        }
        return false;
    }

    private static Choices without(Choices choices, Span element) {
        return choices.splice(element.start(), element.end(), Choices.NONE);
    }
}
