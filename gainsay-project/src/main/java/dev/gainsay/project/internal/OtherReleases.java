package dev.gainsay.project.internal;

import dev.gainsay.project.internal.build.JarIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The classes of multi-release jars that this JDK does not load, and that users of another Java release do. */
final class OtherReleases {
    private static final Pattern VERSIONED =
            Pattern.compile("META-INF/versions/(\\d{1,4})/(?!module-info)(.+\\.class)");

    private OtherReleases() {}

    /** A pair for each release in which such classes changed. They are its subject, and come before all the rest. */
    static List<SidePair> changedIn(SidePair pair, Supplier<Path> scratch) throws IOException {
        SortedSet<Integer> releases =
                new TreeSet<>(List.of(JarFile.baseVersion().feature()));
        Set<String> versioned = new TreeSet<>();
        for (Path jar : Stream.concat(pair.old().subject().stream(), pair.next().subject().stream())
                .toList()) {
            JarIndex.of(jar).keySet().stream()
                    .map(VERSIONED::matcher)
                    .filter(Matcher::matches)
                    .forEach(file -> {
                        releases.add(Math.max(releases.first(), Integer.parseInt(file.group(1))));
                        versioned.add(file.group(2));
                    });
        }
        List<SidePair> pairs = new ArrayList<>();
        Set<List<Long>> compared = new HashSet<>();
        Map<String, VersionedClass> oldHere =
                read(pair.old(), versioned, Runtime.version().feature());
        Map<String, VersionedClass> newHere =
                read(pair.next(), versioned, Runtime.version().feature());
        versioned.forEach(file -> compared.add(change(file, oldHere, newHere)));
        for (int release : releases) {
            Map<String, VersionedClass> old = read(pair.old(), versioned, release);
            Map<String, VersionedClass> next = read(pair.next(), versioned, release);
            boolean isNews = false;
            for (String file : versioned) {
                List<Long> change = change(file, old, next);
                isNews |= !change.get(0).equals(change.get(1)) && compared.add(change);
            }
            if (isNews) {
                pairs.add(new SidePair(ahead(old, pair.old(), scratch.get()), ahead(next, pair.next(), scratch.get())));
            }
        }
        return pairs;
    }

    @SuppressWarnings("ArrayRecordComponent") // compared by its CRC
    private record VersionedClass(long crc, byte[] bytes) {}

    private static List<Long> change(String file, Map<String, VersionedClass> old, Map<String, VersionedClass> next) {
        return Stream.of(old, next)
                .map(side -> side.containsKey(file) ? side.get(file).crc() : -1)
                .toList();
    }

    private static Map<String, VersionedClass> read(Side side, Set<String> files, int release) throws IOException {
        Map<String, VersionedClass> contents = new TreeMap<>();
        for (Path path : files.isEmpty() ? List.<Path>of() : side.subject()) {
            try (var jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.Version.parse("" + release))) {
                for (String file : files) {
                    JarEntry entry = jar.getJarEntry(file);
                    if (entry != null) {
                        contents.putIfAbsent(
                                file, new VersionedClass(entry.getCrc(), Jars.read(side.name(), jar, entry)));
                    }
                }
            }
        }
        return contents;
    }

    private static Side ahead(Map<String, VersionedClass> classes, Side side, Path scratch) throws IOException {
        Path file = Files.createTempFile(scratch, "release", ".jar");
        try (var jar = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, VersionedClass> content : classes.entrySet()) {
                jar.putNextEntry(new ZipEntry(content.getKey()));
                jar.write(content.getValue().bytes());
            }
        }
        List<Path> rest = Stream.concat(side.subject().stream(), side.dependencies().stream())
                .toList();
        return new Side(side.name(), List.of(file), rest, side.tests(), side.sourceRoots(), side.jvmOptions());
    }
}
