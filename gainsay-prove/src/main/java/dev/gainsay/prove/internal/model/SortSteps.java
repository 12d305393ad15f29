package dev.gainsay.prove.internal.model;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;

/**
 * The JDK's sort, one comparison at a time. All that it does follows from the size and the answers so far, for which a
 * number stands. To the prover these are unknown functions, so two sorts are alike if their comparators answer alike.
 */
public final class SortSteps {
    /** How far some answers take the sort: the question that comes next, if any, and where each element then is. */
    record Replay(List<Integer> question, List<Integer> places, boolean refused) {}

    private SortSteps() {}

    static int start(int size) {
        return Primitives.number(List.of(size));
    }

    static int answer(int sort, int sign) {
        List<Object> steps = new ArrayList<>((List<?>) Primitives.numbered(sort));
        steps.add(sign);
        return Primitives.number(steps);
    }

    static boolean asks(int sort) {
        return !replay(sort).question().isEmpty();
    }

    static int left(int sort) {
        return replay(sort).question().get(0);
    }

    static int right(int sort) {
        return replay(sort).question().get(1);
    }

    /** Whether the sort has found that the answers are those of no order. */
    static boolean refuses(int sort) {
        return replay(sort).refused();
    }

    static Replay replay(int sort) {
        Iterator<?> steps = ((List<?>) Primitives.numbered(sort)).iterator();
        List<Integer> places = new ArrayList<>(
                IntStream.range(0, (Integer) steps.next()).boxed().toList());
        List<Integer> question = new ArrayList<>();
        try {
            places.sort((a, b) -> {
                if (!steps.hasNext()) {
                    question.addAll(List.of(a, b));
                }
                return (Integer) steps.next();
            });
            return new Replay(question, places, false);
        } catch (NoSuchElementException | IllegalArgumentException stopped) {
            return new Replay(question, places, question.isEmpty());
        }
    }
}
