package dev.gainsay.project.internal.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** Builds with the project's Gradle, through an init script. No daemon stays behind, and no scan is published. */
final class Gradle {
    private static final String TASK = ":gainsayDescribeAll";

    private Gradle() {}

    static List<BuiltModule> build(Job job) throws IOException, BuildFailure {
        Path script = Files.write(job.work().resolve("describe.gradle"), Job.resource("describe.gradle"));
        List<String> arguments = List.of(
                "--no-daemon",
                "--no-scan",
                "--quiet",
                "--console=plain",
                "-Dorg.gradle.configuration-cache=false",
                "-Dorg.gradle.unsafe.configuration-cache=false",
                "-Dorg.gradle.unsafe.isolated-projects=false",
                "--init-script",
                script.toString(),
                TASK);
        if (!job.run("gradlew", "gradle", arguments)) {
            throw new BuildFailure(job.output());
        }
        // Projects finish in any order when Gradle runs them in parallel.
        return job.described().stream()
                .sorted(Comparator.comparing(BuiltModule::folder))
                .toList();
    }
}
