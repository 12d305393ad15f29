package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.jvm.ModuleOptions;
import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.Side;
import dev.gainsay.project.internal.SidePair;
import dev.gainsay.project.internal.build.BuildOptions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How every side is built and run. */
final class SideOptions {
    private static final List<String> VARIABLES_WITH_OPTIONS =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "GAINSAY_OPTS");

    @Option(names = "--class-path", paramLabel = "PATH", description = "More jars and folders, for every side.")
    private List<String> classPath = new ArrayList<>();

    @Option(
            names = "--build-jdk",
            paramLabel = "DIR",
            description = "Run Maven or Gradle on this JDK, which may be as old as 8.")
    private @Nullable Path buildJdk;

    @Option(
            names = "--jvm-option",
            paramLabel = "OPTION",
            description = "For the JVMs that run the code, such as --jvm-option=-Dmode=fast. Repeatable.")
    private List<String> jvmOptions = new ArrayList<>();

    /** Also refuses options that no JVM would start with, before anything is built. */
    BuildOptions building(Path here, boolean withTests, boolean recalls) {
        Environment.CURRENT.with(jvmOptions).requireStart();
        return BuildOptions.of(
                withTests,
                classPath(here),
                buildJdk == null ? null : here.resolve(buildJdk).normalize(),
                recalls);
    }

    /** One side of a pair. The fixtures may be as new as the change, so both sides get the new side's tests. */
    SideBuild running(Side side, SidePair pair, Environment environment, Path here) {
        List<String> usual = new ArrayList<>(pair.old().jvmOptions());
        usual.addAll(pair.next().jvmOptions());
        VARIABLES_WITH_OPTIONS.forEach(name -> usual.add(System.getenv().getOrDefault(name, "")));
        return new SideBuild(
                side.name(),
                side.subject(),
                Stream.of(
                                side.subject(),
                                side.dependencies(),
                                classPath(here),
                                pair.next().tests())
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                environment.with(Stream.concat(ModuleOptions.in(usual).stream(), jvmOptions.stream())
                        .toList()));
    }

    List<Path> classPath(Path workingDirectory) {
        List<Path> entries = classPath.stream()
                .flatMap(path -> Stream.of(path.split(File.pathSeparator)))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> workingDirectory.resolve(entry).toAbsolutePath().normalize())
                .toList();
        for (Path entry : entries) {
            if (!Files.exists(entry)) {
                throw new BadInput("There is no " + entry + ", which --class-path names: check the path.");
            }
        }
        return entries;
    }
}
