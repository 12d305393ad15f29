package dev.gainsay.worker.internal.observe;

import dev.gainsay.internal.expr.Expr.Opaque;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.worker.internal.load.Linker;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.io.ByteArrayOutputStream;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the ways to look into an object of one class: its own getters and public fields, and those of the JDK's types. */
final class Accessors {
    static final Accessor KEY = Accessor.of(Map.Entry.class, "getKey");
    static final Accessor VALUE = Accessor.of(Map.Entry.class, "getValue");
    static final Accessor TO_STRING = Accessor.of(Object.class, "toString");
    static final Accessor CLASS_NAME = Accessor.template(
            Object.class,
            "%s.getClass().getName()",
            String.class,
            value -> value.getClass().getName());

    static final Accessor ENUM_CLASS = Accessor.template(
            Enum.class,
            "%s.getDeclaringClass().getName()",
            String.class,
            constant -> constant.getDeclaringClass().getName());

    private static final List<Accessor> JDK = List.of(
            KEY,
            VALUE,
            Accessor.of(Throwable.class, "getCause"),
            Accessor.of(Throwable.class, "getMessage").noting(Note.MESSAGE),
            Accessor.of(Throwable.class, "getSuppressed"),
            Accessor.of(java.util.Date.class, "getTime"),
            Accessor.of(Calendar.class, "getTimeInMillis"),
            Accessor.of(Calendar.class, "getTimeZone"),
            Accessor.of(TimeZone.class, "getID"),
            Accessor.of(Pattern.class, "pattern"),
            Accessor.of(Pattern.class, "flags"),
            Accessor.of(StringWriter.class, "toString"),
            Accessor.of(StringJoiner.class, "toString"),
            Accessor.of(DateTimeFormatter.class, "toString"),
            Accessor.of(ByteArrayOutputStream.class, "toByteArray"),
            Accessor.of(AtomicReference.class, "get"),
            Accessor.of(AtomicIntegerArray.class, "toString"),
            Accessor.of(AtomicLongArray.class, "toString"),
            Accessor.of(Buffer.class, "position"),
            Accessor.of(Buffer.class, "limit"),
            Accessor.of(ByteBuffer.class, "array"),
            Accessor.template(
                    ByteBuffer.class,
                    "java.nio.charset.StandardCharsets.ISO_8859_1.decode(%s.duplicate()).toString()",
                    String.class,
                    buffer -> StandardCharsets.ISO_8859_1
                            .decode(buffer.duplicate())
                            .toString()));

    /**
     * What is known of a class.
     *
     * @param named whether a caller can name it, and so call the code behind the JDK's interfaces directly
     */
    record Outline(List<Accessor> accessors, @Nullable SliceReader sequence, boolean named) {}

    private final SharedApi api;
    private final Linker linker;
    private final Map<Class<?>, Outline> known = new HashMap<>();

    Accessors(SharedApi api, Linker linker) {
        this.api = api;
        this.linker = linker;
    }

    Outline of(Class<?> type) {
        Outline outline = known.get(type);
        if (outline == null) {
            try {
                outline = type.isArray() || Proxy.isProxyClass(type) ? new Outline(List.of(), null, false) : find(type);
            } catch (LinkageError optionalDependency) {
                outline = new Outline(List.of(), null, false);
            }
            known.put(type, outline);
        }
        return outline;
    }

    private Outline find(Class<?> type) {
        boolean named = !SharedApi.isJdk(type) && api.find(type.getName()) != null;
        boolean container = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        boolean throwable = Throwable.class.isAssignableFrom(type);
        List<Accessor> ofJdk = JDK.stream()
                .filter(accessor -> accessor.view().isAssignableFrom(type))
                .toList();
        List<Accessor> accessors = new ArrayList<>();
        if (!container && (hasOwnToString(type) || (ofJdk.isEmpty() && isJdkValue(type)))) {
            accessors.add(TO_STRING.noting(throwable ? Note.MESSAGE : null));
        }
        accessors.addAll(getters(type, throwable));
        if ((named && !container) || throwable) {
            accessors.add(CLASS_NAME);
        }
        accessors.addAll(ofJdk);
        if (throwable && !SharedApi.isJdk(type)) {
            api.unsharedSuperclasses(type).forEach(superclass -> accessors.add(instanceOf(superclass)));
        }
        return new Outline(accessors, container ? null : SliceReader.of(type), named);
    }

