package dev.gainsay.internal.constants;

import dev.gainsay.internal.constants.ClassBytes.Body;
import dev.gainsay.internal.constants.ClassBytes.Member;
import dev.gainsay.internal.trial.Frames;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sees in the user's class files where a result is thrown away that the compiler lets pass. In doubt it sees nothing. */
public final class DroppedResults {
    private static final int ASTORE = 58;
    private static final int ASTORE_0 = 75;
    private static final int ASTORE_3 = 78;
    private static final int POP = 87;
    private static final int RETURN = 177;
    private static final int PUTSTATIC = 179;
    private static final int PUTFIELD = 181;
    private static final int INVOKEVIRTUAL = 182;
    private static final int INVOKEINTERFACE = 185;

    /** Commands whose boolean only says whether they had anything to do. */
    private static final Pattern COMMAND = Pattern.compile(
            "(add|remove|retain|offer|put|push|insert|delete|compareAndSet|getAndSet|await|mkdirs?|execute)([A-Z].*)?");

    private static final ClassValue<Optional<ClassBytes>> FILES = new ClassValue<>() {
        @Override
        protected Optional<ClassBytes> computeValue(Class<?> type) {
            try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
                return in == null ? Optional.empty() : Optional.of(new ClassBytes(in.readAllBytes()));
            } catch (IOException | RuntimeException unreadable) {
                return Optional.empty();
            }
        }
    };

    /** What a caller does with a result. */
    public enum Fate {
        DROPPED,
        /** It goes into a variable, from where anything may be done with it. */
        KEPT,
        OTHER
    }

    private DroppedResults() {}

    /**
     * The method whose boolean is all that a serialisable lambda computes: {@code isValid}, for {@code x -> isValid(x)} or
     * {@code Rules::isValid}. A block that ends on a line of its own is a statement, written to be one.
     */
    public static Optional<String> predicateOf(Object lambda) {
        SerializedLambda form = Frames.isOurs(lambda.getClass().getName()) ? null : serialForm(lambda);
        if (form == null) {
            return Optional.empty();
        }
        Member target = new Member(form.getImplClass(), form.getImplMethodName(), form.getImplMethodSignature());
        return (target.name().startsWith("lambda$") ? lastDropped(target, lambda.getClass()) : Optional.of(target))
                .filter(called -> called.descriptor().endsWith(")Z")
                        || called.descriptor().endsWith(")Ljava/lang/Boolean;"))
                .map(Member::name)
                .filter(name -> !COMMAND.matcher(name).matches());
    }

    private static @Nullable SerializedLambda serialForm(Object lambda) {
        try {
            Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
            return lambda.getClass().isHidden()
                            && replace.trySetAccessible()
                            && replace.invoke(lambda) instanceof SerializedLambda form
                    ? form
                    : null;
        } catch (ReflectiveOperationException noLambda) {
            return null;
        }
    }

    private static Optional<Member> lastDropped(Member method, Class<?> lambda) {
        try {
            Optional<ClassBytes> host =
                    FILES.get(Class.forName(method.owner().replace('/', '.'), false, lambda.getClassLoader()));
            return host.flatMap(file -> file.methods().stream()
                    .filter(body -> body.member().equals(method))
                    .findFirst()
                    .flatMap(body -> lastDropped(file, body)));
        } catch (ClassNotFoundException hidden) {
            return Optional.empty();
        }
    }

    private static Optional<Member> lastDropped(ClassBytes file, Body body) {
        int pop = body.end() - 2;
        if (pop > body.start()
                && file.u1(pop) == POP
                && file.u1(pop + 1) == RETURN
                && file.lineAt(body, pop) == file.lineAt(body, pop + 1)) {
            for (int at = Math.max(body.start(), pop - 5); at < pop; at++) {
                if (isCall(file, at) && after(file, at) == pop) {
                    return Optional.of(file.member(file.u2(at + 1)));
                }
            }
        }
        return Optional.empty();
    }

    /** What becomes of the result of the call that a frame is making. It goes by the line, which agents leave as it is. */
    public static Fate fateOf(StackWalker.StackFrame caller, String callee, Class<?> result) {
        ClassBytes file = FILES.get(caller.getDeclaringClass()).orElse(null);
        Set<Fate> fates = EnumSet.noneOf(Fate.class);
        if (file == null) {
            return Fate.KEPT;
        }
        for (Body body : file.methods()) {
            boolean isCaller = body.member().name().equals(caller.getMethodName());
            for (int at = body.start(); isCaller && at < body.end() - 3; at++) {
                Member called = isCall(file, at) && file.lineAt(body, at) == caller.getLineNumber()
                        ? file.member(file.u2(at + 1))
                        : null;
                if (called != null
                        && called.name().equals(callee)
                        && called.descriptor().endsWith(")" + result.descriptorString())) {
                    fates.add(fate(file.u1(after(file, at))));
                }
            }
        }
        return fates.size() == 1 ? fates.iterator().next() : Fate.KEPT;
    }

    private static Fate fate(int opcode) {
        if (opcode == POP) {
            return Fate.DROPPED;
        }
        boolean stores = opcode == ASTORE
                || (opcode >= ASTORE_0 && opcode <= ASTORE_3)
                || opcode == PUTSTATIC
                || opcode == PUTFIELD;
        return stores ? Fate.KEPT : Fate.OTHER;
    }

    /** An operand could look like an opcode, but hardly with a method of the right name after it. */
    private static boolean isCall(ClassBytes file, int at) {
        return file.u1(at) >= INVOKEVIRTUAL && file.u1(at) <= INVOKEINTERFACE && file.isMethod(file.u2(at + 1));
    }

    private static int after(ClassBytes file, int call) {
        return call + (file.u1(call) == INVOKEINTERFACE ? 5 : 3);
    }
}
