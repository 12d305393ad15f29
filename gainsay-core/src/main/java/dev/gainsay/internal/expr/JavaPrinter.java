package dev.gainsay.internal.expr;

import dev.gainsay.internal.expr.Expr.Argument;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Either;
import dev.gainsay.internal.expr.Expr.Element;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Opaque;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.expr.Expr.Throw;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Prints expressions as Java. The locals that they mention become statements, which must come before them. */
public final class JavaPrinter {
    /** How much is spelled out. */
    public enum Style {
        /** Simple class names, for a reader who has the imports. */
        SHORT,
        /** Qualified class names. */
        QUALIFIED,
        /** Qualified names, raw types and every argument cast, which leaves the compiler nothing to infer. */
        ERASED
    }

    private static final Set<String> RESERVED = Set.of(
            "java",
            "javax",
            "org",
            "com",
            "net",
            "dev",
            "io",
            "int",
            "long",
            "short",
            "byte",
            "char",
            "float",
            "double",
            "boolean",
            "class",
            "enum",
            "interface",
            "package",
            "import",
            "case",
            "default",
            "switch",
            "final",
            "new",
            "null",
            "return",
            "if",
            "else",
            "for",
            "while",
            "do",
            "try",
            "catch",
            "throw",
            "assert",
            "break",
            "continue",
            "void",
            "true",
            "false",
            "this",
            "super",
            "static",
            "const",
            "goto",
            "native",
            "public",
            "private");

    private final Style style;
    private final List<String> statements = new ArrayList<>();
    private final IdentityHashMap<Local, String> locals = new IdentityHashMap<>();
    private final Map<String, Class<?>> simpleNames = new HashMap<>();
    private final Set<String> taken = new HashSet<>(RESERVED);
    private final StubPrinter stubs = new StubPrinter(this);
    private boolean exact = true;
    private final BiFunction<Expr, String, String> remarks;
    private boolean throwsChecked;

    public JavaPrinter(Style style) {
        this(style, (expr, text) -> text);
    }

    /** {@code remarks} is given each expression with its text, and returns what to print for it. */
    public JavaPrinter(Style style, BiFunction<Expr, String, String> remarks) {
        this.style = style;
        this.remarks = remarks;
    }

    /** An expression with simple names, after the statements that it needs. */
    public static String brief(Expr expr) {
        JavaPrinter printer = new JavaPrinter(Style.SHORT);
        printer.add(printer.print(expr));
        return String.join(" ", printer.statements());
    }

    /** Whether an expression is Java throughout. */
    public static boolean isExact(Expr expr) {
        JavaPrinter printer = new JavaPrinter(Style.SHORT);
        printer.print(expr);
        return printer.isExact();
    }

    /** Whether the code is for a reader, and not for a compiler. */
    public boolean isShort() {
        return style == Style.SHORT;
    }

    boolean isErased() {
        return style == Style.ERASED;
    }

    /** The statements so far. */
    public List<String> statements() {
        return List.copyOf(statements);
    }

    /** Adds a statement after those so far. */
    public void add(String statement) {
        statements.add(statement);
    }

    public String print(Expr expr) {
        return remarks.apply(expr, code(expr));
    }

    private String code(Expr expr) {
        if (expr instanceof Literal literal) {
            Object value = literal.value();
            return value == null ? "null" : value instanceof Class<?> type ? name(type) + ".class" : Literals.of(value);
        } else if (expr instanceof Call call) {
            return call(call);
        } else if (expr instanceof Local local) {
            return declare(local);
        } else if (expr instanceof Read read) {
            Expr owner = read.owner();
            return (owner == null ? name(read.field().getDeclaringClass()) : operand(owner)) + "."
                    + read.field().getName();
        } else if (expr instanceof ArrayOf array) {
            return array(array);
        } else if (expr instanceof Element element) {
            return operand(element.array()) + "[" + element.index() + "]";
        } else if (expr instanceof Cast cast) {
            return cast(cast.type(), cast.value());
        } else if (expr instanceof Either either) {
            return print(either.condition()) + " ? " + print(either.then()) + " : " + print(either.otherwise());
        } else if (expr instanceof Argument argument) {
            return stubs.argument(argument);
        } else if (expr instanceof Expr.Self) {
            return stubs.self();
        } else if (expr instanceof Stub stub) {
            return stubs.print(stub);
        } else if (expr instanceof Expr.Repeat repeat) {
            return stubs.print(repeat);
        } else if (expr instanceof Expr.Abridged abridged) {
            return isShort()
                    ? abridged.head()
                            + abridged.shown().stream().map(this::print).collect(Collectors.joining(", ", "(", ")"))
                    : operand(abridged.whole());
        } else if (expr instanceof Expr.Assign assign) {
            return print(assign.field()) + " = "
                    + argument(assign.value(), assign.field().type(), false);
        } else if (expr instanceof Expr.Inject inject) {
            return inject(inject);
        } else if (expr instanceof Throw thrown) {
            return "throw " + print(thrown.exception());
        }
        exact = false;
        return ((Opaque) expr).text();
    }

