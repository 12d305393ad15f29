package dev.gainsay.internal.guide;

import dev.gainsay.internal.regex.Matching;
import dev.gainsay.internal.tape.Chance;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Texts that match a regular expression which the code under test used. */
final class PatternSamples {
    private PatternSamples() {}

    static @Nullable String sample(Pattern pattern, Chance chance) {
        return Matching.sample(pattern, chance);
    }
}
