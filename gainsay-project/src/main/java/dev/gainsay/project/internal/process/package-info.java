/** Child processes and scratch folders, none of which outlives the run. */
@NullMarked
package dev.gainsay.project.internal.process;

import org.jspecify.annotations.NullMarked;
