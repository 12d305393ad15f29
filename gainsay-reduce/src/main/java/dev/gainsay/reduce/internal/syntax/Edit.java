package dev.gainsay.reduce.internal.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gainsay.reduce.internal.text.ByteSlices;
import java.io.ByteArrayOutputStream;
import java.util.Comparator;
import java.util.List;

/** Puts {@code text}, a byte for each character, in the place of some bytes. */
record Edit(int from, int to, String text) {
    /** An edit that starts inside an earlier one is left out. */
    static ByteSlices apply(byte[] bytes, List<Edit> edits) {
        var changed = new ByteArrayOutputStream(bytes.length);
        int at = 0;
        for (Edit edit :
                edits.stream().sorted(Comparator.comparingInt(Edit::from)).toList()) {
            if (edit.from >= at) {
                changed.write(bytes, at, edit.from - at);
                changed.writeBytes(edit.text.getBytes(ISO_8859_1));
                at = edit.to;
            }
        }
        changed.write(bytes, at, bytes.length - at);
        return ByteSlices.of(changed.toByteArray());
    }
}
