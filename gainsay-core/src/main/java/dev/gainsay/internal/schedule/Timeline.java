package dev.gainsay.internal.schedule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What the threads did, as a table with a column for each. Of a long turn it keeps the start and the end. */
public final class Timeline {
    private static final int KEPT_AT_EACH_END = 4;
    private static final int MAX_TURNS = 40;

    private static final class Turn {
        final int thread;
        final List<String> steps = new ArrayList<>();
        int omitted;

        Turn(int thread) {
            this.thread = thread;
        }
    }

    private final List<Turn> turns = new ArrayList<>();
    private int omittedTurns;

    public synchronized void add(int thread, String step) {
        if (turns.isEmpty() || turns.get(turns.size() - 1).thread != thread) {
            turns.add(new Turn(thread));
            if (turns.size() > MAX_TURNS) {
                turns.remove(MAX_TURNS / 2);
                omittedTurns++;
            }
        }
        Turn turn = turns.get(turns.size() - 1);
        turn.steps.add(step);
        if (turn.steps.size() > 2 * KEPT_AT_EACH_END) {
            turn.steps.remove(KEPT_AT_EACH_END);
            turn.omitted++;
        }
    }

    /** Adds a step unless the latest row already says as much. */
    public synchronized void addUnlessLast(int thread, String step) {
        Turn last = turns.isEmpty() ? null : turns.get(turns.size() - 1);
        String row = last == null || last.thread != thread ? "" : last.steps.get(last.steps.size() - 1);
        if (!step.isEmpty() && !(row + " ").startsWith(step + " ")) {
            add(thread, step);
        }
    }

    @Override
    public synchronized String toString() {
        int[] widths =
                new int[turns.stream().mapToInt(turn -> turn.thread + 1).max().orElse(1)];
        List<String> heads = new ArrayList<>();
        for (int i = 0; i < widths.length; i++) {
            heads.add("thread " + (i + 1));
            widths[i] = heads.get(i).length();
        }
        for (Turn turn : turns) {
            rows(turn).forEach(row -> widths[turn.thread] = Math.max(widths[turn.thread], row.length()));
        }
        List<String> lines = new ArrayList<>(List.of(line(heads, widths)));
        for (int i = 0; i < turns.size(); i++) {
            if (i == MAX_TURNS / 2 && omittedTurns > 0) {
                lines.add("(" + omittedTurns + " more turns)");
            }
            for (String row : rows(turns.get(i))) {
                List<String> cells = new ArrayList<>(Collections.nCopies(widths.length, ""));
                cells.set(turns.get(i).thread, row);
                lines.add(line(cells, widths));
            }
        }
        return String.join("\n", lines);
    }

    private static List<String> rows(Turn turn) {
        List<String> rows = new ArrayList<>(turn.steps);
        if (turn.omitted > 0) {
            rows.add(KEPT_AT_EACH_END, "(" + turn.omitted + " more)");
        }
        return rows;
    }

    private static String line(List<String> cells, int[] widths) {
        List<String> padded = new ArrayList<>();
        for (int i = 0; i < widths.length; i++) {
            padded.add(cells.get(i) + " ".repeat(widths[i] - cells.get(i).length()));
        }
        return String.join(" | ", padded).stripTrailing();
    }
}
