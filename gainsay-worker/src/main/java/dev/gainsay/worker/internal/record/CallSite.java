package dev.gainsay.worker.internal.record;

/** A method or constructor of the project that can be called from outside, and what its calls have been seen to do. */
final class CallSite {
    /** After so many calls that changed nothing, it is taken never to. */
    private static final int QUIET_CALLS = 30;

    final String owner;
    /** Its name and descriptor. */
    final String signature;

    final boolean hasReceiver;
    final boolean isWanted;

    /** How many of its calls became seeds during the running test class, of those that reach a change and of the rest. */
    int reaching;

    int others;

    private int quietCalls;
    private boolean everChanged;

    CallSite(String owner, String signature, boolean hasReceiver, boolean isWanted) {
        this.owner = owner;
        this.signature = signature;
        this.hasReceiver = hasReceiver;
        this.isWanted = isWanted;
    }

    boolean isConstructor() {
        return signature.startsWith("<init>");
    }

    boolean isVoid() {
        return signature.endsWith(")V") && !isConstructor();
    }

    boolean hasParameters() {
        return !signature.contains("()");
    }

    boolean mayChangeOperands() {
        return everChanged || quietCalls < QUIET_CALLS || isVoid();
    }

    void saw(boolean changed) {
        everChanged |= changed;
        quietCalls++;
    }
}
