package dev.gainsay.project.internal.process;

import dev.gainsay.internal.BadInput;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Spells a command so that its words arrive as they are. Windows hands a program one line, and Java only puts quotes
 * around the words with spaces: {@code say "hi"} would lose its own, and a batch file would run what follows {@code &}.
 */
final class WindowsCommand {
    private static final Pattern PLAIN = Pattern.compile("[\\w.:\\\\/@+-]+");

    /** No quoting keeps {@code cmd} from reading these. */
    private static final Pattern ALWAYS_READ = Pattern.compile("[\"\r\n]|%.*%");

    private WindowsCommand() {}

    /** The first word is the program's file. */
    static List<String> spelled(List<String> words) {
        String program = words.get(0).toLowerCase(Locale.ROOT);
        if (program.endsWith(".cmd") || program.endsWith(".bat")) {
            return words.stream().map(word -> forBatchFile(word, words.get(0))).toList();
        } else if (program.endsWith("\\cmd.exe")) {
            // Its words are a script that the user wrote for it.
            return words;
        }
        return Stream.concat(
                        Stream.of(words.get(0)),
                        words.stream().skip(1).map(word -> word.replaceAll("(\\\\*)\"", "$1$1\\\\\"")))
                .toList();
    }

    private static String forBatchFile(String word, String program) {
        if (ALWAYS_READ.matcher(word).find()) {
            throw new BadInput("Windows cannot hand " + word + " to the batch file " + program
                    + " unchanged: leave out the quotes, line breaks and percent signs.");
        }
        // The program that the batch file starts would take a last backslash for an escape of the quote.
        return PLAIN.matcher(word).matches() ? word : "\"" + word.replaceFirst("\\\\+$", "$0$0") + "\"";
    }
}
