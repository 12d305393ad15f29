package dev.gainsay.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.result.Report;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What each format says of methods that were renamed or moved. */
class ReplacementsTest {
    private static final Report REPORT = JsonReader.read("report", """
            {"format": 1, "seed": 1, "old": "a", "new": "b", "interrupted": false, "unreached": [], "methods": [
              {"class": "shop.Fees", "method": "calc", "parameters": [], "verdict": "differs",
               "now": {"class": "shop.Fees", "method": "late", "parameters": []},
               "signature": "1", "accepted": false, "notes": [],
               "examples": [{"code": "return shop.Fees.calc();", "newCode": "return shop.Fees.late();",
                 "brief": "Fees.calc()", "usesNull": false, "old": "returns 0", "new": "returns 1", "value": "1"}]},
              {"class": "shop.Bin", "method": "size", "parameters": [], "verdict": "tested",
               "now": {"class": "shop.Box", "method": "size", "parameters": []},
               "signature": "2", "accepted": false, "notes": [], "examples": []},
              {"class": "shop.Bin", "method": "clear", "parameters": [], "verdict": "tested",
               "now": {"class": "shop.Box", "method": "clear", "parameters": []},
               "signature": "3", "accepted": false, "notes": [], "examples": []}]}""".getBytes(UTF_8));

    @Test
    void theSummaryNamesWhatEachHasBecome() {
        assertThat(TextReport.write(REPORT, Reports.PLAIN))
                .contains("Fees.calc() is now Fees.late()", "Bin.size(), Bin.clear() are now in shop.Box")
                .doesNotContain("Removed");
    }

    @Test
    void aClassThatLostManyMethodsTakesOneLine() {
        String removed = IntStream.range(0, 9)
                .mapToObj(i -> """
                        {"class": "shop.%s", "method": "m%d", "parameters": [], "verdict": "removed",
                         "signature": "%2$d", "accepted": false, "notes": [], "examples": []}""".formatted(i < 8 ? "Bin" : "Box", i))
                .collect(Collectors.joining(","));
        String json = """
                {"format": 1, "seed": 1, "old": "a", "new": "b", "interrupted": false, "unreached": [], "methods": [%s]}""".formatted(removed);

        assertThat(TextReport.write(JsonReader.read("report", json.getBytes(UTF_8)), Reports.PLAIN)
                        .lines())
                .containsSequence(
                        "Removed",
                        "  Bin.m0(), Bin.m1(), Bin.m2(), Bin.m3(), Bin.m4(), Bin.m5() and 2 more",
                        "  Box.m8()");
    }

    @Test
    void jsonKeepsTheNewNameAndCode() {
        String json = JsonReport.write(REPORT, Reports.PLAIN);

        assertThat(json).contains("\"now\"", "return shop.Fees.late();");
        assertThat(JsonReader.read("again", json.getBytes(UTF_8)).methods()).isEqualTo(REPORT.methods());
    }

    @Test
    void aRegressionTestCallsTheNewSide() {
        assertThat(JunitReport.write(REPORT, Reports.PLAIN))
                .contains("shop.Fees.late()")
                .doesNotContain("shop.Fees.calc()");
    }
}
