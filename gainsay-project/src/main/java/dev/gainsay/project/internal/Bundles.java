package dev.gainsay.project.internal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Opens an archive that holds an application with its libraries: a Spring Boot jar, or a war. */
final class Bundles {
    private static final Pattern OWN = Pattern.compile("(?:BOOT|WEB)-INF/classes/(.*[^/])");
    private static final Pattern LIBRARY = Pattern.compile("(?:BOOT|WEB)-INF/lib(?:-provided)?/([^/]+\\.jar)");

    private Bundles() {}

    /** The side as it is, unless it is one such archive. All sides share the {@code scratch} folder. */
    static Side open(Side side, Supplier<Path> scratch) throws IOException {
        Path file = side.subject().get(0);
        if (side.subject().size() > 1 || Files.isDirectory(file)) {
            return side;
        }
        try (ZipFile bundle = new ZipFile(file.toFile())) {
            if (bundle.stream().noneMatch(entry -> OWN.matcher(entry.getName()).matches())) {
                return side;
            }
            Path classes = Files.createTempFile(scratch.get(), "classes", ".jar");
            List<Path> libraries = new ArrayList<>();
            Set<String> written = new HashSet<>();
            try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(classes)))) {
                out.setLevel(java.util.zip.Deflater.NO_COMPRESSION);
                for (ZipEntry entry : Collections.list(bundle.entries())) {
                    Matcher own = OWN.matcher(entry.getName());
                    Matcher library = LIBRARY.matcher(entry.getName());
                    if (own.matches() && written.add(own.group(1))) {
                        out.putNextEntry(new ZipEntry(own.group(1)));
                        out.write(Jars.read(side.name(), bundle, entry));
                    } else if (library.matches()) {
                        libraries.add(library(library.group(1), Jars.read(side.name(), bundle, entry), scratch.get()));
                    }
                }
            }
            libraries.addAll(side.dependencies());
            return Side.compiled(side.name(), classes, libraries);
        }
    }

    /** Named by its content, so that a library which both sides have is one file, and is known not to have changed. */
    private static Path library(String name, byte[] content, Path folder) throws IOException {
        Path file = folder.resolve(UUID.nameUUIDFromBytes(content) + "-" + name.replaceAll("[^\\w.-]", "_"));
        return Files.exists(file) ? file : Files.write(file, content);
    }
}
