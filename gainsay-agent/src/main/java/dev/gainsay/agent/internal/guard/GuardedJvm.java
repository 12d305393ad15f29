package dev.gainsay.agent.internal.guard;

import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.simulation.SimulatingMain;
import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.agent.internal.simulation.Surroundings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts JVMs that run under the guard: with a heap cap, a bare environment and a scratch folder for their simulated files. */
public final class GuardedJvm {
    private static final String HEAP = "-Xmx512m";
    private static final String AGENT = "guard.jar";
    /** Names a folder that outlives the run, where {@code ./gainsay} keeps the agent and a class-data archive made with it. */
    private static final String CACHE = "gainsay.guests";

    /** A command of Windows has room for 32,767 characters, and one word on Linux for 131,072. */
    private static final int LONGEST_CLASS_PATH = 16_000;

    private final Path agent;
    private final Path home;
    private final Path files;
    private final List<String> classPath;

    private final List<String> sharing = new ArrayList<>();

    /** The caller deletes {@code scratch}. */
    public GuardedJvm(Path scratch) throws IOException {
        this(scratch, scratch.resolve("home"));
    }

    /** The simulated files really lie in {@code files}, which the caller deletes too. */
    public GuardedJvm(Path scratch, Path files) throws IOException {
        this.files = files.toAbsolutePath();
        String cache = System.getProperty(CACHE);
        Path folder = (cache == null ? scratch : Path.of(cache)).toAbsolutePath();
        agent = folder.resolve(AGENT);
        home = Files.createDirectories(scratch.resolve("home")).toAbsolutePath();
        classPath = classPathOptions(scratch);
        if (!Files.exists(agent)) {
            writeAgent(agent);
            if (cache != null) {
                sharing.add("-XX:DumpLoadedClassList=" + folder.resolve("%p.classes"));
            }
        } else if (Files.exists(folder.resolve("guests.jsa"))) {
            sharing.add("-XX:SharedArchiveFile=" + folder.resolve("guests.jsa"));
        }
    }

    /** A long class path, as a project's tests have, goes into a file of arguments. */
    private static List<String> classPathOptions(Path scratch) throws IOException {
        String path = ownClassPath().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        if (path.length() <= LONGEST_CLASS_PATH) {
            return List.of("-cp", path);
        }
        Path file = Files.createTempFile(scratch, "class-path", ".txt").toAbsolutePath();
        String quoted = "-cp \"" + path.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
        Files.write(file, quoted.getBytes(System.getProperty("sun.jnu.encoding")));
        return List.of("@" + file);
    }

    private static void writeAgent(Path agent) throws IOException {
        Manifest manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        main.putValue("Premain-Class", GuardAgent.class.getName());
        main.putValue("Can-Retransform-Classes", "true");
        new JarOutputStream(Files.newOutputStream(agent), manifest).close();
    }

    /** A command that runs {@code main} from this JVM's class path. It must call {@link #arm} before anything else. */
    public ProcessBuilder command(Path javaHome, List<String> options, Class<?> main) {
        List<String> command = new ArrayList<>(List.of(
                javaHome.resolve("bin/java").toString(),
                HEAP,
                "-Xrs",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:+DisableAttachMechanism",
                "-XX:+DisplayVMOutputToStderr",
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash",
                "-Xlog:disable",
                "-javaagent:" + agent,
                "-Djava.awt.headless=true",
                "-D" + Simulation.FOLDER_PROPERTY + "=" + files));
        if (SimulatingMain.class.isAssignableFrom(main)) {
            command.add("-Duser.dir=" + Path.of(Surroundings.WORKING_FOLDER));
            command.add("-Duser.home=" + Path.of(Surroundings.HOME_FOLDER));
            command.add("-Djava.io.tmpdir=" + Path.of(Surroundings.TEMPORARY_FOLDER));
        } else {
            command.addAll(List.of("-Duser.home=" + home, "-Djava.io.tmpdir=" + home));
        }
        // The archive is this JDK's. Another would refuse it, and then go without its own as well.
        command.addAll(javaHome.equals(Path.of(System.getProperty("java.home"))) ? sharing : List.of());
        command.add("-Dgainsay.agent=" + agent);
        command.addAll(options);
        command.addAll(classPath);
        command.add(main.getName());
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        // The locale decides how file names are encoded, and is all that the JVM is told.
        builder.environment().keySet().retainAll(Set.of("LANG", "LC_ALL", "LC_CTYPE", "TZ"));
        return builder;
    }

    /** Arms the guard of this JVM, leaving readable the given class path, the JVM's own, and what the JDK itself reads. */
    public static void arm(List<Path> classPath) throws IOException {
        Path jdk = Path.of(System.getProperty("java.home"));
        List<Path> readable = new ArrayList<>(classPath);
        ownClassPath().forEach(readable::add);
        readable.add(jdk);
        readable.add(Path.of(System.getProperty("gainsay.agent")));
        // Distributions keep the JDK's settings elsewhere, behind links.
        readable.add(jdk.resolve("conf/net.properties").toRealPath().resolve(".."));
        Stream.of(
                        "/dev/random",
                        "/dev/urandom",
                        "/proc/self/cgroup",
                        "/proc/self/mountinfo",
                        "/proc/cgroups",
                        "/sys/fs/cgroup")
                .map(Path::of)
                .filter(Path::isAbsolute)
                .forEach(readable::add);
        for (Path path : List.copyOf(readable)) {
            if (Files.exists(path)) {
                readable.add(path.toRealPath());
            }
        }
        Guard.arm(readable.stream()
                .map(path -> path.toAbsolutePath().normalize())
                .distinct()
                .toList());
    }

    private static Stream<Path> ownClassPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry).toAbsolutePath());
    }
}
