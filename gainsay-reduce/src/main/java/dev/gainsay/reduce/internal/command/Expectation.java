package dev.gainsay.reduce.internal.command;

import dev.gainsay.internal.BadInput;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * What the user said the failure is. All that is given must hold; if nothing is, the original's failure is learnt.
 *
 * @param match to be found in standard output or standard error
 * @param hangs the failure is to reach the time-out
 * @param script the command is a script that exits with 0 while the candidate is interesting
 */
public record Expectation(OptionalInt exit, Optional<Pattern> match, boolean hangs, boolean script) {
    public Expectation {
        if (script && (exit.isPresent() || match.isPresent() || hangs)) {
            throw new BadInput("--script leaves the judging to the script: leave out --exit, --match and --hangs.");
        }
        if (hangs && exit.isPresent()) {
            throw new BadInput("A command that hangs has no exit code: give --hangs or --exit, not both.");
        }
        if (exit.orElse(0) < 0 || exit.orElse(0) > 255) {
            throw new BadInput("No command exits with " + exit.orElse(0) + ": give --exit a code from 0 to 255.");
        }
    }

    boolean isLearnt() {
        return exit.isEmpty() && match.isEmpty() && !hangs && !script;
    }

    boolean isMetBy(CommandResult outcome) {
        return outcome.timedOut() == hangs
                && (!script || outcome.exited(0))
                && (exit.isPresent() ? outcome.exited(exit.getAsInt()) : !outcome.exited(CommandResult.CANNOT_TELL))
                && match.map(pattern -> pattern.matcher(outcome.err()).find()
                                || pattern.matcher(outcome.out()).find())
                        .orElse(true);
    }
}
