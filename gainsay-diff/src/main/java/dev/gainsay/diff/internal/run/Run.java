package dev.gainsay.diff.internal.run;

import dev.gainsay.diff.internal.observe.Sight;
import java.io.Serializable;
import java.util.List;

/**
 * What came of one scenario on one side.
 *
 * @param outcome how the call itself ended, which is unknown if it was never made
 * @param sights all that was seen, or nothing if the run was not worth looking at
 * @param marks the marks that the call passed
 *
 */
public record Run(Sight outcome, List<Sight> sights, List<Integer> marks) implements Serializable {}
