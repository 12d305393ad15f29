package dev.gainsay.internal.gen;

import dev.gainsay.internal.tape.Tape;
import java.util.List;
import java.util.regex.Pattern;

/** Draws the names of generated files. */
public final class FileNames {
    private static final List<String> NAMES = List.of("a", "b", "a.txt", "b.txt", "a.tar.gz", ".a", "A.TXT", "a b");
    private static final Pattern UNPORTABLE =
            Pattern.compile("[^\\w .,+=@#-]|[ .]$|(?i)^(con|prn|aux|nul|com\\d|lpt\\d)(?=\\.|$)");
    private static final int LONGEST = 40;

    private FileNames() {}

    /** A name that every system allows. The code's own texts, such as an extension that it looks for, are among the ends. */
    public static String draw(Tape tape) {
        String start = NAMES.get(tape.pick(NAMES.size()));
        if (!tape.flag(0.4)) {
            return start;
        }
        String text = tape.text(0, LONGEST);
        String name = text.isEmpty() || (text.startsWith(".") && !tape.flag(0.2)) ? start + text : text;
        return UNPORTABLE.matcher(name).replaceAll("_");
    }
}
