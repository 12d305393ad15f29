package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.program.ClassPath;

/**
 * A method, by the class that declares or inherits it.
 *
 * @param owner an internal name, such as {@code com/acme/Money}
 */
public record MethodReference(ClassPath classPath, String owner, String name, String descriptor) {}
