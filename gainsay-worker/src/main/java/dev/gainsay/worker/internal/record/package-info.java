/**
 * Records how a project's tests call its code. Only calls from outside count, whoever makes them: a test, or a framework
 * on its behalf. Each becomes a seed, together with the earlier calls that built its receiver and arguments.
 */
@NullMarked
package dev.gainsay.worker.internal.record;

import org.jspecify.annotations.NullMarked;