    /** Whether all that was printed so far is Java, with no value among it that only its own text describes. */
    public boolean isExact() {
        return exact;
    }

    /** Whether something that was printed so far declares a checked exception. */
    public boolean throwsChecked() {
        return throwsChecked;
    }

    /** A class as the source names it. */
    public String name(Class<?> type) {
        if (type.isArray()) {
            return name(type.getComponentType()) + "[]";
        }
        String canonical = Objects.requireNonNullElse(type.getCanonicalName(), type.getName());
        String home = type.getPackageName();
        if (style == Style.SHORT) {
            return shortName(type);
        }
        taken.add(canonical.replaceFirst("\\..*", ""));
        return home.equals("java.lang") && !type.isPrimitive() ? canonical.substring(home.length() + 1) : canonical;
    }

    /** A nested class keeps its outer one where its own name says nothing, as {@code Builder}, or is in use. */
    private String shortName(Class<?> type) {
        String simple = type.getSimpleName();
        boolean unclear =
                NameGuesses.namesOnlyARole(simple) || simpleNames.computeIfAbsent(simple, any -> type) != type;
        return unclear && type.isMemberClass() ? shortName(type.getDeclaringClass()) + "." + simple : simple;
    }

    /** A name that no variable or package in this code has. */
    public String freshName(String wanted) {
        String name = wanted;
        for (int n = 2; !taken.add(name); n++) {
            name = wanted + n;
        }
        return name;
    }

    private String declare(Local local) {
        String known = locals.get(local);
        if (known != null) {
            return known;
        }
        String type = name(local.type());
        String initial = print(local.initial());
        String name = freshName(Objects.requireNonNullElseGet(local.name(), () -> nameFor(local.type())));
        locals.put(local, name);
        add(type + " " + name + " = " + initial + ";");
        for (Expr step : local.steps()) {
            String printed = print(step);
            if (!(step instanceof Local)) {
                add(printed + ";");
            }
        }
        return name;
    }

    /** The last word of the type's name: {@code reader} for a {@code JsonReader}. */
    public static String nameFor(Class<?> type) {
        if (type.isArray()) {
            return "array";
        }
        String word =
                type.getSimpleName().replaceFirst(".*?([A-Z][a-z]+)\\d*$", "$1").toLowerCase(Locale.ROOT);
        return word.isEmpty() || RESERVED.contains(word) ? "value" : word;
    }

    private String inject(Expr.Inject inject) {
        Expr given = inject.value();
        String bean = print(inject.bean());
        String value = given == null
                ? null
                : argument(
                        given,
                        isShort() || inject.isOfProxy() ? given.type() : Object.class,
                        isNull(given) && !isShort());
        if (isShort()) {
            String name = inject.member().replaceFirst("\\(.*", "").replaceFirst(".*\\.", "");
            return inject.isStart()
                    ? "postConstruct(%s, %s)".formatted(bean, Literals.of(name))
                    : "inject(%s, %s, %s)".formatted(bean, Literals.of(name), value == null ? "stub()" : value);
        }
        String member = freshName("member");
        if (inject.isOfProxy() && !inject.isStart()) {
            String type = member + (inject.isSetter() ? ".getParameterTypes()[0]" : ".getType()");
            String handler = value != null
                    ? value
                    : "(%s, %s, %s) -> null".formatted(freshName("proxy"), freshName("method"), freshName("args"));
            value = "java.lang.reflect.Proxy.newProxyInstance(%s.getClassLoader(), new Class<?>[] {%s}, %s)"
                    .formatted(type, type, handler);
        }
        String passed = given != null && given.type().isArray() ? "(Object) " + value : value;
        return "for (var %1$s : %2$s.class.getDeclared%3$s()) if (%1$s.toString().equals(%4$s) && %1$s.trySetAccessible()) %1$s.%5$s(%6$s)"
                .formatted(
                        member,
                        name(inject.owner()),
                        inject.isSetter() ? "Methods" : "Fields",
                        Literals.of(inject.member()),
                        inject.isSetter() ? "invoke" : "set",
                        inject.isStart() ? bean : bean + ", " + passed);
    }

