package dev.gainsay.report.internal;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.Effort;
import dev.gainsay.diff.internal.result.Given;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import java.util.ArrayList;
import java.util.List;

/** Reports whose every text comes from the code under examination. */
final class Reports {
    static final Presentation PLAIN = new Presentation(false, null, file -> "src main/" + file);

    /** Pieces of what would be markup somewhere, each ending in a word that shows where it went. */
    static final Gen<String> HOSTILE = Gens.lists(
                    Gens.oneOf(
                            Gens.just("`"),
                            Gens.just("```"),
                            Gens.just("\n"),
                            Gens.just("\r"),
                            Gens.just(" | "),
                            Gens.just(" @name "),
                            Gens.just("</details><img src=x onerror=y>"),
                            Gens.just("\033[31m"),
                            Gens.just("[a](b)"),
                            Gens.just("{0}"),
                            Gens.just("\\"),
                            Gens.just(" "),
                            Gens.just("\u202E"),
                            Gens.just("é")),
                    0,
                    6)
            .map(pieces -> String.join("", pieces) + "intruder");

    private Reports() {}

    static Report diff(String text, int findings) {
        return diff(text, findings, text, Given.NONE);
    }

    /** One finding, whose example returns an expression. */
    static Report example(String expression, Given given) {
        return diff("text", 1, expression, given);
    }

    private static Report diff(String text, int findings, String expression, Given given) {
        List<MethodResult> methods = new ArrayList<>();
        for (int i = 0; i < findings; i++) {
            ReplayedExample example = new ReplayedExample(
                    "return " + expression + ";",
                    "return " + expression + ";",
                    text,
                    null,
                    Ending.of(Ending.Kind.THROWS, text.strip()),
                    new Ending(Ending.Kind.RETURNS, "\"" + text, text),
                    false,
                    new Place("shop/" + text + ".java", List.of(3, 4, 9), i, text),
                    "",
                    given);
            methods.add(new MethodResult(
                    new MethodName("shop.Cart", "total" + i, List.of("int[]")),
                    Verdict.DIFFERS,
                    new Effort(7, 2, 1),
                    List.of(example),
                    null,
                    List.of(),
                    "signature",
                    false));
        }
        methods.add(MethodResult.unexamined(
                new MethodName("shop.Cart$Line", text, List.of()), Verdict.SKIPPED, text, "signature", false));
        return new Report(
                text,
                text,
                5,
                methods,
                List.of(new Place(text, List.of(), findings, text)),
                new Completeness(1, List.of(new Completeness.Gap(new Place(text, List.of(), text), text, text, true))),
                false,
                null);
    }
}
