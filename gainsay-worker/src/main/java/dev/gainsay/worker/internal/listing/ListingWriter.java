package dev.gainsay.worker.internal.listing;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.expr.JavaPrinter.Style;
import dev.gainsay.worker.internal.observe.AccessPath;
import dev.gainsay.worker.internal.observe.AccessPath.Template;
import dev.gainsay.worker.internal.observe.Difference;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.world.WorldArguments;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one listing. */
public final class ListingWriter {
    private static final Template AS_TEXT = new Template("java.util.Objects.toString(%s, null)", String.class);
    private static final Template AS_NAME = new Template("((Enum<?>) %s).name()", String.class);
    private static final Template AS_LIST =
            new Template("new java.util.ArrayList<Object>((java.util.Collection<?>) %s)", List.class);
    private static final Template AS_MAP =
            new Template("new java.util.LinkedHashMap<Object, Object>((java.util.Map<?, ?>) %s)", Map.class);
    private static final Template IS_NULL = new Template("%s == null", boolean.class);
    private static final Template CLASS_NAME = new Template("%s.getClass().getName()", String.class);

    private final Scenario scenario;
    private AccessPath route;
    /** Whether the example ends in what the call printed. */
    private final boolean printed;

    private @Nullable Template ending;
    private boolean completes;
    private final boolean threw;
    /** Whether the last expression starts with the call, which then needs no statement. */
    private final boolean chained;
    /** What runs between the call and the last expression. */
    private final List<Call> later = new ArrayList<>();

    private final ListingSimplifier tidier;

    /**
     * Lays an example out.
     *
     * @param outcome how the call itself ended on the new side
     * @param form what makes the differing value one of the JDK's on both sides
     */
    public ListingWriter(
            Scenario scenario, Difference difference, Observation outcome, Form form, Predicate<Answer> used) {
        this.scenario = scenario;
        this.route = Objects.requireNonNull(difference.next().route);
        this.printed = difference.next().note == Note.OUTPUT;
        boolean ofOutcome = difference.next().key == outcome.key;
        this.threw = !ofOutcome && outcome.kind == Kind.THROWN;
        this.completes = !printed
                && !difference.isOfValues()
                && (form == Form.OPAQUE || (route.depth() == 0 && route.start().type() == void.class));
        this.ending = completes
                ? null
                : ending(form, difference.old().kind == Kind.NULL || difference.next().kind == Kind.NULL);
        if (!ofOutcome && !threw && !printed) {
            scenario.followUps().stream().filter(call -> call != route.start()).forEach(later::add);
            Stream.ofNullable(scenario.disturbance()).forEach(later::add);
        }
        List<Expr> all = new ArrayList<>(scenario.preparations());
        all.add(scenario.result());
        all.addAll(later);
        all.add(route.start());
        this.chained = later.isEmpty()
                && (route.start() == scenario.result() || (route.start() instanceof Call && scenario.followsResult()));
        if (chained) {
            all.remove(scenario.result());
        }
        this.tidier = new ListingSimplifier(all, used, route.start() == scenario.log());
    }

    /** Has an example that would only end normally go on to a part of its result. */
    public ListingWriter showing(Observation part) {
        route = Objects.requireNonNull(part.route);
        ending = ending(part.form, false);
        completes = false;
        return this;
    }

    private static @Nullable Template ending(Form form, boolean onceNull) {
        return switch (form) {
            case AS_IS -> null;
            case NAME -> AS_NAME;
            case TEXT -> AS_TEXT;
            case LIST -> onceNull ? IS_NULL : AS_LIST;
            case MAP -> onceNull ? IS_NULL : AS_MAP;
            case OPAQUE -> onceNull ? IS_NULL : CLASS_NAME;
        };
    }

    public Listing listing() {
        return new Listing(
                        print(Style.QUALIFIED), print(Style.ERASED), print(Style.SHORT), completes, tidier.usesNull())
                .in(scenario.surroundings().given());
    }

    private String print(Style style) {
        JavaPrinter printer = new JavaPrinter(style);
        scenario.preparations().forEach(preparation -> addStatement(tidier.tidy(preparation), printer));
        String last = printed ? printOutput(printer) : printSteps(printer, style);
        if (completes) {
            printer.add(last + (style == Style.SHORT ? "" : ";\nreturn null;"));
        } else {
            printer.add(style == Style.SHORT ? last : "return " + last + ";");
        }
        return WorldArguments.declaringStreams(String.join("\n", printer.statements()));
    }

    /** A local's declaration is its statement, and a constant needs none. */
    static void addStatement(Expr step, JavaPrinter printer) {
        String text = printer.print(step);
        if (!(step instanceof Local || step instanceof Expr.Read)) {
            printer.add(text + ";");
        }
    }

    private String printSteps(JavaPrinter printer, Style style) {
        if (!chained) {
            Expr call = tidier.tidy(scenario.result());
            String made = printer.print(call);
            if (!(call instanceof Local)) {
                printer.add(threw ? ignoring(made, "Throwable") : made + ";");
            }
        }
        for (Call call : later) {
            String made = printer.print(tidier.tidy(call));
            printer.add(call.equals(scenario.disturbance()) ? ignoring(made, "RuntimeException") : made + ";");
        }
        Expr start = tidier.tidy(route.start());
        if (route.start() == scenario.log() && route.isSizeOfStart()) {
            // Which commands came tells a reader more than how many.
            return "%1$s.stream().map(%2$s -> ((%3$s<?>) %2$s).get(0)).toList()"
                    .formatted(printer.print(start), printer.freshName("call"), printer.name(List.class));
        }
        Expr value = route.follow(start, printer);
        boolean readable = style == Style.SHORT && !IS_NULL.equals(ending) && !CLASS_NAME.equals(ending);
        return printer.print(ending == null || readable ? value : ending.around(value, printer));
    }

    private String printOutput(JavaPrinter printer) {
        String call = printer.print(tidier.tidy(scenario.result()));
        String stream = printer.name(PrintStream.class);
        printer.add("var printed = new " + printer.name(ByteArrayOutputStream.class) + "();");
        printer.add(stream + " stdout = System.out, stderr = System.err;");
        printer.add("System.setOut(new " + stream + "(printed, true));");
        printer.add("System.setErr(System.out);");
        printer.add(ignoring(call, "Throwable") + " finally { System.setOut(stdout); System.setErr(stderr); }");
        return "printed.toString()";
    }

    private static String ignoring(String expression, String exception) {
        return "try { " + expression + "; } catch (" + exception + " ignored) {}";
    }

    /** A scenario as far as its call, for a reader. */
    public static String call(Scenario scenario, Predicate<Answer> used) {
        List<Expr> all = new ArrayList<>(scenario.preparations());
        all.add(scenario.call());
        ListingSimplifier tidier = new ListingSimplifier(all, used, false);
        JavaPrinter printer = new JavaPrinter(Style.SHORT);
        all.forEach(expr -> addStatement(tidier.tidy(expr), printer));
        return String.join("\n", printer.statements());
    }
}
