/** The one table of the places where Gainsay hooks the JDK, and what puts the hooks in. */
@NullMarked
package dev.gainsay.agent.internal.hook;

import org.jspecify.annotations.NullMarked;
