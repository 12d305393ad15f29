package dev.gainsay.junit.internal.record;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the configuration parameters that are meant for Gainsay and that it would never read. */
final class SettingNames {
    private static final String PREFIX = "gainsay.";
    private static final List<String> OF_TESTS = List.of(
            "tries",
            "seed",
            "budget",
            "timeout",
            "certainty",
            "replay",
            "store",
            "store.limit",
            "coverage",
            "cache",
            "observations");

    /** Maven hands the plugin's properties, and a POM's version of Gainsay, on to the tests too. */
    private static final Set<String> OF_OTHERS = Set.of("args", "old", "output", "skip", "version");

    private SettingNames() {}

    /** A sentence for each. */
    static List<String> complaints(Collection<String> parameters) {
        return parameters.stream()
                .filter(name -> name.regionMatches(true, 0, PREFIX, 0, PREFIX.length()))
                .filter(name -> Stream.concat(OF_TESTS.stream(), OF_OTHERS.stream())
                        .noneMatch(known -> name.equals(PREFIX + known)))
                .sorted()
                .map(name -> name + " is no setting, and has no effect. After \"" + PREFIX + "\" comes one of: "
                        + String.join(", ", OF_TESTS) + ".")
                .toList();
    }
}
