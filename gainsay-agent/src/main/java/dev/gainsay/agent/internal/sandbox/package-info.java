/** Keeps one generated input from costing too much, or from tainting the next. */
@NullMarked
package dev.gainsay.agent.internal.sandbox;

import org.jspecify.annotations.NullMarked;
