package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.Grade;
import java.util.Locale;

/** A grade as reports show it, where what is unreached may be known to be dead. The weakest is first. */
public enum Rank {
    DEAD,
    UNREACHED,
    INCOMPLETE,
    COMPLETE,
    PROVED;

    static Rank of(Grade grade) {
        return valueOf(grade.name());
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isReached() {
        return compareTo(UNREACHED) > 0;
    }
}
