package dev.gainsay.report.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.gainsay.agent.internal.simulation.FileState;
import dev.gainsay.diff.internal.result.Given;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The field {@code given} of an example. A file is its text, {@code {"base64": …}}, {@code {"length": …}} or {@code {"folder": true}}. */
final class GivenJson {
    private GivenJson() {}

    static void write(Given given, JsonGenerator json) throws IOException {
        if (given.used().isEmpty() && given.untestable().isEmpty()) {
            return;
        }
        json.writeObjectFieldStart("given");
        for (Given.Part part : Given.Part.values()) {
            if (given.used().contains(part)) {
                json.writeObjectFieldStart(name(part));
                write(part, given, json);
                json.writeEndObject();
            }
        }
        write("unsetEnv", given.unsetEnv(), json);
        write("unsetProperties", given.unsetProperties(), json);
        if (!given.untestable().isEmpty()) {
            json.writeStringField("untestable", given.untestable());
        }
        json.writeEndObject();
    }

    private static void write(Given.Part part, Given given, JsonGenerator json) throws IOException {
        if (part == Given.Part.FILES) {
            for (Map.Entry<String, FileState> file : given.files().entrySet()) {
                json.writeFieldName(file.getKey());
                write(file.getValue(), json);
            }
        } else if (part == Given.Part.ENV || part == Given.Part.PROPERTIES) {
            for (Map.Entry<String, String> setting :
                    (part == Given.Part.ENV ? given.env() : given.properties()).entrySet()) {
                json.writeStringField(setting.getKey(), setting.getValue());
            }
        } else if (part == Given.Part.CLOCK && given.clock() != null) {
            json.writeStringField("start", given.clock().toString());
        } else if (part == Given.Part.RANDOM && given.seed() != null) {
            json.writeNumberField("seed", given.seed());
        }
    }

    private static void write(FileState file, JsonGenerator json) throws IOException {
        String text = file.type() == FileState.Type.FILE && !file.isFilled() ? file.text() : null;
        if (text != null) {
            json.writeString(text);
            return;
        }
        json.writeStartObject();
        if (file.type() == FileState.Type.FOLDER) {
            json.writeBooleanField("folder", true);
        } else if (file.isFilled()) {
            json.writeNumberField("length", file.content().length());
        } else {
            json.writeStringField("base64", Base64.getEncoder().encodeToString(file.bytes()));
        }
        json.writeEndObject();
    }

    private static void write(String name, List<String> names, JsonGenerator json) throws IOException {
        if (!names.isEmpty()) {
            json.writeFieldName(name);
            json.writeArray(names.toArray(String[]::new), 0, names.size());
        }
    }

    /** Throws {@link IllegalArgumentException} if it is damaged. */
    static Given read(JsonNode given) {
        Set<Given.Part> used = Stream.of(Given.Part.values())
                .filter(part -> given.has(name(part)))
                .collect(Collectors.toSet());
        JsonNode start = given.path("clock").path("start");
        JsonNode seed = given.path("random").path("seed");
        try {
            return new Given(
                    used,
                    map(given.path("files"), GivenJson::file),
                    map(given.path("env"), JsonNode::asText),
                    map(given.path("properties"), JsonNode::asText),
                    given.path("unsetEnv").valueStream().map(JsonNode::asText).toList(),
                    given.path("unsetProperties")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList(),
                    start.isMissingNode() ? null : Instant.parse(start.asText()),
                    seed.isMissingNode() ? null : seed.longValue(),
                    given.path("untestable").asText());
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("the clock's \"start\" is no instant", e);
        }
    }

    private static FileState file(JsonNode file) {
        if (file.isTextual()) {
            return FileState.of(file.asText().getBytes(StandardCharsets.UTF_8));
        } else if (file.has("length")) {
            int length = file.path("length").asInt(-1);
            if (length < 0 || length > FileState.MOST_GIVEN_BYTES) {
                throw new IllegalArgumentException("a given file's \"length\" is out of range");
            }
            return FileState.filled(length);
        }
        return file.has("folder")
                ? FileState.FOLDER
                : FileState.of(Base64.getDecoder().decode(file.path("base64").asText()));
    }

    private static <T> Map<String, T> map(JsonNode object, Function<JsonNode, T> each) {
        Map<String, T> map = new TreeMap<>();
        object.properties().forEach(field -> map.put(field.getKey(), each.apply(field.getValue())));
        return map;
    }

    private static String name(Given.Part part) {
        return part.name().toLowerCase(Locale.ROOT);
    }
}
