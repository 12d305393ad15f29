/** Ties coverage and the cache to the JUnit Platform. Both do nothing unless a configuration parameter asks. */
@NullMarked
package dev.gainsay.junit.internal.record;

import org.jspecify.annotations.NullMarked;
