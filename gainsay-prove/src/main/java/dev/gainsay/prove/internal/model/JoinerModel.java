package dev.gainsay.prove.internal.model;

import java.util.Objects;

/** {@code StringJoiner}. */
public final class JoinerModel {
    private final String prefix;
    private final String separator;
    private final String suffix;
    private final StringBuilder text = new StringBuilder();
    private int count;

    public JoinerModel(CharSequence separator) {
        this(separator, "", "");
    }

    public JoinerModel(CharSequence separator, CharSequence prefix, CharSequence suffix) {
        Objects.requireNonNull(prefix);
        Objects.requireNonNull(separator);
        Objects.requireNonNull(suffix);
        this.prefix = prefix.toString();
        this.separator = separator.toString();
        this.suffix = suffix.toString();
    }

    public Object add(CharSequence element) {
        String part = String.valueOf(element);
        Primitives.require(part != null && separator != null, "joins a text that may have no string");
        if (count++ > 0) {
            text.append(separator);
        }
        text.append(part);
        return this;
    }

    @Override
    public String toString() {
        Primitives.require(prefix != null && suffix != null, "joins a text that may have no string");
        return prefix + text.toString() + suffix;
    }
}
