package dev.gainsay.internal.guide;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of kept inputs, by label. Searches that share them lend each other the values that proved interesting. */
public final class SharedParts {
    private static final int PER_LABEL = 256;
    private static final int MAX_CHOICES = 400;

    private final Map<Integer, List<Choices>> byLabel = new HashMap<>();

    void add(CorpusEntry specimen, Chance chance) {
        for (Span span : specimen.spans()) {
            if (span.label() != Span.ELEMENT
                    && span.label() != Span.LIST
                    && span.length() > 2
                    && span.length() <= MAX_CHOICES) {
                List<Choices> parts = byLabel.computeIfAbsent(span.label(), any -> new ArrayList<>());
                if (parts.size() < PER_LABEL) {
                    parts.add(specimen.slice(span));
                } else {
                    parts.set(chance.below(PER_LABEL), specimen.slice(span));
                }
            }
        }
    }

    @Nullable
    Choices pick(int label, Chance chance) {
        List<Choices> parts = byLabel.get(label);
        return parts == null ? null : chance.among(parts);
    }
}
