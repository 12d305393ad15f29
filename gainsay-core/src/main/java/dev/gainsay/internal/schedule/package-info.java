/** Which thread runs when, as choices on the tape. What makes threads obey is a service of the module that knows bytecode. */
@NullMarked
package dev.gainsay.internal.schedule;

import org.jspecify.annotations.NullMarked;
