package dev.gainsay.worker.internal.world;

import dev.gainsay.agent.internal.simulation.FileState;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import dev.gainsay.internal.gen.FileNames;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Draws what files, folders and settings hold. */
final class FileContents {
    private static final int ENTRY = Span.label("file entry");
    private static final int VALUE = Span.label("setting");
    private static final int LONGEST_KEY = 40;
    private static final int LONGEST_TEXT = 4096;

    /** Beyond the usual buffers. A longer file is slow, so it is only for code that asks for lengths. */
    private static final int LIKELY_LENGTH = 20_000;

    /** A file, an empty place in a folder that exists, a folder, or a file of some length. */
    private static final Weights OF_ENTRIES = new Weights(18, 3, 9, 1);

    private static final Weights OF_MEASURED_ENTRIES = new Weights(18, 3, 9, 4);

    /** A text, a number, a truth value. */
    private static final Weights OF_SETTINGS = new Weights(5, 4, 1);

    /** One value, lines of values, lines of {@code key=value}, bytes. */
    private static final Weights OF_CONTENTS = new Weights(5, 3, 2, 1);

    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "");

    private final Wrappings wrappings;
    private final Set<Aspect> used;

    /** It reads {@code used} as that grows. */
    FileContents(Wrappings wrappings, Set<Aspect> used) {
        this.used = used;
        this.wrappings = wrappings;
    }

    /** What is at a name and below it, by what is to be added to the name. */
    Map<String, FileState> entry(Tape tape) {
        Map<String, FileState> entries = new LinkedHashMap<>();
        entry("", tape, entries);
        return entries;
    }

    private void entry(String name, Tape tape, Map<String, FileState> entries) {
        tape.open(ENTRY);
        int sort = tape.pick(used.contains(Aspect.LENGTH) ? OF_MEASURED_ENTRIES : OF_ENTRIES);
        if (sort == 0) {
            entries.put(name, FileState.of(wrappings.wrap(content(tape), tape)));
        } else if (sort == 1) {
            entries.put(name + "/..", FileState.FOLDER);
        } else if (sort == 3) {
            Chance chance = tape.chance();
            int likely = chance == null ? 0 : chance.below(LIKELY_LENGTH);
            long length = used.contains(Aspect.LENGTH)
                    ? tape.integer(0, FileState.MOST_GIVEN_BYTES)
                    : tape.decided(0, FileState.MOST_GIVEN_BYTES, likely);
            entries.put(name, FileState.filled((int) length));
        } else {
            entries.put(name, FileState.FOLDER);
            int most = name.indexOf('/') == name.lastIndexOf('/') ? 5 : 0;
            Chance chance = tape.chance();
            for (int i = 0, planned = chance == null ? 0 : chance.below(4); tape.more(i, planned, 0, most); i++) {
                entry(name + "/" + FileNames.draw(tape), tape, entries);
                tape.close();
            }
        }
        tape.close();
    }

    /** No system allows a NUL in one. */
    static String setting(Tape tape) {
        return value(tape).replace("\0", "");
    }

    private static String value(Tape tape) {
        tape.open(VALUE);
        String value = switch (tape.pick(OF_SETTINGS)) {
            case 0 -> tape.text(0, LONGEST_TEXT);
            case 1 -> Long.toString(tape.integer(Integer.MIN_VALUE, Integer.MAX_VALUE));
            default -> Boolean.toString(tape.flag(0.7));
        };
        tape.close();
        return value;
    }

    private static byte[] content(Tape tape) {
        int sort = tape.pick(OF_CONTENTS);
        if (sort == 0) {
            return value(tape).getBytes(StandardCharsets.UTF_8);
        }
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        int planned = sort == 3 ? tape.plannedSize(0, LONGEST_TEXT) : 1 + tape.plannedSize(0, 5);
        for (int i = 0; tape.more(i, planned, 0, LONGEST_TEXT); i++) {
            if (sort == 3) {
                content.write((int) tape.integer(Byte.MIN_VALUE, Byte.MAX_VALUE));
            } else {
                String key = sort == 2 ? tape.text(0, LONGEST_KEY) + "=" : "";
                String line = key + value(tape) + LINE_ENDS.get(tape.pick(new Weights(6, 1, 1)));
                content.writeBytes(line.getBytes(StandardCharsets.UTF_8));
            }
            tape.close();
        }
        return content.toByteArray();
    }
}
