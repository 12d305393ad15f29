package dev.gainsay.internal.constants;

import java.util.List;

/**
 * What a property's code mentions, the most promising first.
 *
 * @param values longs, doubles and strings, each once
 * @param sizes those that the code sets against a size or length
 */
public record CodeConstants(List<Object> values, List<Object> sizes) {
    public static final CodeConstants NONE = new CodeConstants(List.of(), List.of());
}
