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
    public static final String FILLER = "a";

    /** The longest file that is ever given. */
    public static final int MOST_GIVEN_BYTES = 3 << 20;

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

    /** A file that matters only for its length. */
    public static FileState filled(int length) {
        return new FileState(Type.FILE, FILLER.repeat(length));
    }

    /** Whether it is {@link #filled}, and so long that its length says more than its content. */
    public boolean isFilled() {
        return content.length() > 64 && equals(filled(content.length()));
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
