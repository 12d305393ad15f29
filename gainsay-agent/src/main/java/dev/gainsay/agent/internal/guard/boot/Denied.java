package dev.gainsay.agent.internal.guard.boot;

/** An effect that the guard stopped. */
public final class Denied extends Error {
    private static final long serialVersionUID = 1L;

    /** What was attempted. */
    public enum Effect {
        WRITE,
        READ,
        NETWORK,
        PROCESS,
        NATIVE,
        /** Too many threads or files. */
        LIMIT,
        EXIT
    }

    private final Effect effect;

    Denied(Effect effect, String detail) {
        super(detail, null, false, false);
        this.effect = effect;
    }

    public Effect effect() {
        return effect;
    }
}
