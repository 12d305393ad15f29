/** Deletes as many parts of a sequence as a test allows. It knows nothing of what the parts are. */
@NullMarked
package dev.gainsay.internal.delete;

import org.jspecify.annotations.NullMarked;
