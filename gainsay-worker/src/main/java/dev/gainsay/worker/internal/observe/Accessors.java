package dev.gainsay.worker.internal.observe;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.load.Linker;
import dev.gainsay.worker.internal.observe.AccessPath.Template;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.scenario.NameGuesses;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to look into an object of one class: its own getters and public fields, and the JDK's interfaces. */
final class Accessors {
    private static final int MAX_DRAINED = 40;

    /** Gets a value from an object. */
    @FunctionalInterface
    interface Look {
        @Nullable
        Object at(Object value) throws Throwable;
    }

    /**
     * One way to look.
     *
     * @param step as in a {@link AccessPath}
     * @param own whether a caller can call the code behind it directly, so that a change in it is examined there
     */
    record Accessor(
            Object step,
            Class<?> view,
            int key,
            Look look,
            boolean own,
            @Nullable Note note) {}

    private static final List<Accessor> JDK = List.of(
            jdk(Map.Entry.class, "getKey"),
            jdk(Map.Entry.class, "getValue"),
            jdk(java.util.Date.class, "getTime"),
            jdk(Calendar.class, "getTimeInMillis"),
            jdk(TimeZone.class, "getID"),
            jdk(StringWriter.class, "toString"),
            jdk(ByteArrayOutputStream.class, "toByteArray"),
            jdk(AtomicReference.class, "get"),
            jdk(Buffer.class, "position"),
            jdk(Buffer.class, "limit"),
            jdk(ByteBuffer.class, "array"),
            template(
                    CompletableFuture.class,
                    "%s.getNow(null)",
                    Object.class,
                    value -> ((CompletableFuture<?>) value).getNow(null)),
            template(
                    BaseStream.class,
                    drain("%s.spliterator()"),
                    List.class,
                    value -> drain(((BaseStream<?, ?>) value).iterator())),
            template(
                    Iterator.class,
                    drain("java.util.Spliterators.spliteratorUnknownSize(%s, 0)"),
                    List.class,
                    value -> drain((Iterator<?>) value)),
            template(
                    Iterable.class,
                    drain("%s.spliterator()"),
                    List.class,
                    value -> drain(((Iterable<?>) value).iterator())),
            template(
                    Enumeration.class,
                    "java.util.Collections.list(%s)",
                    List.class,
                    value -> drain(((Enumeration<?>) value).asIterator())),
            template(
                    InputStream.class,
                    "%s.readNBytes(256)",
                    byte[].class,
                    value -> ((InputStream) value).readNBytes(256)),
            template(
                    Reader.class,
                    "new java.io.BufferedReader(%s).lines().limit(9).toList()",
                    List.class,
                    value -> new BufferedReader((Reader) value).lines().limit(9).toList()));
    private static final Method TO_STRING = Members.method(Object.class, "toString");
    private static final Accessor CLASS_NAME = template(
            Object.class,
            "%s.getClass().getName()",
            String.class,
            value -> value.getClass().getName());

    private final SharedApi api;
    private final Linker linker;
    private final Map<Class<?>, List<Accessor>> known = new HashMap<>();

    Accessors(SharedApi api, Linker linker) {
        this.api = api;
        this.linker = linker;
    }

    private static Accessor jdk(Class<?> type, String name) {
        Method method = Members.method(type, name);
        return new Accessor(method, type, name.hashCode(), method::invoke, false, null);
    }

    private static Accessor template(Class<?> type, String format, Class<?> result, Look look) {
        return new Accessor(new Template(format, result), type, type.getName().hashCode(), look, false, null);
    }

    private static String drain(String spliterator) {
        return "java.util.stream.StreamSupport.stream(" + spliterator + ", false).limit(" + MAX_DRAINED + ").toList()";
    }

    private static List<?> drain(Iterator<?> iterator) {
        List<Object> drained = new ArrayList<>();
        while (drained.size() < MAX_DRAINED && iterator.hasNext()) {
            drained.add(iterator.next());
        }
        return drained;
    }

    /** Whether a caller can name a side's class. */
    boolean isNamed(Class<?> type) {
        return !SharedApi.isJdk(type) && api.find(type.getName()) != null;
    }

    List<Accessor> of(Class<?> type) {
        List<Accessor> accessors = known.get(type);
        if (accessors == null) {
            try {
                accessors = Proxy.isProxyClass(type) ? List.of() : find(type);
            } catch (LinkageError optionalDependency) {
                accessors = List.of();
            }
            known.put(type, accessors);
        }
        return accessors;
    }

    private List<Accessor> find(Class<?> type) {
        boolean named = isNamed(type);
        boolean container = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        Map<String, Accessor> own = new LinkedHashMap<>();
        for (Class<?> ancestor : SharedApi.ancestors(type)) {
            Class<?> view = SharedApi.isJdk(ancestor) ? null : api.find(ancestor.getName());
            if (view != null) {
                Stream.concat(
                                api.methods(view).stream(),
                                api.declared(view).stream().filter(Field.class::isInstance))
                        .filter(member -> isGetter(member, view))
                        .forEach(member -> own.putIfAbsent(member.getName(), accessor(member, view)));
            }
        }
        List<Accessor> accessors = new ArrayList<>();
        if (!container && hasOwnToString(type)) {
            accessors.add(new Accessor(
                    TO_STRING,
                    Object.class,
                    1,
                    Object::toString,
                    true,
                    Throwable.class.isAssignableFrom(type) ? Note.MESSAGE : null));
        }
        own.values().stream()
                .sorted(Comparator.comparing(accessor -> !isShallow(accessor)))
                .forEach(accessors::add);
        if ((named && !container) || Throwable.class.isAssignableFrom(type)) {
            accessors.add(CLASS_NAME);
        }
        JDK.stream()
                .filter(accessor ->
                        accessor.view().isAssignableFrom(type) && !(container && accessor.view() == Iterable.class))
                .forEach(accessor -> accessors.add(
                        new Accessor(accessor.step(), accessor.view(), accessor.key(), accessor.look(), named, null)));
        return accessors;
    }

    static boolean hasOwnToString(Class<?> type) {
        return !SharedApi.isJdk(Members.method(type, "toString").getDeclaringClass());
    }

    private static boolean isShallow(Accessor accessor) {
        return !(accessor.step() instanceof Method method) || SharedApi.isJdk(method.getReturnType());
    }

    /** A method that gives another of its own kind, such as {@code negate}, shows nothing new and may change this one. */
    private static boolean isGetter(Member member, Class<?> view) {
        if (member instanceof Method method) {
            boolean getter = method.getName().startsWith("get");
            return method.getParameterCount() == 0
                    && !Members.isOfObject(method)
                    && !NameGuesses.mayChangeReceiver(method)
                    && !method.getName().equals("clone")
                    && (getter
                            || view.isRecord()
                            || method.getReturnType() == Object.class
                            || !method.getReturnType().isAssignableFrom(view));
        }
        return !Members.isStatic(member);
    }

    private Accessor accessor(Member member, Class<?> view) {
        Class<?> owner = api.canName(member.getDeclaringClass()) ? member.getDeclaringClass() : view;
        Look look = member instanceof Method
                ? value -> ((Method) linker.member(member)).invoke(value)
                : value -> ((Field) linker.member(member)).get(value);
        boolean message =
                Throwable.class.isAssignableFrom(view) && member.getName().endsWith("Message");
        return new Accessor(
                member,
                owner,
                owner.getName().hashCode() * 31 + member.getName().hashCode(),
                look,
                true,
                message ? Note.MESSAGE : null);
    }
}
