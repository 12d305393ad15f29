package dev.gainsay.usage;

import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Laws;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What a seeded search makes of a generator. */
final class Tries {
    private Tries() {}

    static <T> List<T> tried(Gen<T> gen) {
        List<T> seen = new ArrayList<>();
        Gainsay.forAll(gen, seen::add).seed(1).check();
        return seen;
    }

    /** The report's input when the property fails for just these values. */
    static <T> String smallest(Gen<T> gen, Predicate<T> fails) {
        String failure =
                Laws.valid(gen, fails.negate()).seed(1).run().failures().get(0).toString();
        return failure.substring(0, failure.lastIndexOf('\n'));
    }
}
