package dev.gainsay.project.internal.build;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.process.Child;
import dev.gainsay.project.internal.tree.Checksum;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.jspecify.annotations.Nullable;

/**
 * How to build, which is all that a build depends on besides its files.
 *
 * @param withTests whether to build test classes too
 * @param needsTests whether those are part of each side; if not, a build whose tests do not compile does without them
 * @param classPath what loose sources compile against; it is not added to a side
 * @param jdk the JDK that Maven or Gradle runs on; null to leave that to them
 * @param recalls whether a stored build will do
 * @param toolArguments more arguments for Maven or Gradle
 */
public record BuildOptions(
        boolean withTests,
        boolean needsTests,
        List<Path> classPath,
        @Nullable Path jdk,
        boolean recalls,
        List<String> toolArguments) {
    /** Raised when the probes tell more of a build, so that one that was stored without it is made again. */
    private static final int DESCRIPTION_VERSION = 2;

    /** With the arguments in {@code GAINSAY_BUILD_ARGS}. The paths are absolute. */
    public static BuildOptions of(boolean withTests, List<Path> classPath, @Nullable Path jdk, boolean recalls) {
        if (jdk != null && Child.programIn(jdk.resolve("bin"), "javac").isEmpty()) {
            throw new BadInput(jdk + " is not a JDK: give --build-jdk the folder that holds bin/javac.");
        }
        String arguments = System.getenv().getOrDefault("GAINSAY_BUILD_ARGS", "");
        try {
            return new BuildOptions(
                    withTests,
                    withTests,
                    classPath,
                    jdk,
                    recalls,
                    List.of(CommandLineUtils.translateCommandline(arguments.replaceAll("\\s", " "))));
        } catch (Exception e) {
            throw new BadInput("GAINSAY_BUILD_ARGS has a quote that is not closed: close it.", e);
        }
    }

    /** The same, with the tests that are not needed either tried or left out. */
    public BuildOptions tryingTests(boolean tries) {
        return new BuildOptions(needsTests || tries, needsTests, classPath, jdk, recalls, toolArguments);
    }

    /** Changes whenever these options would build the same files differently. */
    String identity() throws IOException {
        List<Object> parts =
                new ArrayList<>(List.of(DESCRIPTION_VERSION, withTests, needsTests, toolArguments, Runtime.version()));
        String toolJdk = jdk == null ? System.getenv().getOrDefault("JAVA_HOME", "") : jdk.toString();
        Path home = Path.of(System.getProperty("user.home"));
        List<Path> files = new ArrayList<>(classPath);
        files.add(Path.of(System.getProperty("java.home"), "release"));
        files.add(Path.of(toolJdk, "release"));
        files.add(home.resolve(".m2/settings.xml"));
        files.add(home.resolve(".gradle/gradle.properties"));
        for (Path file : files) {
            parts.add(file + " " + Checksum.of(file));
        }
        return parts.toString();
    }
}
