package dev.gainsay.diff.internal.run;

/** One side of one method. */
public interface Runner {
    Run run(Order order);
}
