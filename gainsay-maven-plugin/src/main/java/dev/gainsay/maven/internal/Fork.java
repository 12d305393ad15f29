package dev.gainsay.maven.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.logging.Log;

/** The command in a JVM of its own, whose builds of the sides use this Maven, its JDK and its options. */
record Fork(MavenSession session, List<File> classPath, Log log) {
    record Outcome(int exit, List<String> results, List<String> complaints) {}

    Outcome run(File folder, List<String> arguments) throws IOException, InterruptedException {
        Path results = Files.createTempFile("gainsay", ".out");
        try {
            Process process = builder(arguments)
                    .directory(folder)
                    .redirectOutput(results.toFile())
                    .start();
            Thread atExit = new Thread(process::destroy);
            Runtime.getRuntime().addShutdownHook(atExit);
            try (BufferedReader progress = process.errorReader(UTF_8)) {
                process.getOutputStream().close();
                List<String> complaints = relay(progress);
                if (process.waitFor() == CommandMojo.FINDING) {
                    requireStart(folder);
                }
                return new Outcome(process.exitValue(), Files.readAllLines(results), complaints);
            } finally {
                process.destroy();
                forget(atExit);
            }
        } finally {
            Files.deleteIfExists(results);
        }
    }

    /** A JVM that cannot start exits with the code of a finding, and does so whatever the command. */
    private void requireStart(File folder) throws IOException, InterruptedException {
        Process probe = builder(List.of("--version"))
                .directory(folder)
                .redirectErrorStream(true)
                .start();
        String output = new String(probe.getInputStream().readAllBytes(), UTF_8);
        if (probe.waitFor() != 0) {
            throw new IOException(output.strip().replaceAll("\\s+", " ") + " Check GAINSAY_OPTS.");
        }
    }

    private List<String> relay(BufferedReader progress) throws IOException {
        List<String> complaints = new ArrayList<>();
        for (String line = progress.readLine(); line != null; line = progress.readLine()) {
            if (line.startsWith("gainsay: ")) {
                complaints.add(line);
                log.warn(line);
            } else {
                log.info(line);
            }
        }
        return complaints;
    }

    private void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            log.debug(exiting);
        }
    }

    private ProcessBuilder builder(List<String> arguments) {
        String jdk = System.getProperty("java.home");
        List<String> command = new ArrayList<>(List.of(
                Path.of(jdk, "bin", "java").toString(),
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                localRepository()));
        Stream.of(System.getenv().getOrDefault("GAINSAY_OPTS", "").split("\\s+"))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.addAll(List.of(
                "-cp",
                classPath.stream().map(File::getPath).collect(joining(File.pathSeparator)),
                "dev.gainsay.cli.internal.Main"));
        command.addAll(arguments);
        var builder = new ProcessBuilder(command);
        Map<String, String> environment = builder.environment();
        environment.put("JAVA_HOME", jdk);
        String maven = session.getSystemProperties().getProperty("maven.home");
        if (maven != null) {
            // Windows calls it Path, and this map would take that for another variable.
            String variable = environment.keySet().stream()
                    .filter(name -> File.separatorChar == '\\' && name.equalsIgnoreCase("PATH"))
                    .findFirst()
                    .orElse("PATH");
            environment.merge(
                    variable, Path.of(maven, "bin").toString(), (path, bin) -> bin + File.pathSeparator + path);
        }
        environment.merge(
                "GAINSAY_BUILD_ARGS",
                mavenOptions().stream().map(Fork::quote).collect(joining(" ")),
                (users, ours) -> ours + " " + users);
        return builder;
    }

    private String localRepository() {
        return "-Dmaven.repo.local="
                + session.getRepositorySession().getLocalRepository().getBasedir();
    }

    private List<String> mavenOptions() {
        MavenExecutionRequest request = session.getRequest();
        List<String> options = new ArrayList<>(List.of(localRepository()));
        if (request.isOffline()) {
            options.add("--offline");
        }
        addFile(options, "--settings", request.getUserSettingsFile());
        addFile(options, "--global-settings", request.getGlobalSettingsFile());
        request.getActiveProfiles().forEach(profile -> options.add("-P" + profile));
        request.getInactiveProfiles().forEach(profile -> options.add("-P!" + profile));
        // Sorted, because finished builds are kept by their arguments.
        for (String name : new TreeSet<>(request.getUserProperties().stringPropertyNames())) {
            if (!name.startsWith("gainsay.") && !name.equals("maven.repo.local")) {
                options.add("-D" + name + "=" + request.getUserProperties().getProperty(name));
            }
        }
        return options;
    }

    private static void addFile(List<String> options, String option, File file) {
        if (file.isFile()) {
            options.addAll(List.of(option, file.getAbsolutePath()));
        }
    }

    private static String quote(String word) {
        return "'" + word.replace("'", "'\"'\"'") + "'";
    }
}
