package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.scenario.EarlierValues.Held;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** The plan for a value that has had some calls made on it: several near the top of a scenario, and few further in. */
final class PreparedValuePlan implements ExpressionPlan {
    private static final int MOST_LATE_CALLS = 4;
    private static final int REACH = 8;

    /** Earlier calls on a service matter only where a collaborator of it is no stub. */
    private static final int SELDOM = 6;

    private final Plan<?> plan;
    private final Shape shape;
    private final CallMenu menu;
    private final InputPlans inputs;
    private final ScenarioDraft draft;
    private final int label;
    private final boolean service;

    private PreparedValuePlan(Plan<?> plan, Shape shape, CallMenu menu, InputPlans inputs) {
        this.plan = plan;
        this.shape = shape;
        this.menu = menu;
        this.inputs = inputs;
        this.draft = inputs.draft;
        this.service = inputs.state.isService(shape.raw());
        this.label = Span.label("prepared " + shape);
    }

    static Plan<?> around(Plan<?> plan, Shape shape, CallMenu menu, InputPlans inputs) {
        return new PreparedValuePlan(plan, shape, menu, inputs);
    }

    @Override
    public Expr expression(Tape tape) {
        boolean top = tape.depth() <= 1;
        int known = draft.earlier.objects().size();
        tape.open(label);
        Expr made = plan.expression(tape);
        Local local = made instanceof Local own ? own : new Local(shape.raw(), made, null);
        Chance chance = tape.chance();
        if (chance != null && service && !chance.oneIn(SELDOM)) {
            chance = null;
        }
        if (top) {
            draft.earlier.add(local, shape);
            prepareFully(local, chance == null || chance.oneIn(3) ? 0 : 1 + chance.early(7), tape);
            callParts(local, known, tape);
        } else {
            local.steps().addAll(menu.draw(local, chance != null && chance.oneIn(6) ? 1 : 0, draft, tape));
        }
        tape.close();
        return top || !local.steps().isEmpty() ? local : made;
    }

    /** What a call gives may be needed by a later one: {@code id = accounts.open(); accounts.close(id)}. */
    private void prepareFully(Local local, int planned, Tape tape) {
        List<Call> calls = new ArrayList<>();
        IdentityHashMap<Expr, Expr> kept = new IdentityHashMap<>();
        tape.open(Span.LIST);
        for (int i = 0; tape.more(i, planned, 0, CallMenu.MAX_CALLS); i++) {
            Call call = menu.one(local, draft, tape);
            calls.add(call);
            if (isHandle((Method) call.target())) {
                Local handle = new Local(call.type(), call, null);
                kept.put(call, handle);
                draft.earlier.add(handle, Shape.of(call.type()));
            }
            tape.close();
        }
        tape.close();
        Repetition.among(calls, draft, tape).forEach(step -> local.steps().add(kept.getOrDefault(step, step)));
    }

    /** Whether a method gives something that cannot be drawn, but only got. */
    private boolean isHandle(Method method) {
        Class<?> type = method.getReturnType();
        boolean own = !SharedApi.isJdk(type)
                && !type.isEnum()
                && !type.isArray()
                && type.getTypeParameters().length == 0
                && !type.isAssignableFrom(shape.raw())
                && type.equals(method.getGenericReturnType())
                && inputs.api.canName(type);
        return (own || type == String.class || type == UUID.class) && inputs.state.isCommand(method);
    }

    /** Calls on the objects that went into it: {@code order.add(line); line.setId(1)}, as an ORM gives an id on saving. */
    private void callParts(Local local, int known, Tape tape) {
        List<Held> all = draft.earlier.objects();
        List<Held> parts = all.subList(known, all.size()).stream()
                .filter(held -> held.local() != local && inputs.preparations(held.shape()) != null)
                .toList();
        Chance chance = tape.chance();
        int planned = chance != null && !parts.isEmpty() && chance.oneIn(service ? SELDOM : 2)
                ? 1 + chance.early(MOST_LATE_CALLS)
                : 0;
        tape.open(Span.LIST);
        for (int i = 0; tape.more(i, planned, 0, parts.isEmpty() ? 0 : MOST_LATE_CALLS); i++) {
            Held part = parts.get(tape.pick(REACH) % parts.size());
            CallMenu calls = Objects.requireNonNull(inputs.preparations(part.shape()));
            local.steps().add(calls.one(part.local(), draft, tape));
            tape.close();
        }
        tape.close();
    }
}
