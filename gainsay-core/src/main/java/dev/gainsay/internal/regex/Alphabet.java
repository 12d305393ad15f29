package dev.gainsay.internal.regex;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Simplicity;
import dev.gainsay.internal.tape.Tape;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The members of a character class, simplest first. The JDK's own matcher finds them, so a class means here just what
 * it means there.
 *
 * @param ascii how many members are ASCII
 * @param complete whether the class surely has no other members
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
record Alphabet(int[] members, int ascii, boolean complete) {
    private static final Map<List<?>, Alphabet> KNOWN = new ConcurrentHashMap<>();
    private static final int MAX_KNOWN = 512;
    private static final Pattern NAMES_ANY_CHARACTER = Pattern.compile("\\\\[puxN]|[^\\x00-\\x7F]");
    private static final String BEYOND_LATIN =
            "\u0301\u03a3\u0416\u0660\u2003\u2028\u4e2d\ufb01\ufffd\ud801\udc00\ud83d\ude00";

    static Alphabet of(String source, int flags) {
        if (KNOWN.size() > MAX_KNOWN) {
            KNOWN.clear();
        }
        return KNOWN.computeIfAbsent(List.of(source, flags), any -> find(source, flags));
    }

    private static Alphabet find(String source, int flags) {
        StringBuilder candidates = new StringBuilder();
        for (int rank = 0; rank < 0x180; rank++) {
            candidates.appendCodePoint(Simplicity.codePoint(rank));
        }
        if (NAMES_ANY_CHARACTER.matcher(source).find()) {
            for (int c = 0x180;
                    c < 0x20000;
                    c = c == Character.MIN_SURROGATE - 1 ? Character.MAX_SURROGATE + 1 : c + 1) {
                candidates.appendCodePoint(c);
            }
        } else {
            candidates.append(BEYOND_LATIN);
        }
        StringBuilder members = new StringBuilder();
        Matcher matcher = Pattern.compile(source, flags).matcher(candidates);
        while (matcher.find()) {
            members.append(candidates, matcher.start(), matcher.end());
        }
        int[] points = members.codePoints().toArray();
        int ascii = (int) IntStream.of(points).filter(c -> c < 0x80).count();
        return new Alphabet(
                points,
                ascii,
                ascii == points.length && !NAMES_ANY_CHARACTER.matcher(source).find());
    }

    /** The place of a code point among the members, or -1. */
    int indexOf(int codePoint) {
        for (int i = 0; i < members.length; i++) {
            if (members[i] == codePoint) {
                return i;
            }
        }
        return -1;
    }

    /** Reads a member: {@code wanted}, if that is one and the choice is the dice's. */
    int read(Tape tape, int wanted) {
        if (members.length == 0) {
            throw new Discard("a character class with no members");
        } else if (!complete) {
            tape.notePartial();
        }
        int place = wanted < 0 ? -1 : indexOf(wanted);
        if (place >= 0) {
            return members[(int) tape.decided(0, members.length - 1, place)];
        }
        Chance chance = tape.chance();
        int among = chance != null && ascii > 0 && !chance.oneIn(6) ? ascii : members.length;
        int likely = chance == null ? 0 : chance.oneIn(4) ? chance.early(among) : chance.below(among);
        return members[(int) tape.integer(0, members.length - 1, likely)];
    }
}
