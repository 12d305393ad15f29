package dev.gainsay.internal.report;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** Remembers where checks were stated, and warns of each place from which none was ever run. */
public final class UnrunChecks {
    /** By place, whether it needs no warning any more. */
    private static final Map<String, Boolean> SETTLED = new ConcurrentSkipListMap<>();

    private static boolean hooked;

    private UnrunChecks() {}

    public static synchronized void stated(String place) {
        SETTLED.putIfAbsent(place, false);
        if (!hooked) {
            hooked = true;
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(UnrunChecks::warn, "gainsay unrun checks"));
            } catch (IllegalStateException alreadyEnding) {
                // A check that is stated in another hook cannot be waited for.
            }
        }
    }

    public static void ran(String place) {
        SETTLED.put(place, true);
    }

    /** It is called when the JVM ends, and before that when a run of JUnit does, whose output is still read then. */
    @SuppressWarnings("SystemOut")
    public static void warn() {
        SETTLED.forEach((place, settled) -> {
            if (!settled) {
                ran(place);
                System.err.println("Gainsay: warning: the Check from " + place + " was never run: call check() on it.");
            }
        });
    }
}
