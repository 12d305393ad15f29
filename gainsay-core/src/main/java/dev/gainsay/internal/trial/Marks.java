package dev.gainsay.internal.trial;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What one try said about itself: labels, required shares and a score. */
public final class Marks {
    /** A label in a table. Unlike a plain label, it counts as often as it is given. */
    public record Cell(String table, String label) {}

    private final Set<String> labels = new LinkedHashSet<>();
    private final List<Cell> cells = new ArrayList<>();
    private final Map<String, Double> required = new LinkedHashMap<>();
    private final Set<Cell> expected = new LinkedHashSet<>();
    private final Set<Cell> unseen = new HashSet<>();
    private double score = Double.NaN;
    private boolean used;

    public void label(String label, boolean applies) {
        Objects.requireNonNull(label, "A label cannot be null.");
        used = true;
        if (applies) {
            labels.add(label);
        }
    }

    public void cell(String table, String label) {
        used = true;
        Cell cell = new Cell(table, label);
        cells.add(cell);
        if (!unseen.isEmpty()) {
            unseen.remove(cell);
        }
    }

    /** Gives a label its row in a table, even if no try has it. */
    public void expect(String table, String label) {
        Cell cell = new Cell(table, label);
        if (expected.add(cell)) {
            unseen.add(cell);
        }
    }

    /** From all tries so far. */
    public Set<Cell> expected() {
        return expected;
    }

    /** Those of {@link #expected} that no try has had. */
    public Set<Cell> unseen() {
        return unseen;
    }

    public void require(String label, double percent) {
        if (!(percent >= 0 && percent <= 100)) {
            throw new IllegalArgumentException(
                    "Cannot cover " + percent + "% with \"" + label + "\": give a percentage from 0 to 100.");
        }
        required.merge(label, percent, Math::max);
    }

    public void target(double value) {
        used = true;
        score = Double.isNaN(score) || value > score ? value : score;
    }

    void clear() {
        if (used) {
            used = false;
            labels.clear();
            cells.clear();
            score = Double.NaN;
        }
    }

    public boolean isUsed() {
        return used;
    }

    public Set<String> labels() {
        return labels;
    }

    public List<Cell> cells() {
        return cells;
    }

    /** The percentage that each label must reach, from all tries so far. */
    public Map<String, Double> required() {
        return required;
    }

    /** NaN if the try gave none. */
    public double score() {
        return score;
    }
}
