package dev.gainsay.agent.internal.sandbox;

import dev.gainsay.agent.internal.probe.Probes;
import dev.gainsay.agent.internal.probe.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What sandboxed code calls before it allocates or touches static state. It serves one thread. */
public final class Sandbox {
    private static final List<String> FIELDS = new ArrayList<>();
    private static final Map<String, Integer> FIELD_IDS = new HashMap<>();

    private static @Nullable StaticState state;

    private Sandbox() {}

    /** Says where changes to static state are noted from now on. */
    public static void journalTo(@Nullable StaticState current) {
        state = current;
    }

    /** A number for a static field, which is the same for every class loader. */
    static synchronized int fieldId(String owner, String name) {
        return FIELD_IDS.computeIfAbsent(owner.replace('/', '.') + '#' + name, field -> {
            FIELDS.add(field);
            return FIELDS.size() - 1;
        });
    }

    static synchronized String field(int id) {
        return FIELDS.get(id);
    }

    public static void reading(@Nullable Object value, int field) {
        StaticState journal = journal();
        if (journal != null && value != null) {
            journal.reading(value, field);
        }
    }

    public static void writing(int field) {
        StaticState journal = journal();
        if (journal != null) {
            journal.writing(field);
        }
    }

    public static void changingJdkState() {
        JdkState.touch();
    }

    /** Work in proportion to a size, at so many sixteenths of a step for each unit. */
    public static void cost(int size, int sixteenths) {
        cost((long) size, sixteenths);
    }

    public static void cost(long size, int sixteenths) {
        Trace trace = Probes.trace();
        if (trace != null && size > 0) {
            trace.spend(Math.min(size, Integer.MAX_VALUE) * sixteenths / 16);
        }
    }

    /** As {@link #cost}, where a negative size is as much work as a positive one. */
    public static void magnitude(int size, int sixteenths) {
        cost(Math.abs((long) size), sixteenths);
    }

    private static @Nullable StaticState journal() {
        Trace trace = Probes.trace();
        return trace == null || trace.isInitialising() ? null : state;
    }
}
