package dev.gainsay.reduce.internal.command;

import dev.gainsay.internal.delete.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The failure to keep, as the original showed it. */
final class ExpectedFailure {
    private static final int KILLED_BY_SIGNAL = 128;
    private static final Map<Integer, String> SIGNALS =
            Map.of(4, "SIGILL", 6, "SIGABRT", 8, "SIGFPE", 9, "SIGKILL", 11, "SIGSEGV");

    private final Expectation expectation;
    private final ErrorKind kinds;
    private final CommandResult original;
    private final String kind;
    private final boolean mustCompile;

    /** @param isBuilt whether the command builds the candidate first, so that a new compiler error tells nothing */
    ExpectedFailure(Expectation expectation, ErrorKind kinds, CommandResult original, boolean isBuilt) {
        this.expectation = expectation;
        this.kinds = kinds;
        this.original = original;
        this.kind = kinds.of(original);
        this.mustCompile = isBuilt && !ErrorKind.isCompilerError(original);
    }

    static boolean isShownBy(CommandResult outcome, Expectation expectation) {
        return expectation.isMetBy(outcome) && !(expectation.isLearnt() && outcome.exited(0));
    }

    Answer judge(CommandResult outcome) {
        if (mustCompile && !outcome.exited(0) && ErrorKind.isCompilerError(outcome)) {
            return Answer.CANNOT_TELL;
        }
        if (expectation.isLearnt()
                ? outcome.exit().equals(original.exit()) && kinds.of(outcome).equals(kind)
                : expectation.isMetBy(outcome)) {
            return Answer.FAILS;
        }
        // Where the failure comes with exit 0, as from a script or grep, other codes are how the command says no.
        boolean isUnclear = outcome.timedOut() || outcome.exited(CommandResult.CANNOT_TELL);
        return !isUnclear && (outcome.exited(0) || original.exited(0)) ? Answer.PASSES : Answer.CANNOT_TELL;
    }

    String describe() {
        if (expectation.isLearnt()) {
            return describe(original, kinds);
        }
        List<String> parts = new ArrayList<>();
        expectation.exit().ifPresent(code -> parts.add("exit " + code));
        expectation.match().ifPresent(pattern -> parts.add("output that matches " + pattern));
        if (expectation.hangs()) {
            parts.add("a time-out");
        }
        return expectation.script() ? "exit 0 from the script" : String.join(" and ", parts);
    }

    static String describe(CommandResult outcome, ErrorKind kinds) {
        if (outcome.timedOut()) {
            return "a time-out";
        }
        int code = outcome.exit().getAsInt();
        String signal = SIGNALS.get(code - KILLED_BY_SIGNAL);
        String kind = code == 0 ? "" : kinds.of(outcome);
        return "exit " + code + (signal == null ? "" : " (" + signal + ")") + (kind.isEmpty() ? "" : " with " + kind);
    }
}
