package dev.gainsay.reduce.internal.text;

import dev.gainsay.internal.delete.Ranges;
import dev.gainsay.internal.delete.Units;
import java.util.Locale;

/** What is deleted, from coarse to fine. */
public enum Unit {
    /** Nodes of a syntax tree. Not a flat sequence: as one, it is the whole text. */
    SYNTAX,
    /** Each with its line end: LF, CRLF or CR. */
    LINES,
    /** A word, a number or one other character, with the white space after it. */
    TOKENS,
    /** A UTF-8 character or a CRLF; any other byte alone, which suits Latin-1. */
    CHARACTERS,
    BYTES;

    /** "line", "token"... */
    public String singular() {
        return this == SYNTAX
                ? "node"
                : name().substring(0, name().length() - 1).toLowerCase(Locale.ROOT);
    }

    public Boundaries boundaries(byte[] bytes) {
        return new Boundaries(0, bytes.length, at -> end(bytes, at));
    }

    public Units<ByteSlices> split(ByteSlices text) {
        byte[] bytes = text.bytes();
        Boundaries units = boundaries(bytes);
        return new Units<>(units.size(), left -> {
            var kept = new Ranges.Builder();
            for (int run = 0; run < left.runs(); run++) {
                kept.add(units.start(left.from(run)), units.start(left.to(run)));
            }
            return new ByteSlices(bytes, kept.build());
        });
    }

    /** The end of the unit that starts at {@code at}. */
    public int end(byte[] bytes, int at) {
        return switch (this) {
            case SYNTAX -> bytes.length;
            case LINES -> lineEnd(bytes, at);
            case TOKENS -> skipSpace(bytes, isWord(bytes[at]) ? wordEnd(bytes, at) : at + 1);
            case CHARACTERS -> characterEnd(bytes, at);
            case BYTES -> at + 1;
        };
    }

    private static int lineEnd(byte[] bytes, int start) {
        for (int at = start; at < bytes.length; at++) {
            if (bytes[at] == '\n' || bytes[at] == '\r') {
                return characterEnd(bytes, at);
            }
        }
        return bytes.length;
    }

    private static int characterEnd(byte[] bytes, int at) {
        if (bytes[at] == '\r') {
            return at + 1 < bytes.length && bytes[at + 1] == '\n' ? at + 2 : at + 1;
        }
        // A UTF-8 character's first byte has as many leading ones as the character has bytes.
        int length = Integer.numberOfLeadingZeros(~(bytes[at] << 24));
        if (length < 2 || length > 4 || at + length > bytes.length) {
            return at + 1;
        }
        for (int i = 1; i < length; i++) {
            if ((bytes[at + i] & 0xC0) != 0x80) {
                return at + 1;
            }
        }
        return at + length;
    }

    /** Whatever is not ASCII counts as a letter. */
    public static boolean isWord(byte b) {
        return b < 0 || b == '_' || Character.isLetterOrDigit(b);
    }

    public static boolean isSpace(byte b) {
        return b == ' ' || b == '\n' || b == '\r' || b == '\t';
    }

    public static int wordEnd(byte[] bytes, int start) {
        int at = start;
        while (at < bytes.length && isWord(bytes[at])) {
            at++;
        }
        return at;
    }

    public static int skipSpace(byte[] bytes, int start) {
        int at = start;
        while (at < bytes.length && isSpace(bytes[at])) {
            at++;
        }
        return at;
    }
}
