package dev.gainsay.report.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The report for programs. Its fields are a contract: more may be added, and none may go or change its meaning. */
final class JsonReport {
    static final int FORMAT = 1;

    private final JsonGenerator json;
    private final Report report;
    private final Presentation presentation;

    private JsonReport(JsonGenerator json, Report report, Presentation presentation) {
        this.report = report;
        this.json = json;
        this.presentation = presentation;
    }

    static String write(Report report, Presentation presentation) {
        return JsonText.of(json -> new JsonReport(json, report, presentation).report());
    }

    private void report() throws IOException {
        json.writeStartObject();
        json.writeNumberField("format", FORMAT);
        json.writeNumberField("seed", report.seed());
        optional("old", report.isCheck() ? null : report.old());
        json.writeStringField(report.isCheck() ? "target" : "new", report.next());
        json.writeBooleanField("interrupted", report.interrupted());
        Report.Share share = report.share();
        if (share != null) {
            json.writeObjectFieldStart("shard");
            json.writeNumberField("index", share.shard().index());
            json.writeNumberField("count", share.shard().count());
            json.writeStringField("fingerprint", share.fingerprint());
            numbers("changes", share.changes());
            json.writeEndObject();
        }
        json.writeArrayFieldStart("methods");
        for (MethodResult method : report.methods()) {
            method(method);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("unreached");
        for (Place place : report.unreached()) {
            place(place);
        }
        json.writeEndArray();
        json.writeNumberField("changes", report.completeness().changes());
        json.writeArrayFieldStart("unexamined");
        for (Completeness.Gap gap : report.completeness().gaps()) {
            json.writeStartObject();
            placeFields(gap.place());
            json.writeStringField("reason", gap.reason());
            json.writeStringField("signature", gap.signature());
            json.writeBooleanField("counted", gap.counted());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void method(MethodResult method) throws IOException {
        json.writeStartObject();
        nameFields(method.method());
        MethodName now = method.now();
        if (now != null) {
            json.writeObjectFieldStart("now");
            nameFields(now);
            json.writeEndObject();
        }
        json.writeStringField("verdict", report.word(method.verdict()));
        optional("reason", method.reason());
        json.writeStringField("signature", method.signature());
        json.writeBooleanField("accepted", method.accepted());
        json.writeStringField(
                "file",
                presentation
                        .locate()
                        .apply(Completeness.placeOf(method.method()).file()));
        json.writeNumberField("inputs", method.effort().inputs());
        if (report.isCheck()) {
            json.writeBooleanField("owesProof", method.proof().owed());
        } else {
            json.writeNumberField("changedBlocks", method.effort().changedBlocks());
            json.writeNumberField("reachedBlocks", method.effort().reachedBlocks());
        }
        if (method.verdict() == Verdict.PROVED) {
            strings("assumptions", method.proof().assumptions());
        }
        strings("notes", method.notes());
        json.writeArrayFieldStart("examples");
        for (ReplayedExample example : method.examples()) {
            example(example);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void nameFields(MethodName name) throws IOException {
        json.writeStringField("class", name.type());
        json.writeStringField("method", name.name());
        strings("parameters", name.parameters());
        if (name.kind() != MethodName.Kind.METHOD) {
            json.writeStringField("kind", name.kind().name().toLowerCase(Locale.ROOT));
        }
    }

    private void example(ReplayedExample example) throws IOException {
        json.writeStartObject();
        json.writeStringField("code", example.code());
        optional("newCode", example.newCode().equals(example.code()) ? null : example.newCode());
        json.writeStringField("brief", example.brief());
        optional("reference", example.reference().isEmpty() ? null : example.reference());
        json.writeBooleanField("usesNull", example.usesNull());
        optional("package", example.inPackage());
        GivenJson.write(example.given(), json);
        if (!report.isCheck() || example.hasExpectation()) {
            json.writeStringField(
                    report.isCheck() ? "expected" : "old", example.old().toString());
        }
        json.writeStringField(
                report.isCheck() ? "outcome" : "new", example.next().toString());
        Ending wanted = report.isCheck() ? example.old() : example.next();
        optional("value", wanted.kind() == Ending.Kind.RETURNS ? wanted.plain() : null);
        Place cause = example.cause();
        if (cause != null) {
            json.writeFieldName("cause");
            place(cause);
        }
        json.writeEndObject();
    }

    private void place(Place place) throws IOException {
        json.writeStartObject();
        placeFields(place);
        json.writeEndObject();
    }

    private void placeFields(Place place) throws IOException {
        json.writeStringField("file", presentation.locate().apply(place.file()));
        numbers("lines", place.lines());
        json.writeNumberField("change", place.change());
        json.writeStringField("member", place.member());
    }

    private void numbers(String name, List<Integer> values) throws IOException {
        json.writeFieldName(name);
        json.writeArray(values.stream().mapToInt(value -> value).toArray(), 0, values.size());
    }

    private void strings(String name, List<String> values) throws IOException {
        json.writeFieldName(name);
        json.writeArray(values.toArray(String[]::new), 0, values.size());
    }

    private void optional(String name, @Nullable String value) throws IOException {
        if (value != null) {
            json.writeStringField(name, value);
        }
    }
}
