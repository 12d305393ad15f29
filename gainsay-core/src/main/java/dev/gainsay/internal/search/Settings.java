package dev.gainsay.internal.search;

import dev.gainsay.internal.constants.PropertyCode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a property is searched. Whoever shares one hands out copies. */
public final class Settings {
    public static final int DEFAULT_TRIES = 1000;
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration LEAST_IMPLIED_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration LONGEST = Duration.ofDays(3650);

    /** Which inputs are tried. */
    public enum Reach {
        ALL,
        /** The stored ones, of which those that fail are shrunk. */
        STORED,
        /** The stored ones, once each, up to the first that fails. */
        STORED_ONCE
    }

    Reach reach = Reach.ALL;

    /** Null for the default, or with a budget for as many as fit. */
    private @Nullable Integer tries;

    private @Nullable Duration budget;
    private @Nullable Duration timeout;
    private double certainty = 1e9;
    public @Nullable Long seed;
    public boolean checkCoverage;
    public boolean guided;
    public boolean mustProve;

    /** Whether the prover has shown that no input fails. */
    public boolean proved;

    /** What its proof assumed, or what stopped one. */
    public String proof = "";

    public boolean labelExamples;

    /** Whether the property says that it pins the whole result. */
    public boolean complete;

    /** Whether tries run on a thread of their own, which can be left behind if one never ends. */
    public boolean ownThread;

    /** A class of the user's, from which guidance learns which code is theirs. */
    public Class<?> home = Object.class;

    /** Where the constants that the search draws on are looked for. */
    public @Nullable PropertyCode code;

    public List<Supplier<? extends List<?>>> examples = List.of();

    public Settings copy() {
        Settings copy = new Settings();
        copy.reach = reach;
        copy.tries = tries;
        copy.budget = budget;
        copy.timeout = timeout;
        copy.certainty = certainty;
        copy.seed = seed;
        copy.checkCoverage = checkCoverage;
        copy.guided = guided;
        copy.mustProve = mustProve;
        copy.proved = proved;
        copy.proof = proof;
        copy.labelExamples = labelExamples;
        copy.complete = complete;
        copy.ownThread = ownThread;
        copy.home = home;
        copy.code = code;
        copy.examples = examples;
        return copy;
    }

    /** A copy that tries stored inputs alone, and so claims nothing if they pass. */
    public Settings limitedTo(Reach stored) {
        Settings copy = copy();
        copy.reach = stored;
        copy.examples = List.of();
        copy.guided = false;
        copy.labelExamples = false;
        return copy;
    }

    public void tries(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("Cannot make " + count + " tries: ask for at least 1.");
        }
        tries = count;
    }

    public void budget(Duration time) {
        budget = positive("budget", time);
    }

    public void timeout(Duration time) {
        timeout = positive("timeout", time);
    }

    public void certainty(double odds) {
        if (!(odds >= 2 && odds <= 1e100)) {
            throw new IllegalArgumentException(
                    "A certainty of " + odds + " is out of range: give 2 to 1e100, such as 1e9.");
        }
        certainty = odds;
    }

    private static Duration positive(String name, Duration time) {
        if (time.isNegative() || time.isZero()) {
            throw new IllegalArgumentException("A " + name + " of " + time + " leaves no time: give a positive one.");
        }
        return time.compareTo(LONGEST) > 0 ? LONGEST : time;
    }

    /** {@link Long#MAX_VALUE} when only the budget ends the search. */
    long tries() {
        return tries != null ? tries : budget == null ? DEFAULT_TRIES : Long.MAX_VALUE;
    }

    @Nullable
    Duration budget() {
        return budget;
    }

    double certainty() {
        return certainty;
    }

    boolean hasDefaultTimeout() {
        return timeout == null;
    }

    /** How long one try may take. */
    Duration timeout() {
        if (timeout != null || budget == null) {
            return Objects.requireNonNullElse(timeout, DEFAULT_TIMEOUT);
        }
        return Collections.min(List.of(DEFAULT_TIMEOUT, Collections.max(List.of(LEAST_IMPLIED_TIMEOUT, budget))));
    }
}
