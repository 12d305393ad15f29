package dev.gainsay.report.internal;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.Completeness.Gap;
import dev.gainsay.diff.internal.result.Effort;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Proof;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads back what {@link JsonReport} wrote. Fields that it does not know are passed over. */
public final class JsonReader {
    private static final long MOST_BYTES = 256L << 20;

    private JsonReader() {}

    public static Report read(Path file) throws IOException {
        if (Files.size(file) > MOST_BYTES) {
            throw new BadInput(file + " is larger than 256 MB: use more shards.");
        }
        return read(file.toString(), Files.readAllBytes(file));
    }

    static Report read(String name, byte[] content) {
        try {
            JsonNode root = new JsonMapper()
                    .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(content);
            int format = number(root, "format");
            if (format != JsonReport.FORMAT) {
                throw new BadInput(name + " has format " + format + ", and this Gainsay reads format "
                        + JsonReport.FORMAT + ": use a newer Gainsay.");
            }
            return report(root);
        } catch (IOException | IllegalArgumentException e) {
            String cause = e instanceof JacksonException syntax
                    ? syntax.getOriginalMessage().replaceFirst(" \\(start marker.*", "")
                    : e.getMessage();
            throw new BadInput(
                    name + " is not a whole report (" + cause + "): run its shard again with --format json.", e);
        }
    }

    private static Report report(JsonNode root) {
        boolean check = root.has("target");
        JsonNode shard = root.path("shard");
        List<MethodResult> methods = list(root, "methods", method -> method(method, check));
        return new Report(
                check ? "" : text(root, "old"),
                text(root, check ? "target" : "new"),
                field(root, "seed", JsonNode::isIntegralNumber).longValue(),
                methods,
                list(root, "unreached", JsonReader::place),
                completeness(root, methods),
                flag(root, "interrupted"),
                shard.isMissingNode()
                        ? null
                        : new Report.Share(
                                new Shard(number(shard, "index"), number(shard, "count")),
                                text(shard, "fingerprint"),
                                list(shard, "changes", JsonNode::intValue)));
    }

    /** A report that does not list what was not examined is taken to have examined none of its skipped methods. */
    private static Completeness completeness(JsonNode root, List<MethodResult> methods) {
        if (root.has("unexamined")) {
            return new Completeness(
                    number(root, "changes"),
                    list(
                            root,
                            "unexamined",
                            gap -> new Gap(
                                    place(gap), text(gap, "reason"), text(gap, "signature"), flag(gap, "counted"))));
        }
        return new Completeness(
                0,
                methods.stream()
                        .filter(method -> method.verdict() == Verdict.SKIPPED && !method.accepted())
                        .map(method -> Gap.of(method, String.valueOf(method.reason())))
                        .toList());
    }

    private static MethodResult method(JsonNode method, boolean check) {
        String word = text(method, "verdict");
        Verdict verdict = word.equals("fails") ? Verdict.DIFFERS : Verdict.valueOf(word.toUpperCase(Locale.ROOT));
        return new MethodResult(
                name(method),
                verdict,
                new Effort(
                        method.path("inputs").longValue(),
                        method.path("changedBlocks").intValue(),
                        method.path("reachedBlocks").intValue()),
                list(method, "examples", example -> example(example, check)),
                method.path("reason").textValue(),
                list(method, "notes", JsonNode::asText),
                text(method, "signature"),
                flag(method, "accepted"),
                new Proof(
                        verdict == Verdict.PROVED ? list(method, "assumptions", JsonNode::asText) : List.of(),
                        check && flag(method, "owesProof")),
                method.has("now") ? name(method.path("now")) : null);
    }

    private static MethodName name(JsonNode method) {
        return new MethodName(
                text(method, "class"),
                text(method, "method"),
                list(method, "parameters", JsonNode::asText),
                MethodName.Kind.valueOf(method.path("kind").asText("method").toUpperCase(Locale.ROOT)));
    }

    private static ReplayedExample example(JsonNode example, boolean check) {
        String value = example.path("value").asText();
        return new ReplayedExample(
                text(example, "code"),
                example.path("newCode").asText(text(example, "code")),
                text(example, "brief"),
                example.path("package").textValue(),
                check
                        ? ending(example.path("expected").asText("returns normally"), value)
                        : ending(text(example, "old"), ""),
                check ? ending(text(example, "outcome"), "") : ending(text(example, "new"), value),
                flag(example, "usesNull"),
                example.has("cause") ? place(example.path("cause")) : null,
                example.path("reference").asText(),
                GivenJson.read(example.path("given")));
    }

    static Ending ending(String text, String value) {
        String[] words = text.split(" ", 2);
        return new Ending(
                Ending.Kind.valueOf(words[0].toUpperCase(Locale.ROOT)), words.length > 1 ? words[1] : "", value);
    }

    private static Place place(JsonNode place) {
        return new Place(
                text(place, "file"),
                list(place, "lines", JsonNode::intValue),
                number(place, "change"),
                text(place, "member"));
    }

    private static String text(JsonNode parent, String name) {
        return field(parent, name, JsonNode::isTextual).asText();
    }

    private static int number(JsonNode parent, String name) {
        return field(parent, name, JsonNode::isInt).intValue();
    }

    private static boolean flag(JsonNode parent, String name) {
        return field(parent, name, JsonNode::isBoolean).booleanValue();
    }

    private static <T> List<T> list(JsonNode parent, String name, Function<JsonNode, T> each) {
        return field(parent, name, JsonNode::isArray).valueStream().map(each).toList();
    }

    private static JsonNode field(JsonNode parent, String name, Predicate<JsonNode> fits) {
        if (!fits.test(parent.path(name))) {
            throw new IllegalArgumentException("\"" + name + "\" is missing or of another type");
        }
        return parent.path(name);
    }
}
