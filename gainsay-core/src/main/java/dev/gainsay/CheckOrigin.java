package dev.gainsay;

import dev.gainsay.internal.constants.DroppedResults;
import dev.gainsay.internal.constants.DroppedResults.Fate;
import dev.gainsay.internal.report.UnrunChecks;
import dev.gainsay.internal.trial.Frames;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;

/**
 * Where the user stated a check, so that one which tests nothing does not go unnoticed.
 *
 * @param place empty for a check of Gainsay's own
 * @param kept whether it has been in a variable, after which a dropped result may be just an unused copy
 */
record CheckOrigin(String place, boolean kept) {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    /** That of a check which the user's code is about to get. */
    static CheckOrigin here() {
        CheckOrigin origin = WALKER.walk(frames -> of(frames.iterator()));
        if (!origin.place.isEmpty()) {
            UnrunChecks.stated(origin.place);
        }
        return origin;
    }

    /** That of a copy with another setting. */
    CheckOrigin ofCopy() {
        try {
            return kept ? this : new CheckOrigin(place, WALKER.walk(frames -> of(frames.iterator())).kept);
        } catch (AssertionError dropped) {
            settle();
            throw dropped;
        }
    }

    /** The frame that called into Gainsay, and the name of what it called. */
    private record Entry(StackFrame caller, String callee) {
        static Entry of(Iterator<StackFrame> frames) {
            String callee = "";
            StackFrame caller = frames.next();
            while (Frames.isOurs(caller.getClassName()) && frames.hasNext()) {
                callee = caller.getMethodName();
                caller = frames.next();
            }
            return new Entry(caller, callee);
        }
    }

    private static CheckOrigin of(Iterator<StackFrame> frames) {
        Entry entry = Entry.of(frames);
        StackFrame caller = entry.caller();
        if (!Frames.isUsers(caller.getClassName())) {
            return new CheckOrigin("", true);
        }
        String place = caller.getClassName() + "(" + caller.getFileName() + ":" + caller.getLineNumber() + ")";
        Fate fate = DroppedResults.fateOf(caller, entry.callee(), Check.class);
        if (fate == Fate.DROPPED) {
            throw mistake("The Check at " + Frames.caller() + " is never run: end the statement with .check().");
        }
        return new CheckOrigin(place, fate == Fate.KEPT);
    }

    /** {@code x -> isValid(x)} compiles as a body, which returns nothing, so it would pass whatever it answers. */
    static void refusePredicate(Body<?> body) {
        DroppedResults.predicateOf(body).ifPresent(name -> {
            throw mistake("The property at " + Frames.caller() + " ignores what " + name
                    + " returns, and fails only by throwing: assert the result, or use Laws.valid(gen, predicate)."
                    + " To test only that it does not throw, assign the result to a variable.");
        });
    }

    /** A statement that ends in {@code run()} would pass whatever the search found. */
    static void refuseDropping(Result failed) {
        Entry entry = WALKER.walk(frames -> Entry.of(frames.iterator()));
        if (DroppedResults.fateOf(entry.caller(), entry.callee(), Result.class) == Fate.DROPPED) {
            throw mistake("The property at " + Frames.caller()
                    + " failed, and the Result of run() is ignored: end the statement with .check().\n" + failed);
        }
    }

    private static AssertionError mistake(String message) {
        AssertionError error = new AssertionError(message);
        Frames.trim(error);
        return error;
    }

    /** Learns that the check has run, or has been refused aloud. */
    void settle() {
        UnrunChecks.ran(place);
    }
}
