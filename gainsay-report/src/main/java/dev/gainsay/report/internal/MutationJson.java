package dev.gainsay.report.internal;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutantResult.Fault;
import dev.gainsay.diff.internal.result.MutantVerdict;
import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The report of {@code mutate} for programs, both ways. Its fields are a contract, as those of {@link JsonReport} are. */
public final class MutationJson {
    private MutationJson() {}

    static String write(MutationReport report) {
        return JsonText.of(json -> {
            json.writeStartObject();
            json.writeNumberField("format", JsonReport.FORMAT);
            json.writeNumberField("seed", report.seed());
            optional(json, "base", report.base());
            json.writeBooleanField("interrupted", report.interrupted());
            Shard shard = report.shard();
            if (shard != null) {
                json.writeObjectFieldStart("shard");
                json.writeNumberField("index", shard.index());
                json.writeNumberField("count", shard.count());
                json.writeStringField("fingerprint", report.fingerprint());
                json.writeEndObject();
            }
            json.writeArrayFieldStart("mutants");
            for (MutantResult mutant : report.mutants()) {
                write(mutant, json);
            }
            json.writeEndArray();
            json.writeArrayFieldStart("leftOut");
            for (Map.Entry<String, String> test : report.leftOut().entrySet()) {
                json.writeStartObject();
                json.writeStringField("test", test.getKey());
                json.writeStringField("reason", test.getValue());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        });
    }

    private static void write(MutantResult mutant, JsonGenerator json) throws IOException {
        Fault fault = mutant.fault();
        json.writeStartObject();
        json.writeStringField("class", fault.method().type());
        json.writeStringField("method", fault.method().name());
        json.writeFieldName("parameters");
        json.writeArray(
                fault.method().parameters().toArray(String[]::new),
                0,
                fault.method().parameters().size());
        json.writeStringField("file", fault.file());
        json.writeNumberField("line", fault.line());
        json.writeStringField("change", fault.change());
        json.writeStringField("key", fault.key());
        json.writeNumberField("order", fault.order());
        json.writeStringField("verdict", mutant.verdict().word());
        optional(json, "test", mutant.test());
        optional(json, "reason", mutant.reason());
        json.writeArrayFieldStart("examples");
        for (ReplayedExample example : mutant.examples()) {
            json.writeStartObject();
            json.writeStringField("code", example.code());
            json.writeStringField("brief", example.brief());
            json.writeBooleanField("usesNull", example.usesNull());
            if (example.inPackage() != null) {
                json.writeStringField("package", example.inPackage());
            }
            GivenJson.write(example.given(), json);
            json.writeStringField("old", example.old().toString());
            json.writeStringField("new", example.next().toString());
            optional(json, "value", example.old().plain());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void optional(JsonGenerator json, String name, String value) throws IOException {
        if (!value.isEmpty()) {
            json.writeStringField(name, value);
        }
    }

    /** Empty if the file is another command's report, or no JSON. */
    public static Optional<MutationReport> read(Path file) throws IOException {
        JsonNode root;
        try {
            root = new JsonMapper().readTree(Files.readAllBytes(file));
        } catch (JacksonException damaged) {
            return Optional.empty();
        }
        if (!root.has("mutants") || root.path("format").asInt() != JsonReport.FORMAT) {
            return Optional.empty();
        }
        try {
            JsonNode shard = root.path("shard");
            SortedMap<String, String> leftOut = new TreeMap<>();
            root.required("leftOut").forEach(test -> leftOut.put(text(test, "test"), text(test, "reason")));
            return Optional.of(new MutationReport(
                    root.path("base").asText(),
                    root.required("seed").asLong(),
                    root.required("mutants")
                            .valueStream()
                            .map(MutationJson::mutant)
                            .toList(),
                    leftOut,
                    root.required("interrupted").asBoolean(),
                    shard.isMissingNode()
                            ? null
                            : new Shard(
                                    shard.required("index").asInt(),
                                    shard.required("count").asInt()),
                    shard.path("fingerprint").asText()));
        } catch (IllegalArgumentException e) {
            throw new BadInput(
                    file + " is not a whole report (" + e.getMessage() + "): run its shard again with --format json.",
                    e);
        }
    }

    private static MutantResult mutant(JsonNode mutant) {
        MethodName method = new MethodName(
                text(mutant, "class"),
                text(mutant, "method"),
                mutant.required("parameters")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
        return new MutantResult(
                new Fault(
                        method,
                        text(mutant, "file"),
                        mutant.required("line").asInt(),
                        text(mutant, "change"),
                        text(mutant, "key"),
                        mutant.required("order").asInt()),
                MutantVerdict.valueOf(text(mutant, "verdict").toUpperCase(Locale.ROOT)),
                mutant.path("test").asText(),
                mutant.path("reason").asText(),
                mutant.required("examples")
                        .valueStream()
                        .map(MutationJson::example)
                        .toList());
    }

    private static ReplayedExample example(JsonNode example) {
        return new ReplayedExample(
                text(example, "code"),
                text(example, "code"),
                text(example, "brief"),
                example.path("package").textValue(),
                JsonReader.ending(text(example, "old"), example.path("value").asText()),
                JsonReader.ending(text(example, "new"), ""),
                example.path("usesNull").asBoolean(),
                null,
                "",
                GivenJson.read(example.path("given")));
    }

    private static String text(JsonNode parent, String name) {
        return parent.required(name).asText();
    }
}
