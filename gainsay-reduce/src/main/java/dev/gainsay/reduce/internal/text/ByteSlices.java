package dev.gainsay.reduce.internal.text;

import dev.gainsay.internal.delete.Ranges;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** Some of the bytes of an array that is never changed. A candidate costs no copy of them. */
public final class ByteSlices {
    /** The JDK copies whatever is written in one call into native memory first. */
    private static final int LARGEST_WRITE = 1 << 20;

    private final byte[] base;
    private final Ranges kept;

    public ByteSlices(byte[] base, Ranges kept) {
        this.base = base;
        this.kept = kept;
    }

    public static ByteSlices of(byte[] bytes) {
        return new ByteSlices(bytes, Ranges.of(0, bytes.length));
    }

    /** Positions in the base. */
    public Ranges kept() {
        return kept;
    }

    public int length() {
        return kept.size();
    }

    /** Not to be changed: it may be the base itself. */
    public byte[] bytes() {
        if (length() == base.length) {
            return base;
        }
        byte[] bytes = new byte[length()];
        int at = 0;
        for (int run = 0; run < kept.runs(); run++) {
            System.arraycopy(base, kept.from(run), bytes, at, kept.to(run) - kept.from(run));
            at += kept.to(run) - kept.from(run);
        }
        return bytes;
    }

    public void writeTo(Path file) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (int run = 0; run < kept.runs(); run++) {
                for (int at = kept.from(run); at < kept.to(run); at += LARGEST_WRITE) {
                    out.write(base, at, Math.min(LARGEST_WRITE, kept.to(run) - at));
                }
            }
        }
    }

    public String digest() {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (int run = 0; run < kept.runs(); run++) {
                digest.update(base, kept.from(run), kept.to(run) - kept.from(run));
            }
            return Base64.getEncoder().encodeToString(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
