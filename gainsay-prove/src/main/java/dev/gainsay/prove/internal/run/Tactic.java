package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.MethodBody;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How one attempt treats loops and recursion.
 *
 * @param depth how often a loop is unrolled, or a recursive method entered, while it depends on the inputs whether to
 * @param counted how often a loop is unrolled while its own counter says to go on
 * @param inductive by key, the loops and the recursive methods that are left to induction instead
 * @param shift how one of two versions is brought into step with the other; null if both are taken as they are
 */
public record Tactic(
        int depth,
        int counted,
        Predicate<String> inductive,
        @Nullable Shift shift) {
    /** A step that one version takes ahead of the other. */
    public sealed interface Shift {}

    /** The first iteration of a loop is run before the induction starts. */
    public record Peel(MethodBody body, int header) implements Shift {}

    /** The version with this index is the first to enter the recursive calls that the other does not make. */
    public record Unfold(int side) implements Shift {}

    public Tactic(int depth, int counted, Predicate<String> inductive) {
        this(depth, counted, inductive, null);
    }

    public Tactic with(Shift ahead) {
        return new Tactic(depth, counted, inductive, ahead);
    }

    public static Tactic unrolling(int depth, int counted) {
        return new Tactic(depth, counted, key -> false);
    }

    public static String key(MethodBody body, int header) {
        return body.key() + "@" + header;
    }

    public static boolean isLoop(String key) {
        return key.contains("@");
    }
}
