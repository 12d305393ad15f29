package dev.gainsay.internal.guide;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects one trial's feedback, and remembers enough of the earlier trials to say whether it is new. */
final class FeedbackCollector implements Feedback {
    private static final int FEATURES = 1 << 19;
    private static final int SITES = 1 << 12;
    private static final int OPERANDS_PER_SITE = 6;
    private static final int MAX_OPERANDS = 512;

    private final long[] seen = new long[FEATURES / Long.SIZE];

    /** For each comparison, how near its operands have come to being equal, on a scale that is nearly logarithmic. */
    private final byte[] closest = new byte[SITES];

    private byte @Nullable [] collectedAt;
    private List<Comparison> operands = List.of();
    private boolean subject;
    private boolean newInSubject;
    private boolean newInPreparation;
    private int narrowedSite;
    private int distance;
    private long steps;

    FeedbackCollector() {
        Arrays.fill(closest, Byte.MAX_VALUE);
    }

    void start(boolean collectOperands) {
        collectedAt = collectOperands ? new byte[SITES] : null;
        operands = collectOperands ? new ArrayList<>() : List.of();
        subject = true;
        newInSubject = false;
        newInPreparation = false;
        narrowedSite = -1;
        distance = Integer.MAX_VALUE;
        steps = 0;
    }

    boolean newInSubject() {
        return newInSubject;
    }

    boolean newInPreparation() {
        return newInPreparation;
    }

    /** A comparison that this trial came closer to satisfying than any before it, or -1. */
    int narrowedSite() {
        return narrowedSite;
    }

    int distance() {
        return distance;
    }

    long steps() {
        return steps;
    }

    List<Comparison> operands() {
        return operands;
    }

    @Override
    public boolean reached(int feature) {
        int bit = (((subject ? feature : ~feature) * 0x9E3779B9) >>> 8) & (FEATURES - 1);
        if ((seen[bit >> 6] & (1L << bit)) != 0) {
            return false;
        }
        seen[bit >> 6] |= 1L << bit;
        newInSubject |= subject;
        newInPreparation |= !subject;
        return true;
    }

    @Override
    public void took(long steps) {
        this.steps += steps;
    }

    @Override
    public void approached(int distance) {
        this.distance = Math.min(this.distance, distance);
    }

    @Override
    public void compared(int site, long left, long right) {
        narrow(site, left > right ? left - right : right - left);
        if (collects(site)) {
            operands.add(new Comparison.Integers(site, left, right));
        }
    }

    @Override
    public void compared(int site, double left, double right) {
        narrow(site, left == right ? 0 : 1 + (long) Math.abs(left - right));
        if (collects(site)) {
            operands.add(new Comparison.Reals(site, left, right));
        }
    }

    @Override
    public void compared(int site, String seen, String wanted) {
        if (collects(site)) {
            operands.add(new Comparison.Texts(site, seen, wanted));
        }
    }

    @Override
    public void matched(int site, String seen, Pattern pattern) {
        if (collects(site)) {
            operands.add(new Comparison.Match(site, seen, pattern));
        }
    }

    @Override
    public boolean wantsOperands() {
        return collectedAt != null;
    }

    @Override
    public void focus(boolean subject) {
        this.subject = subject;
    }

    /** The gap is unsigned. */
    private void narrow(int site, long gap) {
        int scale = gap >= 0 && gap < 16 ? (int) gap : 75 - Long.numberOfLeadingZeros(gap);
        int slot = site & (SITES - 1);
        if (subject && scale < closest[slot]) {
            closest[slot] = (byte) scale;
            narrowedSite = slot;
            newInSubject |= scale == 0;
        }
    }

    private boolean collects(int site) {
        byte[] counts = collectedAt;
        int slot = site & (SITES - 1);
        if (counts == null
                || counts[slot] >= OPERANDS_PER_SITE
                || operands.size() >= (subject ? MAX_OPERANDS : MAX_OPERANDS / 4)) {
            return false;
        }
        counts[slot]++;
        return true;
    }
}
