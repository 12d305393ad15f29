/** Sequences of commands, run against a system and a model of it. */
@NullMarked
package dev.gainsay.state;

import org.jspecify.annotations.NullMarked;
