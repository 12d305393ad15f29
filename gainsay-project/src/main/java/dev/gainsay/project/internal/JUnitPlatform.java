package dev.gainsay.project.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;

/** Completes a test class path with what Maven and Gradle add when they run tests: a launcher, and the engines. */
public final class JUnitPlatform {
    /** For a project that has only JUnit 4. */
    private static final String DEFAULT = "1.14.5";

    private static final String COMMONS = "org/junit/platform/commons/util/Preconditions.class";
    private static final String JUNIT_4 = "org/junit/runner/Runner.class";

    private final Map<String, Path> found = new HashMap<>();

    /** An artifact, a class by which to know it, and a class that calls for it. */
    private record Need(String artifact, String file, String wantedBy) {}

    private static final List<Need> NEEDS = List.of(
            new Need("platform:junit-platform-launcher", "org/junit/platform/launcher/Launcher.class", ""),
            new Need(
                    "jupiter:junit-jupiter-engine",
                    "org/junit/jupiter/engine/JupiterTestEngine.class",
                    "org/junit/jupiter/api/Test.class"),
            new Need("vintage:junit-vintage-engine", "org/junit/vintage/engine/VintageTestEngine.class", JUNIT_4));

    /** The oldest JUnit 4 that the vintage engine takes, 4.12, brought this class. */
    private static final String RECENT_JUNIT_4 = "org/junit/rules/Stopwatch.class";

    private JUnitPlatform(List<Path> classPath) throws IOException {
        List<String> files = new ArrayList<>(List.of(COMMONS, RECENT_JUNIT_4));
        NEEDS.forEach(need -> files.addAll(List.of(need.file(), need.wantedBy())));
        for (Path entry : classPath.stream().filter(Files::isRegularFile).toList()) {
            try (ZipFile jar = new ZipFile(entry.toFile())) {
                files.stream()
                        .filter(file -> jar.getEntry(file) != null)
                        .forEach(file -> found.putIfAbsent(file, entry));
            }
        }
    }

    /** Empty if there is no JUnit on the class path. What is missing is fetched, in the version of what is there. */
    public static Optional<List<Path>> complete(List<Path> classPath, Consumer<String> progress) throws IOException {
        JUnitPlatform platform = new JUnitPlatform(classPath);
        if (!platform.found.containsKey(COMMONS) && !platform.found.containsKey(JUNIT_4)) {
            return Optional.empty();
        }
        List<Path> whole = new ArrayList<>(classPath);
        List<String> missing = platform.missing();
        if (!missing.isEmpty()) {
            if (!platform.found.containsKey(RECENT_JUNIT_4)) {
                whole.remove(platform.found.get(JUNIT_4));
            }
            try (Coordinates maven = Coordinates.withUserSettings(progress)) {
                for (String coordinate : missing) {
                    Side fetched = maven.resolve(coordinate);
                    whole.addAll(fetched.subject());
                    whole.addAll(fetched.dependencies());
                }
            }
        }
        return Optional.of(whole.stream().distinct().toList());
    }

    /** The same for tests that came without their libraries: if there is no JUnit, both Jupiter and JUnit 4 are fetched. */
    public static List<Path> supply(List<Path> classPath, Consumer<String> progress) throws IOException {
        Optional<List<Path>> whole = complete(classPath, progress);
        if (whole.isPresent()) {
            return whole.get();
        }
        List<Path> more = new ArrayList<>(classPath);
        try (Coordinates maven = Coordinates.withUserSettings(progress)) {
            for (String engine : List.of("jupiter:junit-jupiter", "vintage:junit-vintage-engine")) {
                Side fetched = maven.resolve("org.junit." + engine + ":" + DEFAULT.replaceFirst("^1\\.", "5."));
                more.addAll(fetched.subject());
                more.addAll(fetched.dependencies());
            }
        }
        return complete(more, progress).orElseThrow();
    }

    /** Up to JUnit 5, the platform's 1.x goes with the engines' 5.x. From 6 on they share a number. */
    private List<String> missing() throws IOException {
        String platform = version();
        String engines = platform.replaceFirst("^1\\.", "5.");
        return NEEDS.stream()
                .filter(need -> !found.containsKey(need.file()))
                .filter(need -> need.wantedBy().isEmpty() || found.containsKey(need.wantedBy()))
                .map(need ->
                        "org.junit." + need.artifact() + ":" + (need.wantedBy().isEmpty() ? platform : engines))
                .toList();
    }

    private String version() throws IOException {
        Path commons = found.get(COMMONS);
        if (commons == null) {
            return DEFAULT;
        }
        try (JarFile jar = new JarFile(commons.toFile())) {
            return Optional.ofNullable(jar.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION))
                    .orElse(DEFAULT);
        }
    }
}
