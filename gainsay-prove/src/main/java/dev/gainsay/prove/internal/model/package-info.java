/**
 * Small versions of the JDK's collections, streams and comparators, whose bytecode the prover runs in place of the
 * JDK's. A public method stands in for the JDK's method of the same name and parameters, and has to do exactly what
 * that does, messages apart. Any other call is an unknown function.
 *
 * <p>They are written over {@link dev.gainsay.prove.internal.model.Primitives} and
 * {@link dev.gainsay.prove.internal.model.Slots}, which the prover knows by name. All of it also runs as ordinary Java,
 * which is how the tests hold it against the JDK.
 */
package dev.gainsay.prove.internal.model;
