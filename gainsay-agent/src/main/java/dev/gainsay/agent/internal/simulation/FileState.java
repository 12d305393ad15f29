package dev.gainsay.agent.internal.simulation;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What is at one place in a file system.
 *
 * @param content a file's bytes, one to a character; or where a link leads
 */
public record FileState(Type type, String content) implements Serializable {
    public static final FileState ABSENT = new FileState(Type.ABSENT, "");
    public static final FileState FOLDER = new FileState(Type.FOLDER, "");

    /** The sorts of entry. */
    public enum Type {
        ABSENT,
        FILE,
        FOLDER,
        LINK
    }

    public static FileState of(byte[] bytes) {
        return new FileState(Type.FILE, new String(bytes, StandardCharsets.ISO_8859_1));
    }

    public byte[] bytes() {
        return content.getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The content as UTF-8, or null if it is not that. */
    public @Nullable String text() {
        String text = new String(bytes(), StandardCharsets.UTF_8);
        return Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes()) ? text : null;
    }
}
