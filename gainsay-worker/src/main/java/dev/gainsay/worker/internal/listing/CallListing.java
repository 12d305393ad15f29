package dev.gainsay.worker.internal.listing;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.expr.JavaPrinter.Style;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;

/** Writes a scenario that has not been run, as far as the result of its call. */
public final class CallListing {
    private CallListing() {}

    public static Listing of(Scenario scenario) {
        return new Listing(
                print(scenario, Style.QUALIFIED),
                print(scenario, Style.ERASED),
                print(scenario, Style.SHORT),
                false,
                scenario.usesNull());
    }

    private static String print(Scenario scenario, Style style) {
        List<Expr> all = new ArrayList<>(scenario.preparations());
        all.add(scenario.call());
        ListingSimplifier tidier = new ListingSimplifier(all, any -> true, false);
        JavaPrinter printer = new JavaPrinter(style);
        scenario.preparations().forEach(step -> ListingWriter.addStatement(tidier.tidy(step), printer));
        String call = printer.print(tidier.tidy(scenario.call()));
        printer.add(style == Style.SHORT ? call : "return " + call + ";");
        return String.join("\n", printer.statements());
    }
}
