/** The tape of typed choices that every trial reads, and the order in which choices are simpler. */
@NullMarked
package dev.gainsay.internal.tape;

import org.jspecify.annotations.NullMarked;