    static boolean hasOwnToString(Class<?> type) {
        return !SharedApi.isJdk(Members.method(type, "toString").getDeclaringClass());
    }

    /** One of the JDK's classes whose text tells its content, such as {@code Point} or {@code InetSocketAddress}. */
    private static boolean isJdkValue(Class<?> type) {
        return SharedApi.isJdk(type)
                && Members.method(type, "toString").getDeclaringClass() != Object.class
                && Members.method(type, "equals", Object.class).getDeclaringClass() != Object.class;
    }

    /** Those that end in one of the JDK's types come first. The JDK's own count only in exceptions. */
    private List<Accessor> getters(Class<?> type, boolean throwable) {
        boolean value = api.isOfLibrary(type) && !throwable && isValue(type);
        Map<String, Member> members = new LinkedHashMap<>();
        Map<Member, Class<?>> views = new HashMap<>();
        for (Class<?> ancestor : SharedApi.ancestors(type)) {
            boolean open = !SharedApi.isJdk(ancestor) || (throwable && Throwable.class.isAssignableFrom(ancestor));
            Class<?> view = open ? api.find(ancestor.getName()) : null;
            if (view != null) {
                Stream.concat(
                                api.methods(view).stream(),
                                api.declared(view).stream().filter(Field.class::isInstance))
                        .filter(member -> isGetter(member, view) && !(throwable && isOfThrowable(member)))
                        .filter(member -> !value || !givesView(member))
                        .filter(member -> members.putIfAbsent(member.getName(), member) == null)
                        .forEach(member -> views.put(member, view));
            }
        }
        return members.values().stream()
                .sorted(Comparator.comparing(
                        member -> member instanceof Method method && !SharedApi.isJdk(method.getReturnType())))
                .map(member -> accessor(member, views.getOrDefault(member, type), throwable))
                .toList();
    }

    private static boolean isValue(Class<?> type) {
        return hasOwnToString(type)
                && !SharedApi.isJdk(Members.method(type, "equals", Object.class).getDeclaringClass());
    }

    /**
     * A library's value is told by its text and its plain parts. Its other getters give views of it without end, as a
     * date gives its day as a property, which gives the date again.
     */
    private boolean givesView(Member getter) {
        return getter instanceof Method method
                && api.isOfLibrary(method.getReturnType())
                && !method.getReturnType().isEnum()
                && method.getGenericReturnType() instanceof Class<?> result
                && !Iterable.class.isAssignableFrom(result)
                && !Map.class.isAssignableFrom(result)
                && !result.isArray();
    }

    private static boolean isGetter(Member member, Class<?> view) {
        return member instanceof Method method ? NameGuesses.isGetter(method, view) : !Members.isStatic(member);
    }

    private static boolean isOfThrowable(Member member) {
        return Stream.of(Throwable.class.getMethods())
                .anyMatch(method -> method.getName().equals(member.getName()));
    }

    private Accessor accessor(Member member, Class<?> view, boolean throwable) {
        Class<?> owner = api.canName(member.getDeclaringClass()) ? member.getDeclaringClass() : view;
        return Accessor.of(member, owner, () -> linker.member(member))
                .noting(throwable && NameGuesses.isMessage(member) ? Note.MESSAGE : null);
    }

    /** What a {@code catch} clause would say. The test is by name, since the class is only a description. */
    private static Accessor instanceOf(Class<?> superclass) {
        return Accessor.of(
                "instanceof " + superclass.getName(),
                Object.class,
                (value, printer) ->
                        new Opaque(printer.print(value) + " instanceof " + printer.name(superclass), boolean.class),
                value -> SharedApi.ancestors(value.getClass()).stream()
                        .anyMatch(ancestor -> ancestor.getName().equals(superclass.getName())));
    }
}
