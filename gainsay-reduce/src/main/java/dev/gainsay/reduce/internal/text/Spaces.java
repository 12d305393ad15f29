package dev.gainsay.reduce.internal.text;

import dev.gainsay.internal.delete.Ranges;
import dev.gainsay.internal.delete.Units;

/** White space as units of its own, so that {@code f( a,  b )} becomes {@code f(a,b)} in one run and not four. */
public final class Spaces {
    private Spaces() {}

    /** Each run of white space, but for one character where it parts two words. */
    public static Units<ByteSlices> split(ByteSlices text) {
        byte[] bytes = text.bytes();
        var found = new Ranges.Builder();
        for (int at = 0; at < bytes.length; ) {
            int end = Unit.skipSpace(bytes, at);
            if (end > at) {
                boolean partsWords =
                        at > 0 && end < bytes.length && Unit.isWord(bytes[at - 1]) && Unit.isWord(bytes[end]);
                found.add(partsWords ? Unit.CHARACTERS.end(bytes, at) : at, end);
            }
            at = end + 1;
        }
        Ranges spaces = found.build();
        return new Units<>(spaces.runs(), left -> {
            var gone = new Ranges.Builder();
            Ranges.of(0, spaces.runs())
                    .minus(left)
                    .positions()
                    .forEach(run -> gone.add(spaces.from(run), spaces.to(run)));
            return new ByteSlices(bytes, Ranges.of(0, bytes.length).minus(gone.build()));
        });
    }
}
