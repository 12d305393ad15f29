package dev.gainsay.report.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdDelegatingSerializer;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.gainsay.agent.internal.cover.ProbeLayout;
import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.report.internal.coverage.Coverage;
import dev.gainsay.report.internal.coverage.Rank;
import dev.gainsay.report.internal.coverage.Reached;
import dev.gainsay.report.internal.coverage.SourceFile;
import dev.gainsay.worker.internal.protocol.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page's script reads. */
@SuppressWarnings("EnumOrdinal") // The script lists the ranks in the same order.
final class PageData {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .addModule(new SimpleModule()
                    .addSerializer(Stream.class, new StdDelegatingSerializer(new StdConverter<Stream<?>, List<?>>() {
                        @Override
                        public List<?> convert(Stream<?> items) {
                            return items.toList();
                        }
                    })))
            .build();

    private final Coverage coverage;

    PageData(Coverage coverage) {
        this.coverage = coverage;
    }

    private Map<String, Object> index() {
        Map<String, Long> kills = coverage.files().stream()
                .flatMap(file -> file.mutants().stream())
                .collect(Collectors.groupingBy(mutant -> TestRecord.methodOf(mutant.test()), Collectors.counting()));
        return new HashMap<>(Map.of(
                "work",
                coverage.tests().stream()
                        .map(test -> List.of(
                                test.work().tries(),
                                test.work().millis(),
                                test.work().evidence(),
                                kills.getOrDefault(TestRecord.methodOf(test.name()), 0L))),
                "unearned",
                coverage.unearned(),
                "since",
                coverage.files().stream().anyMatch(file -> file.changed() != null),
                "tests",
                coverage.tests().stream().map(TestRecord::name),
                "failed",
                coverage.failed().stream().map(TestRecord::name),
                "idle",
                coverage.idle().stream().map(TestRecord::name),
                "stale",
                coverage.stale(),
                "files",
                coverage.files().stream().map(PageData::summary),
                "labels",
                coverage.tests().stream()
                        .filter(test -> !test.labels().isEmpty())
                        .map(PageData::labels)));
    }

    String indexOfMutants(String headline, Map<String, String> leftOut) {
        Map<String, Object> index = index();
        index.put("mutation", Map.of("headline", headline, "leftOut", leftOut));
        return json(index);
    }

    String index(@Nullable Report report) {
        Map<String, Object> index = index();
        if (report != null) {
            index.put(
                    "run",
                    Map.of(
                            "old", report.old(),
                            "next", report.next(),
                            "seed", Long.toString(report.seed()),
                            "interrupted", report.interrupted(),
                            "methods", report.methods().stream().map(method -> method(report, method)),
                            "unreached", report.unreached().stream().map(PageData::place)));
        }
        return json(index);
    }

    private static Object summary(SourceFile file) {
        return Map.of(
                "name",
                file.name(),
                "blocks",
                Stream.of(Rank.values()).map(file.totals()::of),
                "mutants",
                file.mutants().size(),
                "changed",
                changedLines(file));
    }

    /** Those with code. */
    private static Stream<Integer> changedLines(SourceFile file) {
        IntPredicate changed = file.changed();
        return changed == null
                ? Stream.empty()
                : Stream.concat(
                                file.lines().keySet().stream(),
                                file.mutants().stream()
                                        .map(mutant -> mutant.fault().line()))
                        .filter(changed::test)
                        .distinct()
                        .sorted();
    }

    private static Object mutant(MutantResult mutant) {
        return Map.of(
                "line",
                mutant.fault().line(),
                "change",
                mutant.fault().change(),
                "verdict",
                mutant.verdict().word(),
                "alive",
                mutant.verdict().isAlive(),
                "test",
                mutant.test(),
                "reason",
                mutant.reason(),
                "examples",
                mutant.examples().stream().map(PageData::example));
    }

    private static Object labels(TestRecord test) {
        return Map.of(
                "test",
                test.name(),
                "bars",
                test.labels().stream().map(label -> List.of(label.text(), label.share(), label.required())));
    }

    private static Object method(Report report, MethodResult method) {
        return Map.of(
                "name", method.method().brief(),
                "verdict", method.accepted() ? "accepted" : report.word(method.verdict()),
                "inputs", method.effort().inputs(),
                "remarks",
                        Stream.of(
                                        Stream.ofNullable(method.reason()),
                                        method.notes().stream(),
                                        method.proof().assumptions().stream().map(text -> "assuming that " + text))
                                .flatMap(texts -> texts),
                "examples", method.examples().stream().map(PageData::example));
    }

    private static Object example(ReplayedExample example) {
        return Map.of(
                "code", String.join("\n", example.lines()),
                "old", example.old().toString(),
                "next", example.next().toString(),
                "causes", Stream.ofNullable(example.cause()).map(PageData::place));
    }

    private static Object place(Place place) {
        return Map.of("file", place.file(), "lines", place.lines(), "member", place.member());
    }

    /** Lines share their lists of tests, and their inputs. */
    String file(SourceFile file) {
        Map<BitSet, Integer> sets = new LinkedHashMap<>();
        Map<Reached.Input, Integer> inputs = new LinkedHashMap<>();
        List<Object> lines = new ArrayList<>();
        file.lines().forEach((number, line) -> {
            Reached.Input input = line.input();
            lines.add(List.of(
                    number,
                    line.rank().ordinal(),
                    line.isPartial() ? 1 : 0,
                    sets.computeIfAbsent(line.tests(), any -> sets.size()),
                    input == null ? -1 : inputs.computeIfAbsent(input, any -> inputs.size()),
                    line.remarks()));
        });
        return json(Map.of(
                "text",
                text(file.path()),
                "edited",
                file.isEdited(),
                "lines",
                lines,
                "mutants",
                file.mutants().stream().map(PageData::mutant),
                "sets",
                sets.keySet().stream().map(set -> set.stream().boxed()),
                "inputs",
                inputs.keySet().stream().map(input -> List.of(input.text(), input.test())),
                "methods",
                file.classes().stream().flatMap(type -> type.methods().stream().map(method -> graph(type, method)))));
    }

    private static Stream<String> text(@Nullable Path source) {
        try {
            return source == null
                    ? Stream.empty()
                    : new String(Files.readAllBytes(source), UTF_8)
                            .replace("\uFEFF", "")
                            .lines();
        } catch (IOException unreadable) {
            return Stream.empty();
        }
    }

    private static Object graph(Reached type, ProbeLayout.Method method) {
        Reached.Insight insight = type.insight(method);
        return Map.of(
                "name", type.name(method),
                "gaps", insight == null ? List.of("the prover did not look at this method") : insight.gaps(),
                "blocks",
                        Reached.entries(method).stream().map(entry -> {
                            Block block = method.blocks().get(entry.block());
                            return List.of(
                                    block.lines().stream().distinct(),
                                    entry.made() ? -1 : type.rank(method, entry).ordinal(),
                                    block.successors().stream().distinct(),
                                    block.handlers().stream().distinct(),
                                    insight == null
                                            ? List.of()
                                            : insight.facts().getOrDefault(entry.block(), List.of()));
                        }));
    }

    private static String json(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
