package dev.gainsay.internal.tape;

/** One way of choosing inputs, which any search can take its tries from. */
public interface InputSource {
    /**
     * Starts the tape on the next input, or returns false if there is none worth trying. The tape still holds what the
     * last input read, from which a source may learn.
     */
    boolean prepare(Tape tape);
}
