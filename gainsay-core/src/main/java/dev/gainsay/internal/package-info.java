/** What every module shares. Nothing under an {@code internal} package is offered to users. */
@NullMarked
package dev.gainsay.internal;

import org.jspecify.annotations.NullMarked;
