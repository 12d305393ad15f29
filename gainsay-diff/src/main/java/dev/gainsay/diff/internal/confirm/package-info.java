/** The gate for a finding: compiles its printed code, and replays that from fresh state without probes. */
@NullMarked
package dev.gainsay.diff.internal.confirm;

import org.jspecify.annotations.NullMarked;
