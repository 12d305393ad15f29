package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value from a constructor, method or static field. Its inputs are derived on first use, so types may recurse. */
public final class MadeValue implements Plan<@Nullable Object> {
    private final Member member;
    private final Supplier<List<Plan<?>>> derive;
    private volatile @Nullable List<Plan<?>> inputs;

    public MadeValue(Member member, Supplier<List<Plan<?>>> inputs) {
        this.member = member;
        this.derive = inputs;
    }

    public static MadeValue of(Member member, Plan<?>... inputs) {
        return new MadeValue(member, () -> List.of(inputs));
    }

    /** The discard for a member that threw. */
    public static Discard refused(Member member, InvocationTargetException refusal) {
        return new Discard(
                member.getDeclaringClass().getSimpleName() + " refusing its arguments with "
                        + refusal.getTargetException().getClass().getSimpleName(),
                true);
    }

    static boolean hasReceiver(Member member) {
        return member instanceof Method && !Members.isStatic(member);
    }

    @Override
    @SuppressWarnings("NullAway") // It does not see that this Plan is of a nullable type.
    public @Nullable Object value(Tape tape) {
        List<Plan<?>> plans = inputs();
        int first = hasReceiver(member) ? 1 : 0;
        Object receiver = first == 1 ? plans.get(0).value(tape) : null;
        @Nullable Object[] arguments = new Object[plans.size() - first];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = plans.get(first + i).value(tape);
        }
        try {
            if (member instanceof Constructor<?> constructor) {
                return constructor.newInstance(arguments);
            }
            return member instanceof Method method ? method.invoke(receiver, arguments) : ((Field) member).get(null);
        } catch (InvocationTargetException refusal) {
            throw refused(member, refusal);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot call " + member, e);
        }
    }

    @Override
    public Expr expression(Tape tape) {
        if (member instanceof Field field) {
            return new Expr.Read(field, null);
        }
        List<Plan<?>> plans = inputs();
        int first = hasReceiver(member) ? 1 : 0;
        Expr receiver = first == 1 ? plans.get(0).expression(tape) : null;
        List<Expr> arguments = new ArrayList<>(plans.size());
        for (int i = first; i < plans.size(); i++) {
            arguments.add(Provenance.part(plans.get(i), tape));
        }
        return new Expr.Call((Executable) member, receiver, arguments);
    }

    private List<Plan<?>> inputs() {
        List<Plan<?>> known = inputs;
        if (known == null) {
            ((AccessibleObject) member).trySetAccessible();
            known = derive.get();
            inputs = known;
        }
        return known;
    }
}
