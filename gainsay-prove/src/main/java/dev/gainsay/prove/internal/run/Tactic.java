package dev.gainsay.prove.internal.run;

import dev.gainsay.prove.internal.code.Body;
import java.util.function.Predicate;

/**
 * How one attempt treats loops and recursion.
 *
 * @param depth how often a loop is unrolled, or a recursive method entered, while it depends on the inputs whether to
 * @param counted how often a loop is unrolled while its own counter says to go on
 * @param inductive by key, the loops and the recursive methods that are left to induction instead
 */
public record Tactic(int depth, int counted, Predicate<String> inductive) {
    public static Tactic unrolling(int depth, int counted) {
        return new Tactic(depth, counted, key -> false);
    }

    public static String key(Body body, int header) {
        return body.key() + "@" + header;
    }

    public static boolean isLoop(String key) {
        return key.contains("@");
    }
}
