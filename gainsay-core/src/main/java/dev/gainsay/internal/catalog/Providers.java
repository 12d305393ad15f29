package dev.gainsay.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
        own.sort(Members.STABLE_ORDER);
        methods.addAll(own);
        if (type.getSuperclass() != null && type.getSuperclass() != Object.class) {
            collect(type.getSuperclass());
        }
        Stream.of(type.getInterfaces()).forEach(this::collect);
    }

    private static Method checked(Method method) {
        if (!Members.isStatic(method)
                || method.getParameterCount() > 0
                || !method.getReturnType().getName().equals("dev.gainsay.Gen")
                || !(method.getGenericReturnType() instanceof ParameterizedType)) {
            throw new BadInput(method.getDeclaringClass().getSimpleName() + "." + method.getName()
                    + " is marked @Provides: make it static, with no parameters, returning a Gen<T>.");
        }
        return method;
    }

    /** The method is called on first use, so that generators may derive each other's types. */
    @Nullable
    Plan<?> plan(Shape shape, Set<Method> except) {
        for (Method method : methods) {
            Shape provided = Shape.of(method.getGenericReturnType()).argument(0);
            if (!except.contains(method)
                    && provided.toString()
                            .equals(new Shape(Members.boxed(shape.raw()), shape.arguments()).toString())) {
                return new Deferred<>(() -> PropertyCatalog.planOf(method, null));
            }
        }
        return null;
    }
}
