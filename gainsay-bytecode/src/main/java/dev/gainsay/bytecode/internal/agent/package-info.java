/** Instruments the JVM that a user's tests run in. */
@NullMarked
package dev.gainsay.bytecode.internal.agent;

import org.jspecify.annotations.NullMarked;
