package dev.gainsay.worker.internal.run;

import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the list of commands cannot show of those that one call gave.
 *
 * @param names those of the methods
 * @param refused the name of a store's command that threw
 * @param passed a hash of all their arguments as they were then, in any order
 * @param withChangedArgument the name of a command whose argument the call went on to change
 */
public record StubCommands(
        Set<String> names,
        @Nullable String refused,
        long passed,
        @Nullable String withChangedArgument) implements Serializable {
    static final StubCommands NONE = new StubCommands(Set.of(), null, 0, null);

    /** Whether a store refused one side a command that it may have got from the other in another form. */
    public boolean wasRefusedAlone(StubCommands other) {
        return (refused != null && !other.names.contains(refused))
                || (other.refused != null && !names.contains(other.refused));
    }

    /** The name of a command that got other arguments than on the other side, though they may be alike by now; or null. */
    public @Nullable String hiddenDifference(StubCommands other) {
        if (passed == other.passed) {
            return null;
        }
        return withChangedArgument == null ? other.withChangedArgument : withChangedArgument;
    }
}
