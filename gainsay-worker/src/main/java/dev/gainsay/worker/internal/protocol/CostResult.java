package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;

/**
 * What came of comparing one method's cost.
 *
 * @param text how the growth is worse if there are samples, and otherwise a note or empty
 */
public record CostResult(String text, List<Sample> samples) implements Serializable {
    public static final CostResult ALIKE = note("");

    /** One input, and the steps that each side takes for it. */
    public record Sample(int size, String code, String brief, long old, long next) implements Serializable {}

    public static CostResult note(String text) {
        return new CostResult(text, List.of());
    }

    public static CostResult unknown(String why) {
        return note("its cost was not compared: " + why);
    }
}
