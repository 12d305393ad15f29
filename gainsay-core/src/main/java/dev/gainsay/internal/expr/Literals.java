package dev.gainsay.internal.expr;

import java.util.HexFormat;

/** Java's literals, in ASCII, so that they read the same in every terminal and source encoding. */
public final class Literals {
    private Literals() {}

    /** The literal of a string or a boxed primitive. */
    public static String of(Object value) {
        if (value instanceof String text) {
            return quote(text, '"');
        } else if (value instanceof Character character) {
            return quote(character.toString(), '\'');
        } else if (value instanceof Integer number) {
            return number == Integer.MIN_VALUE
                    ? "Integer.MIN_VALUE"
                    : number == Integer.MAX_VALUE ? "Integer.MAX_VALUE" : number.toString();
        } else if (value instanceof Long number) {
            return number == Long.MIN_VALUE
                    ? "Long.MIN_VALUE"
                    : number == Long.MAX_VALUE ? "Long.MAX_VALUE" : number + "L";
        } else if (value instanceof Double number) {
            return Double.isFinite(number) ? number.toString() : "Double." + nonFinite(number);
        } else if (value instanceof Float number) {
            return Float.isFinite(number) ? number + "f" : "Float." + nonFinite(number);
        } else if (value instanceof Short) {
            return "(short) " + value;
        } else if (value instanceof Byte) {
            return "(byte) " + value;
        }
        return value.toString();
    }

    private static String nonFinite(double number) {
        return Double.isNaN(number) ? "NaN" : number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
    }

    private static String quote(String text, char quote) {
        StringBuilder out = new StringBuilder().append(quote);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int escape = "\n\r\t\b\f\\".indexOf(c);
            if (escape >= 0) {
                out.append('\\').append("nrtbf\\".charAt(escape));
            } else if (c == quote) {
                out.append('\\').append(c);
            } else if (c < ' ' || c > '~') {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        return out.append(quote).toString();
    }
}
