package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the user says of collaborators' methods, where the guess from their names is wrong. A pattern is a type, perhaps
 * with {@code #} and a method, and may hold {@code *}.
 *
 * @param commands those whose calls are behaviour
 * @param questions those that are called only for their results
 */
public record CallRoles(List<String> commands, List<String> questions) implements Serializable {
    public static final CallRoles GUESSED = new CallRoles(List.of(), List.of());

    private static final Pattern FORM =
            Pattern.compile("[\\p{javaJavaIdentifierPart}.*]+(#[\\p{javaJavaIdentifierPart}*]+)?");

    /** Throws {@link IllegalArgumentException}, with a message for the user, if a pattern is malformed or says both. */
    public CallRoles {
        commands = List.copyOf(commands);
        questions = List.copyOf(questions);
        for (String pattern :
                Stream.concat(commands.stream(), questions.stream()).toList()) {
            if (!FORM.matcher(pattern).matches()) {
                throw new IllegalArgumentException(
                        "\"" + pattern
                                + "\" is no pattern for --command or --question: write com.acme.Ledger, com.acme.Ledger#post or *#post.");
            } else if (commands.contains(pattern) && questions.contains(pattern)) {
                throw new IllegalArgumentException(pattern + " is given both as a --command and as a --question.");
            }
        }
    }

    /**
     * Whether a method is a command, if a pattern says. The longest pattern wins, and of two as long the command.
     *
     * @param types the binary names of the collaborator's type and its ancestors
     */
    public Optional<Boolean> isCommand(List<String> types, String method) {
        int command = longest(commands, types, method);
        int question = longest(questions, types, method);
        return command + question == 0 ? Optional.empty() : Optional.of(command >= question);
    }

    private static int longest(List<String> patterns, List<String> types, String method) {
        return patterns.stream()
                .filter(pattern -> types.stream().anyMatch(type -> matches(pattern, type, method)))
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }

    private static boolean matches(String pattern, String type, String method) {
        String whole = (pattern.contains("#") ? pattern : pattern + "#*").replace('$', '.');
        String regex = Stream.of(whole.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining("[^#]*"));
        return (type + "#" + method).replace('$', '.').matches(regex);
    }
}
