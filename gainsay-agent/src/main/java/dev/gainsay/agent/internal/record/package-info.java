/** One recorded run of tests, whatever runs them: it joins coverage, the cache and the searches' observations. */
@NullMarked
package dev.gainsay.agent.internal.record;

import org.jspecify.annotations.NullMarked;
