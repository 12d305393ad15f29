package dev.gainsay.project.internal;

import java.nio.file.Path;
import java.util.List;

/**
 * One version of some code, ready to be loaded.
 *
 * @param name what to call it in a report
 * @param subject the jars or class folders under examination
 * @param dependencies the rest of its class path
 * @param tests its test classes and what only they depend on; empty unless asked for
 * @param sourceRoots its source folders as shown to the user, relative to the repository; may be empty
 * @param jvmOptions lines of the options that its build runs it with
 */
public record Side(
        String name,
        List<Path> subject,
        List<Path> dependencies,
        List<Path> tests,
        List<String> sourceRoots,
        List<String> jvmOptions) {
    public Side {
        subject = List.copyOf(subject);
        dependencies = List.copyOf(dependencies);
        tests = List.copyOf(tests);
        sourceRoots = List.copyOf(sourceRoots);
        jvmOptions = List.copyOf(jvmOptions);
    }

    static Side compiled(String name, Path subject, List<Path> dependencies) {
        return new Side(name, List.of(subject), dependencies, List.of(), List.of(), List.of());
    }
}
