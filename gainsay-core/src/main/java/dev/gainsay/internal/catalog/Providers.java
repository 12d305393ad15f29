package dev.gainsay.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.Deriver;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The generators that a user has registered for types: static methods marked {@code @Provides}. */
final class Providers {
    /** Names the classes whose generators serve a whole project, one on each line. */
    static final String RESOURCE = "META-INF/gainsay/generators";

    private final List<Method> methods = new ArrayList<>();

    /** The nearer generator wins: the class's own, its supertypes', those of the classes around it, the project's. */
    Providers(Class<?> home) {
        for (Class<?> type = home; type != null; type = type.getEnclosingClass()) {
            collect(type);
        }
        ClassLoader loader = Objects.requireNonNullElseGet(home.getClassLoader(), ClassLoader::getSystemClassLoader);
        try {
            for (URL list : Collections.list(loader.getResources(RESOURCE))) {
                for (String name : names(list)) {
                    collect(load(name, list, loader));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + RESOURCE, e);
        }
    }

    private Providers(List<Method> methods) {
        this.methods.addAll(methods);
    }

    /** These but the ones for a class, whose fields are to be derived. */
    Providers without(Class<?> type) {
        return new Providers(methods.stream()
                .filter(method ->
                        Shape.of(method.getGenericReturnType()).argument(0).raw() != type)
                .toList());
    }

    private static List<String> names(URL list) throws IOException {
        try (InputStream in = list.openStream()) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.replaceAll("#.*|\uFEFF", "").strip())
                    .filter(line -> !line.isEmpty())
                    .toList();
        }
    }

    private static Class<?> load(String name, URL list, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            throw new BadInput(
                    list + " names the class " + name + ", which does not exist: correct or remove that line.", e);
        }
    }

    private void collect(Class<?> type) {
        List<Method> own = new ArrayList<>();
        for (Method method : type.getDeclaredMethods()) {
            for (Annotation annotation : method.getAnnotations()) {
                if (annotation.annotationType().getName().equals("dev.gainsay.Provides")) {
                    own.add(checked(method));
                }
            }
        }
        own.sort(Comparator.comparing(Providers::isGeneric).thenComparing(Members.STABLE_ORDER));
        methods.addAll(own);
        if (type.getSuperclass() != null && type.getSuperclass() != Object.class) {
            collect(type.getSuperclass());
        }
        Stream.of(type.getInterfaces()).forEach(this::collect);
    }

    private static boolean isGeneric(Method method) {
        return method.getTypeParameters().length > 0 || method.getParameterCount() > 0;
    }

    private static Method checked(Method method) {
        if (!Members.isStatic(method)
                || !isGen(method.getGenericReturnType())
                || !Stream.of(method.getGenericParameterTypes())
                        .allMatch(type -> isGen(type) || Shape.of(type).raw() == Class.class)
                || List.of(method.getGenericParameterTypes()).contains(method.getGenericReturnType())) {
            throw new BadInput(method.getDeclaringClass().getSimpleName() + "." + method.getName()
                    + " is marked @Provides: make it static, returning a Gen<T>, with no parameters but a Gen or Class"
                    + " for each of its parts.");
        }
        return method;
    }

    private static boolean isGen(Type type) {
        return type instanceof ParameterizedType
                && Shape.of(type).raw().getName().equals("dev.gainsay.Gen");
    }

    /** A method that serves a shape, with what its parameters are there: {@code Gen<String>} for a {@code Box<String>}. */
    record Provider(Method method, List<Shape> parameters) {
        /** The shapes of which it is given generators. */
        List<Shape> inputs() {
            return parameters.stream()
                    .filter(parameter -> parameter.raw() != Class.class)
                    .map(parameter -> parameter.argument(0))
                    .toList();
        }

        /** The method is called on first use, so that generators may derive each other's types. */
        Plan<?> plan(Deriver deriver) {
            return new Deferred<>(() -> PropertyCatalog.planOf(
                    method,
                    null,
                    parameters.stream()
                            .map(parameter -> argument(parameter, deriver))
                            .toArray()));
        }

        /** The public API uses this package, which therefore cannot name it. */
        private static Object argument(Shape parameter, Deriver deriver) {
            Shape part = parameter.argument(0);
            if (parameter.raw() == Class.class) {
                return part.raw();
            }
            try {
                Constructor<?> gen =
                        Members.constructor(parameter.raw().getPermittedSubclasses()[0], Plan.class, int.class);
                gen.setAccessible(true);
                return gen.newInstance(deriver.plan(part), Span.label(part.toString()));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Cannot make a generator of " + part, e);
            }
        }
    }

    Optional<Provider> find(Shape shape, Set<Method> except, Edition edition) {
        Shape wanted = new Shape(Members.boxed(shape.raw()), shape.arguments());
        for (Method method : methods) {
            Type provided = ((ParameterizedType) method.getGenericReturnType()).getActualTypeArguments()[0];
            Map<TypeVariable<?>, Shape> bindings = new HashMap<>();
            boolean applies = edition == Edition.FIRST
                    ? method.getParameterCount() == 0
                    : !isGeneric(method) || wanted.unify(provided, bindings);
            if (applies
                    && !except.contains(method)
                    && Shape.of(provided, bindings).toString().equals(wanted.toString())) {
                return Optional.of(new Provider(
                        method,
                        Stream.of(method.getGenericParameterTypes())
                                .map(type -> Shape.of(type, bindings))
                                .toList()));
            }
        }
        return Optional.empty();
    }
}
