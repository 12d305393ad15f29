package dev.gainsay.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.report.internal.coverage.Coverage;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextReportTest {
    private static final Presentation DEMANDING = new Presentation(false, null, file -> file, Coverage.NONE, true);

    private static MethodResult result(String name, String parameter, Verdict verdict, String reason) {
        return MethodResult.unexamined(
                new MethodName("shop.Cart", name, List.of(parameter)), verdict, reason, "signature", false);
    }

    private static String write(Presentation presentation, List<MethodResult> methods) {
        return Format.TEXT.write(
                new Report("old", "new", 1, methods, List.of(), Completeness.NO_CHANGES, false, null), presentation);
    }

    @Test
    void listsUnprovedMethodsOnlyIfTheyFailTheRun() {
        List<MethodResult> methods = IntStream.range(0, 2)
                .mapToObj(i -> result("m" + i, "int", Verdict.TESTED, i == 0 ? null : "reason " + i))
                .toList();
        assertThat(write(Reports.PLAIN, methods)).doesNotContain("Cart");
        assertThat(write(DEMANDING, methods))
                .contains("Tested, not proved", "Cart.m0(int): it has no proof", "Cart.m1(int): reason 1");
    }

    @Test
    void saysWhichOverloadsAreProved() {
        assertThat(write(
                        DEMANDING,
                        List.of(
                                result("add", "int", Verdict.PROVED, null),
                                result("add", "long", Verdict.PROVED, null),
                                result("add", "java.util.List", Verdict.TESTED, "unmodelled"))))
                .contains("Cart.add(int), Cart.add(long): assuming", "Cart.add(List): unmodelled");
    }
}
