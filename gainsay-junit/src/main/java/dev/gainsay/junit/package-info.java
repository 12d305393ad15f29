/** Properties as Jupiter tests. */
@NullMarked
package dev.gainsay.junit;

import org.jspecify.annotations.NullMarked;
