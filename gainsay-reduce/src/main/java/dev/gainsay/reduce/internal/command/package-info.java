/** Runs the command of the user, and judges whether it failed in the same way. */
@NullMarked
package dev.gainsay.reduce.internal.command;

import org.jspecify.annotations.NullMarked;
