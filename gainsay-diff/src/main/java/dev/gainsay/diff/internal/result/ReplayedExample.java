package dev.gainsay.diff.internal.result;

import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.Place;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Code that was replayed, and ended differently on the two sides. In a check, {@code old} is how it should have ended.
 *
 * @param code a method body with qualified names
 * @param newCode the same for the new side, which differs only where something was renamed or moved
 * @param brief the same with simple names, and without {@code return}
 * @param inPackage the package that it must be compiled in, if any
 * @param cause the change that is most likely behind it
 * @param reference in a check, the brief code that ended as {@code old}, if that is another method's
 */
public record ReplayedExample(
        String code,
        String newCode,
        String brief,
        @Nullable String inPackage,
        Ending old,
        Ending next,
        boolean usesNull,
        @Nullable Place cause,
        String reference,
        Given given) {
    public ReplayedExample(
            String code,
            String brief,
            @Nullable String inPackage,
            Ending old,
            Ending next,
            boolean usesNull,
            @Nullable Place cause) {
        this(code, code, brief, inPackage, old, next, usesNull, cause, "", Given.NONE);
    }

    /** First the inputs that worked before, and last those with a null or that were refused anyway. */
    public static final Comparator<ReplayedExample> BY_INTEREST = Comparator.comparingInt(ReplayedExample::rank)
            .thenComparingInt(example -> String.join("", example.lines()).length());

    public int rank() {
        if (old.kind() == Ending.Kind.THROWS && next.kind() == Ending.Kind.THROWS) {
            return usesNull ? 5 : 4;
        }
        return (isOrdinary() ? 0 : 2) + (old.kind() == Ending.Kind.RETURNS ? 0 : 1);
    }

    /** Whether a side takes its input, which has no null: neither in the code, nor in a field that the code left unset. */
    public boolean isOrdinary() {
        List<String> thrown = Stream.of(old, next)
                .filter(ending -> ending.kind() == Ending.Kind.THROWS)
                .map(Ending::detail)
                .toList();
        return !usesNull && thrown.size() < 2 && !thrown.contains(NullPointerException.class.getName());
    }

    public ReplayedExample causedBy(@Nullable Place place) {
        return new ReplayedExample(code, newCode, brief, inPackage, old, next, usesNull, place, reference, given);
    }

    /** The brief code, below what it is given. */
    public List<String> lines() {
        return Stream.concat(given.lines().stream(), brief.lines()).toList();
    }

    /** The same code, as it is on a side where it ends so. */
    public ReplayedExample endingAs(Ending ending) {
        return new ReplayedExample(code, newCode, brief, inPackage, ending, ending, usesNull, null, reference, given);
    }

    /** In a check, whether more was expected of it than that it break no assert. */
    public boolean hasExpectation() {
        return !reference.isEmpty() || !old.detail().equals("normally");
    }

    /** In a check, the lines that follow the code and say what went wrong. */
    public List<String> failure() {
        String instead = reference
                .lines()
                .filter(line -> brief.lines().noneMatch(line::equals))
                .findFirst()
                .map(call -> reference.endsWith(call) ? call : "with " + call.replaceFirst(";$", "") + " instead, it")
                .orElse("its @Example says that it");
        return hasExpectation() ? List.of("  " + next, "  but " + instead + " " + old) : List.of("  " + next);
    }
}
