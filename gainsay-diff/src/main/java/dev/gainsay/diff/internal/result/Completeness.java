package dev.gainsay.diff.internal.result;

import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import java.util.List;

/**
 * How much of a change was examined. A run without a finding is green only if this has no gap.
 *
 * @param changes how many changed members and resources there are, or in a check how many asserts
 */
public record Completeness(int changes, List<Gap> gaps) {
    public static final Completeness NO_CHANGES = new Completeness(0, List.of());

    /**
     * Something that was not examined.
     *
     * @param reason why not, and what the user can do
     * @param signature the line that accepts it
     * @param counted whether it is one of the {@link #changes}, and not a method with a doubt of its own
     */
    public record Gap(Place place, String reason, String signature, boolean counted) {
        public static Gap of(MethodResult method, String reason) {
            return new Gap(placeOf(method.method()), reason, method.signature(), false);
        }
    }

    /** The file that is named after a method's class. */
    public static Place placeOf(MethodName method) {
        return new Place(
                method.type().replaceFirst("(?<=\\w)\\$.*", "").replace('.', '/') + ".java", List.of(), method.brief());
    }

    public boolean isComplete() {
        return gaps.isEmpty();
    }

    public int total() {
        return changes + (int) gaps.stream().filter(gap -> !gap.counted()).count();
    }

    public int examined() {
        return total() - gaps.size();
    }
}
