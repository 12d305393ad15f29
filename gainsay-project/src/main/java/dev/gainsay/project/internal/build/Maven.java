package dev.gainsay.project.internal.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.Opcodes;

/** Builds with the project's Maven, into which it puts {@code MavenProbe}. */
final class Maven {
    // By name: the classes need Maven's own, which are not on Gainsay's class path.
    private static final List<String> EXTENSION = List.of(
            "dev/gainsay/project/internal/maven/MavenProbe.class",
            "dev/gainsay/project/internal/maven/SurefireSettings.class",
            "dev/gainsay/project/internal/maven/SnapshotSpy.class");
    private static final int MAJOR_VERSION_OFFSET = 6;

    private Maven() {}

    static List<BuiltModule> build(Job job) throws IOException, BuildFailure {
        Path probe = job.work().resolve("probe.jar");
        try (var jar = new ZipOutputStream(Files.newOutputStream(probe))) {
            for (String file : EXTENSION) {
                jar.putNextEntry(new ZipEntry(file));
                // The build may run on a JDK older than Gainsay's.
                jar.write(ByteBuffer.wrap(Job.resource("/" + file))
                        .putShort(MAJOR_VERSION_OFFSET, (short) Opcodes.V1_8)
                        .array());
            }
            jar.putNextEntry(new ZipEntry("META-INF/plexus/components.xml"));
            jar.write(Job.resource("maven-components.xml"));
        }
        boolean built = run(job, probe, job.options().withTests() ? "process-test-classes" : "process-classes");
        if (!built && mayNeedJars(job)) {
            job.progress().accept("Packaging " + job.side() + ", in case its modules need each other's jars");
            built = run(job, probe, "package");
        }
        if (!built) {
            throw new BuildFailure(job.output());
        }
        return job.described();
    }

    private static boolean run(Job job, Path probe, String phase) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "--batch-mode",
                "--quiet",
                "-Dmaven.ext.class.path=" + probe,
                "-Dmaven.compiler.failOnWarning=false",
                "-Dmaven.compiler.debug=true",
                "-Dmaven.compiler.debuglevel=lines,source,vars",
                "-Dmaven.build.cache.enabled=false",
                // A daemon would be shared by both sides, ended with the first, and leave its logs behind.
                "-Dkotlin.compiler.daemon=false",
                "-Dscan=false"));
        if (!job.options().withTests()) {
            arguments.add("-Dmaven.test.skip=true");
        }
        arguments.add(phase);
        return job.run("mvnw", "mvn", arguments);
    }

    /** A module can unpack, run or compile against what a sibling only makes when packaged, such as a shaded jar. */
    private static boolean mayNeedJars(Job job) throws IOException {
        List<Path> poms;
        try (Stream<Path> files = Files.walk(job.root())) {
            poms = files.filter(file -> file.endsWith("pom.xml")).toList();
        }
        boolean shades = false;
        for (Path pom : poms) {
            shades |= new String(Files.readAllBytes(pom), UTF_8).contains("<relocation>");
        }
        return poms.size() > 1 && (shades || !BuildFailure.isCompilerError(job.output()));
    }
}
