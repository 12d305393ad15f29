package dev.gainsay.project.internal;

import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipFile;

/** Refuses a file that is not a jar of classes, before anything tries to load from it. */
final class Jars {
    private Jars() {}

    static Path check(String name, Path file) {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            if (jar.stream().noneMatch(entry -> entry.getName().endsWith(".class"))) {
                throw new BadInput(
                        name + " holds no classes: name the jar of compiled code, not one of sources or docs.");
            }
            return file;
        } catch (IOException e) {
            throw new BadInput(
                    name + " is not a jar (" + e.getMessage() + "): name a jar, or a folder of classes or sources.", e);
        }
    }
}
