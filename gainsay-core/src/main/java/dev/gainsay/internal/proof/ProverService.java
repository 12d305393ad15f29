package dev.gainsay.internal.proof;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The service that {@code gainsay-prove} provides. */
public interface ProverService {
    /**
     * What came of an attempt.
     *
     * @param why what a proof assumed, or what stopped one
     * @param leads arguments, one for each parameter, that may make the method fail
     */
    record Attempted(boolean proved, String why, List<List<@Nullable Object>> leads) {}

    /** Tries to prove that a method of a class throws nothing, for arguments within limits that are by parameter. */
    Attempted prove(Class<?> type, Method method, Map<Integer, Limit> limits, Duration budget);
}
