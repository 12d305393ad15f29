package dev.gainsay.worker.internal.protocol;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Carries objects between two of Gainsay's own JVMs. */
public final class Channel {
    private static final int REMEMBERED = 64;
    private static final java.io.ObjectInputFilter OURS = java.io.ObjectInputFilter.Config.createFilter(
            "maxarray=16777216;dev.gainsay.**;java.lang.*;java.math.*;java.util.*;!*");

    private long sent;
    private final InputStream from;
    private final ObjectOutputStream out;
    private @Nullable ObjectInputStream in;

    public Channel(InputStream from, OutputStream to) throws IOException {
        this.from = from;
        this.out = new ObjectOutputStream(new BufferedOutputStream(to));
    }

    /** The channel of a guarded JVM to its parent. */
    public static Channel toParent() throws IOException {
        return new Channel(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    }

    /** No part of a message may change afterwards: for a while, what has been sent before is only referred to. */
    public void send(Serializable message) throws IOException {
        out.writeObject(message);
        if (++sent % REMEMBERED == 0) {
            out.reset();
        }
        out.flush();
    }

    /** Code that writes to the raw standard output garbles the stream, which is then as good as ended. */
    public <T> T receive(Class<T> type) throws IOException {
        if (in == null) {
            in = new ObjectInputStream(new BufferedInputStream(from));
            in.setObjectInputFilter(OURS);
        }
        try {
            return type.cast(in.readObject());
        } catch (ClassNotFoundException | RuntimeException e) {
            throw new IOException(e);
        }
    }
}
