package dev.gainsay.agent.internal.record;

import dev.gainsay.internal.report.Input;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.trial.Attempt;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The first tries of one search, as the JSON Lines that the Tyche viewer reads. */
final class TycheLog {
    private static final int MOST_TRIES = 2000;
    private static final int LONGEST_INPUT = 2000;

    private record Try(Attempt.Snapshot input, String status, String reason, String features) {}

    private final String property;
    private final long start = System.currentTimeMillis();
    private final List<Try> tries = new ArrayList<>();

    TycheLog(String property) {
        this.property = property;
    }

    void add(Attempt attempt, @Nullable Throwable thrown) {
        boolean discarded = thrown instanceof Discard || (thrown != null && Attempt.isAssumption(thrown));
        boolean failed = thrown != null && !discarded;
        // Beyond the limit, there is still room for the first failure.
        if (tries.size() < MOST_TRIES || (failed && tries.size() == MOST_TRIES)) {
            Map<String, String> features = new TreeMap<>();
            attempt.marks().labels().forEach(label -> features.put(label, "yes"));
            attempt.marks().cells().forEach(cell -> features.put(cell.table(), cell.label()));
            tries.add(new Try(
                    attempt.snapshot(),
                    failed ? "failed" : discarded ? "gave_up" : "passed",
                    thrown instanceof Discard out ? out.reason() : Objects.toString(thrown, ""),
                    features.entrySet().stream()
                            .map(feature -> quote(feature.getKey()) + ":" + quote(feature.getValue()))
                            .collect(Collectors.joining(","))));
        }
    }

    List<String> lines() {
        return tries.stream()
                .map(
                        each -> "{\"type\":\"test_case\",\"run_start\":" + start / 1000 + ",\"property\":"
                                + quote(property)
                                + ",\"status\":\"" + each.status + "\",\"status_reason\":" + quote(each.reason)
                                + ",\"representation\":" + quote(print(each.input)) + ",\"features\":{" + each.features
                                + "},\"arguments\":{},\"how_generated\":\"search\",\"coverage\":null,\"timing\":{},\"metadata\":{}}")
                .toList();
    }

    static String print(Attempt.Snapshot input) {
        String text = String.join("\n", new Input(input.draws().get()).lines());
        return text.length() > LONGEST_INPUT ? text.substring(0, LONGEST_INPUT) + "…" : text;
    }

    private static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.chars().forEach(c -> {
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                json.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                json.append((char) c);
            }
        });
        return json.append('"').toString();
    }
}
