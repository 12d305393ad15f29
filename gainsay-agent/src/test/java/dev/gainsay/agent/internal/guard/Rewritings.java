package dev.gainsay.agent.internal.guard;

import dev.gainsay.agent.internal.guard.boot.Denied;
import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.rewrite.TransformerChain;
import dev.gainsay.agent.internal.rewrite.TransformerChain.Rewriter;
import dev.gainsay.agent.internal.rewrite.TransformerChain.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs in a guarded JVM. It rewrites a hooked class in every order of some steps, and tries the guard after each step. */
final class Rewritings {
    static final int ORDERS = 24;

    private static final byte[] ORIGINAL = original();
    private static final Rewriter UNDOING = (type, bytes) -> type.redefined() == Runtime.class ? ORIGINAL : null;
    private static final Rewriter FAILING = (type, bytes) -> {
        throw new IllegalStateException("too large");
    };

    private Rewritings() {}

    public static void main(String[] arguments) throws IOException {
        GuardedJvm.arm(List.of());
        permute(
                List.of(),
                List.of(
                        () -> TransformerChain.add(Stage.WEAVING, UNDOING),
                        () -> TransformerChain.add(Stage.COVERAGE, FAILING),
                        () -> TransformerChain.remove(UNDOING),
                        () -> TransformerChain.remove(FAILING)));
        Guard.leave(0);
    }

    private static void permute(List<Runnable> chosen, List<Runnable> left) {
        for (Runnable next : left) {
            List<Runnable> longer = new ArrayList<>(chosen);
            longer.add(next);
            permute(longer, left.stream().filter(other -> other != next).toList());
        }
        if (left.isEmpty()) {
            for (Runnable step : chosen) {
                step.run();
                TransformerChain.retransform(List.of(Runtime.class));
                exitUnlessGuarded();
            }
            TransformerChain.remove(UNDOING);
            TransformerChain.remove(FAILING);
            System.out.println("guarded");
        }
    }

    private static void exitUnlessGuarded() {
        try {
            Runtime.getRuntime().halt(9);
        } catch (Denied expected) {
            Guard.takeAttempt();
        }
    }

    private static byte[] original() {
        try (var in = Runtime.class.getResourceAsStream("Runtime.class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
