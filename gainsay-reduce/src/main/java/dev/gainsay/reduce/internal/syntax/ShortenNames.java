package dev.gainsay.reduce.internal.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.internal.delete.Ranges;
import dev.gainsay.reduce.internal.text.ByteSlices;
import dev.gainsay.reduce.internal.text.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Cuts a name down to one of its letters everywhere at once: {@code <item></item>} becomes {@code <i></i>}. */
final class ShortenNames {
    private ShortenNames() {}

    static void run(CandidateTester<ByteSlices> trials, Parsed parsed) {
        Map<String, List<Integer>> places = places(parsed.bytes);
        Set<String> taken = new HashSet<>(places.keySet());
        Ranges kept = parsed.all();
        for (Map.Entry<String, List<Integer>> entry : places.entrySet()) {
            String name = entry.getKey();
            int letter = freeLetter(name, taken);
            if (name.length() > 1 && letter >= 0) {
                var cut = new Ranges.Builder();
                entry.getValue().forEach(at -> cut.add(at, at + letter).add(at + letter + 1, at + name.length()));
                Ranges shorter = kept.minus(cut.build());
                if (trials.first(List.of(shorter).iterator(), parsed::ifWellFormed)
                        .isPresent()) {
                    kept = shorter;
                    taken.add(name.substring(letter, letter + 1));
                }
            }
        }
    }

    private static Map<String, List<Integer>> places(byte[] bytes) {
        Map<String, List<Integer>> places = new LinkedHashMap<>();
        for (int at = 0; at < bytes.length; ) {
            int end = Unit.wordEnd(bytes, at);
            if (end > at) {
                places.computeIfAbsent(new String(bytes, at, end - at, ISO_8859_1), name -> new ArrayList<>())
                        .add(at);
            }
            at = end + 1;
        }
        return places;
    }

    private static int freeLetter(String name, Set<String> taken) {
        for (int i = 0; i < name.length(); i++) {
            String letter = name.substring(i, i + 1);
            if (letter.matches("[A-Za-z]") && !taken.contains(letter)) {
                return i;
            }
        }
        return -1;
    }
}
