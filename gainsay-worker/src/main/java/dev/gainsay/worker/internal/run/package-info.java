/** Runs a scenario on one side, with probes, and writes down what can be seen. */
@NullMarked
package dev.gainsay.worker.internal.run;

import org.jspecify.annotations.NullMarked;
