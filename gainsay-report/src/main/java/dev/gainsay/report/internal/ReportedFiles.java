package dev.gainsay.report.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Where JSON reports say that their methods' files are, for a machine that need not have the sources. */
public final class ReportedFiles implements UnaryOperator<String> {
    private final Map<String, String> paths = new HashMap<>();

    /** Learns from a report that {@link JsonReader} has accepted. */
    public void add(Path report) throws IOException {
        for (JsonNode method : new JsonMapper().readTree(report.toFile()).path("methods")) {
            if (method.path("file").isTextual()) {
                var name = new MethodName(method.path("class").asText(), "", List.of());
                paths.putIfAbsent(
                        Completeness.placeOf(name).file(), method.path("file").asText());
            }
        }
    }

    @Override
    public String apply(String file) {
        return paths.getOrDefault(file, file);
    }
}