    private String array(ArrayOf array) {
        StringJoiner elements = new StringJoiner(", ", "new " + name(array.type()) + " {", "}");
        for (Expr element : array.elements()) {
            boolean narrow = array.type() == byte[].class || array.type() == short[].class;
            elements.add(
                    narrow && element instanceof Literal literal
                            ? String.valueOf(literal.value())
                            : argument(element, array.type().getComponentType(), false));
        }
        return elements.toString();
    }

    private String call(Call call) {
        Executable target = call.target();
        Class<?> owner = target.getDeclaringClass();
        Expr receiver = call.receiver();
        for (Class<?> thrown : target.getExceptionTypes()) {
            throwsChecked |= !RuntimeException.class.isAssignableFrom(thrown) && !Error.class.isAssignableFrom(thrown);
        }
        String head;
        boolean inner = Members.isInnerConstructor(target);
        String diamond = owner.getTypeParameters().length > 0 && style != Style.ERASED ? "<>" : "";
        if (inner) {
            head = operand(call.arguments().get(0)) + ".new " + owner.getSimpleName() + diamond;
        } else if (target instanceof Constructor) {
            head = "new " + name(owner) + diamond;
        } else if (receiver == null) {
            head = name(owner) + "." + target.getName();
        } else {
            boolean erase = style == Style.ERASED && receiver instanceof Call;
            // The override of a protected method can be called only from its own class's package.
            boolean hidden = Modifier.isProtected(target.getModifiers())
                    && !isShort()
                    && !owner.getPackageName().equals(receiver.type().getPackageName());
            owner = hidden ? owner : receiver.type();
            head = operand(erase || hidden ? new Cast(owner, receiver) : receiver) + "." + target.getName();
        }
        StringJoiner arguments = new StringJoiner(", ", head + "(", ")");
        Class<?>[] parameters = target.getParameterTypes();
        for (int i = inner ? 1 : 0; i < parameters.length; i++) {
            Expr argument = call.arguments().get(i);
            if (i == parameters.length - 1 && argument instanceof ArrayOf array && Overloads.canSpread(target, array)) {
                Class<?> component = array.type().getComponentType();
                for (Expr element : array.elements()) {
                    boolean alone = array.elements().size() == 1 && isNull(element);
                    arguments.add(alone ? cast(element.type(), element) : argument(element, component, false));
                }
            } else {
                boolean pin = style == Style.ERASED || Overloads.needsCast(owner, call, i);
                arguments.add(argument(argument, parameters[i], pin));
            }
        }
        return arguments.toString();
    }

    /** An argument, cast to exactly the parameter's type if {@code pin}. */
    private String argument(Expr argument, Class<?> parameter, boolean pin) {
        if (argument instanceof Stub && (pin || argument.type() != parameter)) {
            return cast(argument.type(), argument);
        }
        boolean same =
                parameter.isPrimitive() || (argument.type() == parameter && !isNull(argument) && !isGeneric(argument));
        boolean raw = style == Style.ERASED && parameter.getTypeParameters().length > 0;
        return pin && (raw || !same) ? cast(parameter, argument) : print(argument);
    }

    /** Whether the compiler would infer a narrower type than the erased one, and might choose another overload. */
    private static boolean isGeneric(Expr expr) {
        return expr instanceof Call call
                && call.target() instanceof Method method
                && method.getGenericReturnType() instanceof TypeVariable;
    }

    static boolean isNull(Expr expr) {
        return expr instanceof Literal literal && literal.value() == null;
    }

    String cast(Class<?> type, Expr value) {
        String text = print(value);
        String prefix = "(" + name(type) + ") ";
        if (text.startsWith(prefix) && !(value instanceof Either)) {
            return text;
        }
        return prefix + (text.startsWith("-") || value instanceof Either ? "(" + text + ")" : text);
    }

    /** An expression that a dot or an index may follow. */
    private String operand(Expr expr) {
        if ((expr instanceof Stub stub && stub.parent() == null)
                || isNull(expr)
                || (expr instanceof Literal && Members.unboxed(expr.type()).isPrimitive())) {
            return "(" + cast(Members.boxed(expr.type()), expr) + ")";
        }
        return expr instanceof Cast || expr instanceof Either || expr instanceof ArrayOf || expr instanceof Argument
                ? "(" + print(expr) + ")"
                : code(expr);
    }
}
