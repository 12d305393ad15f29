package dev.gainsay.project.internal;

import dev.gainsay.project.internal.build.JarIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Some code in both its versions, each with the class path that it is shipped with. */
public record SidePair(Side old, Side next) {
    /** Whether any file on the two class paths differs. */
    public boolean hasChanged() throws IOException {
        return differ(old.subject(), next.subject()) || differ(old.dependencies(), next.dependencies());
    }

    private static boolean differ(List<Path> before, List<Path> after) throws IOException {
        boolean differ = before.size() != after.size();
        for (int i = 0; !differ && i < before.size(); i++) {
            differ = !before.get(i).equals(after.get(i))
                    && !JarIndex.of(before.get(i)).equals(JarIndex.of(after.get(i)));
        }
        return differ;
    }
}
