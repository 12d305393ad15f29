package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.jvm.Environment;
import java.nio.file.Path;
import java.util.List;

/**
 * One side of a diff.
 *
 * @param subject the jars and class folders under examination
 * @param classPath those, and all else that they run with
 */
public record SideBuild(String name, List<Path> subject, List<Path> classPath, Environment environment) {}
