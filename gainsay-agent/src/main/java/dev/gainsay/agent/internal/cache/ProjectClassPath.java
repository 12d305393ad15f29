package dev.gainsay.agent.internal.cache;

import dev.gainsay.agent.internal.cover.CoverageProbeInstaller;
import dev.gainsay.bytecode.internal.program.ClassFingerprint;
import dev.gainsay.internal.store.Rows;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class path: the project's folders, whose classes get probes, and the rest, which count whole. */
public final class ProjectClassPath {
    final ClassLoader loader;
    private final List<Path> own = new ArrayList<>();
    private final Set<Path> libraries = new LinkedHashSet<>();
    private final Map<String, Optional<ClassFingerprint>> prints = new ConcurrentHashMap<>();
    private final ClassValue<Boolean> owned = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return own.contains(CoverageProbeInstaller.folder(type.getProtectionDomain()));
        }
    };

    /** The folders of {@code tools} are not the project's, and nor are those of the loader's parents. */
    public ProjectClassPath(ClassLoader loader, Set<Path> tools) {
        this.loader = loader;
        for (ClassLoader each = loader; each != null; each = each.getParent()) {
            for (Path entry : entries(each)) {
                add(entry, each == loader && !tools.contains(entry), tools);
            }
        }
    }

    private static List<Path> entries(ClassLoader loader) {
        if (loader instanceof URLClassLoader listed) {
            return Stream.of(listed.getURLs())
                    .flatMap(url -> Stream.ofNullable(CoverageProbeInstaller.path(url)))
                    .toList();
        }
        return loader != ClassLoader.getSystemClassLoader()
                ? List.of()
                : Stream.of(System.getProperty("java.class.path", "").split(File.pathSeparator, -1))
                        .map(entry -> CoverageProbeInstaller.real(new File(entry)))
                        .toList();
    }

    private void add(Path entry, boolean projects, Set<Path> tools) {
        if (projects && !Files.isRegularFile(entry)) {
            own.add(entry);
        } else if (libraries.add(entry) && Files.isRegularFile(entry)) {
            try (JarFile jar = new JarFile(entry.toFile(), false)) {
                Manifest manifest = jar.getManifest();
                String more =
                        manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
                for (String name : more == null ? new String[0] : more.strip().split(" +", -1)) {
                    Path next = CoverageProbeInstaller.path(
                            entry.toUri().resolve(name).toURL());
                    if (next != null && Files.exists(next)) {
                        add(next, projects && !tools.contains(next), tools);
                    }
                }
            } catch (IOException | IllegalArgumentException noJar) {
                // The class loader passes over it too.
            }
        }
    }

    public List<Path> own() {
        return own;
    }

    boolean isOwn(String path) {
        for (Path folder : own) {
            if (path.startsWith(folder + File.separator)) {
                return true;
            }
        }
        return false;
    }

    boolean isOwn(Class<?> type) {
        return owned.get(type);
    }

    Set<Path> libraries() {
        return libraries;
    }

    /** Null for a class that is not the project's. */
    public @Nullable Path file(String name) {
        for (Path folder : own) {
            File file = new File(folder.toFile(), name + ".class");
            if (file.isFile()) {
                return file.toPath();
            }
        }
        return null;
    }

    @Nullable
    ClassFingerprint prints(String name) {
        Optional<ClassFingerprint> known = prints.get(name);
        if (known == null) {
            try {
                Path file = file(name);
                known = file == null ? Optional.empty() : Optional.of(new ClassFingerprint(Files.readAllBytes(file)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            prints.put(name, known);
        }
        return known.orElse(null);
    }

    /** Of the libraries, in order, of which of their classes the project replaces, and of what it plugs into JUnit. */
    String librariesDigest() {
        StringBuilder all = new StringBuilder(own.toString());
        for (Path library : libraries) {
            all.append(whole(library));
        }
        for (Path folder : own) {
            for (Path file : below(folder)) {
                String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
                if (name.endsWith(".class") && loader.resources(name).count() > 1) {
                    all.append(name);
                } else if (name.startsWith("META-INF/services/org.junit.")) {
                    all.append(name).append(whole(file));
                }
            }
        }
        return Rows.digest(all.toString());
    }

    /** It changes when a class file is written. */
    String stamp() {
        StringBuilder all = new StringBuilder();
        for (Path folder : own) {
            for (Path file : below(folder)) {
                if (file.toString().endsWith(".class")) {
                    all.append(file)
                            .append(file.toFile().lastModified())
                            .append(file.toFile().length());
                }
            }
        }
        return Rows.digest(all.toString());
    }

    String ownDigest() {
        return Rows.digest(own.stream().map(ProjectClassPath::whole).collect(Collectors.joining(" ")));
    }

    /** The digest of a file, or of all the files below a folder. */
    public static String whole(Path root) {
        StringBuilder all = new StringBuilder();
        try {
            for (Path file : below(root)) {
                all.append(root.relativize(file)).append(Rows.digest(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Rows.digest(all.toString());
    }

    private static List<Path> below(Path root) {
        if (!Files.exists(root)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
