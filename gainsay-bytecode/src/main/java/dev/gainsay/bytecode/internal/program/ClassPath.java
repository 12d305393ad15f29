package dev.gainsay.bytecode.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads the files on a class path, where the first entry that has a name wins. */
public final class ClassPath implements AutoCloseable {
    /** In a folder, this file lists the files of later entries that count as absent. */
    public static final String HIDDEN = "META-INF/gainsay-hidden-files";

    private static final int MOST_BYTES = 512 << 20;

    private final Map<String, Path> entryOf = new LinkedHashMap<>();
    private final Map<Path, JarFile> jars = new HashMap<>();

    private final List<Path> entries;

    public ClassPath(List<Path> entries) {
        this.entries = entries;
        Set<String> hidden = new HashSet<>(Set.of(HIDDEN));
        for (Path entry : entries) {
            try {
                list(entry).stream()
                        .filter(name -> !hidden.contains(name))
                        .forEach(name -> entryOf.putIfAbsent(name, entry));
                if (Files.isRegularFile(entry.resolve(HIDDEN))) {
                    hidden.addAll(Files.readAllLines(entry.resolve(HIDDEN)));
                }
            } catch (IOException e) {
                close();
                throw new BadInput(
                        "Cannot read " + entry + " (" + e.getMessage() + "): give a jar or a folder of classes.", e);
            }
        }
    }

    /** The jar or folder that a loaded class came from, then the rest of this JVM's class path. */
    public static List<Path> around(Class<?> type) {
        try {
            return Stream.concat(
                            Stream.of(Path.of(type.getProtectionDomain()
                                    .getCodeSource()
                                    .getLocation()
                                    .toURI())),
                            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                    .filter(entry -> !entry.isEmpty())
                                    .map(entry -> Path.of(entry).toAbsolutePath())
                                    .filter(entry -> Files.isDirectory(entry)
                                            || (Files.exists(entry)
                                                    && entry.toString().endsWith(".jar"))))
                    .distinct()
                    .toList();
        } catch (URISyntaxException e) {
            throw new BadInput(
                    "Cannot tell where " + type.getName() + " was loaded from: put it on the class path.", e);
        }
    }

    private List<String> list(Path entry) throws IOException {
        if (Files.isDirectory(entry)) {
            try (Stream<Path> files = Files.walk(entry, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
                return files.filter(Files::isRegularFile)
                        .map(file -> entry.relativize(file).toString().replace(File.separatorChar, '/'))
                        .sorted()
                        .toList();
            }
        }
        if (!jars.containsKey(entry)) {
            jars.put(entry, new JarFile(entry.toFile(), false, ZipFile.OPEN_READ, Runtime.version()));
        }
        return jars.get(entry)
                .versionedStream()
                .filter(file -> !file.isDirectory())
                .map(JarEntry::getName)
                .toList();
    }

    /** Each file's name, with slashes, and the entry that supplies it. */
    public Map<String, Path> files() {
        return Collections.unmodifiableMap(entryOf);
    }

    public byte @Nullable [] read(String name) {
        Path entry = entryOf.get(name);
        if (entry == null) {
            return null;
        }
        JarFile jar = jars.get(entry);
        try (InputStream in =
                jar == null ? Files.newInputStream(entry.resolve(name)) : jar.getInputStream(jar.getEntry(name))) {
            byte[] content = in.readNBytes(MOST_BYTES);
            if (in.read() >= 0) {
                throw new BadInput(name + " in " + entry + " is larger than 512 MB: take it off the class path.");
            }
            return content;
        } catch (IOException e) {
            throw new BadInput(
                    "Cannot read " + name + " in " + entry + " (" + e.getMessage() + "): build or fetch it again.", e);
        }
    }

    /** A class file of the JDK's, which hides any of its name on a class path. */
    public static byte @Nullable [] readFromJdk(String name) {
        try (InputStream in = ClassLoader.getPlatformClassLoader().getResourceAsStream(name)) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where each entry that has a file has it, in order. */
    public List<URL> locate(String name) throws MalformedURLException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : entryOf.containsKey(name) ? entries : List.<Path>of()) {
            JarFile jar = jars.get(entry);
            if (jar != null && jar.getEntry(name) != null) {
                String file =
                        "/" + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/");
                urls.add(URI.create("jar:" + entry.toUri() + "!" + file).toURL());
            } else if (jar == null && Files.exists(entry.resolve(name))) {
                urls.add(entry.resolve(name).toUri().toURL());
            }
        }
        return urls;
    }

    @Override
    public void close() {
        for (JarFile jar : jars.values()) {
            try {
                jar.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
