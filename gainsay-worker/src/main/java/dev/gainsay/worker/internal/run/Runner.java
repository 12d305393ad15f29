package dev.gainsay.worker.internal.run;

/** One side of one method. */
public interface Runner {
    RunResult run(RunRequest order);
}
