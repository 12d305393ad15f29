/** {@code mutate}: lists mutants, has the project's tests try to kill them, and hands each survivor to a diff. */
@NullMarked
package dev.gainsay.diff.internal.mutation;

import org.jspecify.annotations.NullMarked;
