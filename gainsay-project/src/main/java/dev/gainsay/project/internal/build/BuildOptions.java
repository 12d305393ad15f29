package dev.gainsay.project.internal.build;

import java.nio.file.Path;
import java.util.List;

/**
 * What a build depends on besides its files.
 *
 * @param classPath what loose sources compile against
 * @param toolArguments more arguments for Maven or Gradle
 */
public record BuildOptions(boolean withTests, List<Path> classPath, List<String> toolArguments) {}
