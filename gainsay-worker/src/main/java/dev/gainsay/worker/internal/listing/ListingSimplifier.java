package dev.gainsay.worker.internal.listing;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Either;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.expr.Members;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Removes from some expressions what a reader does not need: locals used once, answers never given, a log never read. */
final class ListingSimplifier {
    private final Map<Local, Integer> mentions = new HashMap<>();
    private final Map<Local, Local> tidied = new HashMap<>();
    private final Predicate<Answer> used;
    private final boolean logged;
    private boolean usesNull;

    ListingSimplifier(List<? extends Expr> all, Predicate<Answer> used, boolean logged) {
        this.used = used;
        this.logged = logged;
        all.forEach(expr -> count(expr, 1));
    }

    private int mentions(Local local) {
        return mentions.getOrDefault(local, 0);
    }

    boolean usesNull() {
        return usesNull;
    }

    /** A mention in a stub's answer or a loop counts double, since it may be evaluated many times. */
    private void count(Expr expr, int weight) {
        if (expr instanceof Local local) {
            if (mentions.merge(local, weight, Integer::sum) == weight) {
                count(local.initial(), 1);
                local.steps().forEach(step -> count(step, 1));
            }
        } else {
            usesNull |= expr instanceof Literal literal && literal.value() == null;
            map(expr, part -> {
                count(part, expr instanceof Stub || expr instanceof Expr.Repeat ? 2 : weight);
                return part;
            });
        }
    }

    Expr tidy(Expr expr) {
        if (!(expr instanceof Local local)) {
            return map(expr, this::tidy);
        } else if (mentions(local) <= 1 && local.steps().isEmpty()) {
            return tidy(local.initial());
        }
        Local known = tidied.get(local);
        if (known == null) {
            known = new Local(local.type(), tidy(local.initial()), local.name());
            tidied.put(local, known);
            for (Expr step : local.steps()) {
                known.steps().add(tidy(step));
            }
        }
        return known;
    }

    private Expr map(Expr expr, UnaryOperator<Expr> change) {
        if (expr instanceof Call call) {
            Expr receiver = call.receiver();
            return new Call(
                    call.target(),
                    receiver == null ? null : change.apply(receiver),
                    call.arguments().stream().map(change).toList());
        } else if (expr instanceof ArrayOf array) {
            return new ArrayOf(
                    array.type(), array.elements().stream().map(change).toList());
        } else if (expr instanceof Either either) {
            return new Either(
                    change.apply(either.condition()), change.apply(either.then()), change.apply(either.otherwise()));
        } else if (expr instanceof Cast cast) {
            return new Cast(cast.type(), change.apply(cast.value()));
        } else if (expr instanceof Expr.Assign assign) {
            Expr owner = change.apply(Objects.requireNonNull(assign.field().owner()));
            return new Expr.Assign(new Expr.Read(assign.field().field(), owner), change.apply(assign.value()));
        } else if (expr instanceof Expr.Inject inject) {
            Expr value = inject.value();
            return new Expr.Inject(
                    inject.owner(),
                    inject.member(),
                    change.apply(inject.bean()),
                    value == null ? null : change.apply(value));
        } else if (expr instanceof Expr.Element element) {
            return new Expr.Element(change.apply(element.array()), element.index());
        } else if (expr instanceof Expr.Abridged abridged) {
            return new Expr.Abridged(
                    change.apply(abridged.whole()),
                    abridged.head(),
                    abridged.shown().stream().map(change).toList());
        } else if (expr instanceof Expr.Repeat repeat) {
            return new Expr.Repeat(repeat.times(), change.apply(repeat.call()));
        } else if (expr instanceof Stub stub) {
            Expr.Parent parent = stub.parent();
            boolean function =
                    parent == null && Members.abstractMethods(stub.type()).size() == 1;
            List<Answer> answers = stub.answers().stream()
                    .filter(answer -> function || used.test(answer))
                    .map(answer -> map(answer, change))
                    .toList();
            Expr log = stub.log();
            return new Stub(
                    stub.type(),
                    answers,
                    logged && log != null && answers.stream().anyMatch(Answer::command) ? change.apply(log) : null,
                    parent == null
                            ? null
                            : new Expr.Parent((Call) change.apply(parent.constructor()), parent.methods()));
        }
        return expr;
    }

    private static Answer map(Answer answer, UnaryOperator<Expr> change) {
        Expr value = answer.value();
        Expr.Outage outage = answer.outage();
        return new Answer(
                answer.method(),
                value == null ? null : change.apply(value),
                answer.notedAs(),
                outage == null ? null : new Expr.Outage(change.apply(outage.condition()), outage.exception()));
    }
}
