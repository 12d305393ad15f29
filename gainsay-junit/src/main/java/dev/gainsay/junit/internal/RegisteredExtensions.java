package dev.gainsay.junit.internal;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * The extensions of one property, in Jupiter's order.
 *
 * <p>Jupiter has no API that lists them, or that keeps it from calling a test's execution callbacks once, ahead of every
 * try's {@code @BeforeEach}. So this reads and edits the registry that Jupiter made for this one test. Where that is closed,
 * as on the module path, it goes by {@code @ExtendWith}, and those callbacks stay with Jupiter.
 *
 * @param callbacks those whose execution callbacks Jupiter will not call
 */
record RegisteredExtensions(List<Extension> all, List<Extension> callbacks) {
    private static final List<Class<?>> CALLBACKS =
            List.of(BeforeTestExecutionCallback.class, AfterTestExecutionCallback.class);

    static RegisteredExtensions takeOver(ExtensionContext context) {
        try {
            return fromRegistry(context);
        } catch (ReflectiveOperationException | InaccessibleObjectException | ClassCastException closed) {
            return fromAnnotations(context);
        }
    }

    @SuppressWarnings("unchecked") // Only an entry of its own sort is put into the list.
    private static RegisteredExtensions fromRegistry(ExtensionContext context) throws ReflectiveOperationException {
        Object registry = read(context.getExecutableInvoker(), "extensionRegistry");
        Class<?> entry = Class.forName(
                registry.getClass().getName() + "$Entry",
                false,
                registry.getClass().getClassLoader());
        Method unwrap = entry.getMethod("getExtension");
        Method wrap = entry.getMethod("of", Extension.class);
        unwrap.setAccessible(true);
        wrap.setAccessible(true);
        List<Extension> all = new ArrayList<>();
        List<Extension> callbacks = new ArrayList<>();
        ListIterator<Object> entries = ((List<Object>) read(registry, "registeredExtensions")).listIterator();
        while (entries.hasNext()) {
            if (((Optional<?>) unwrap.invoke(entries.next())).orElse(null) instanceof Extension extension) {
                all.add(extension);
                if (isCallback(extension.getClass())) {
                    callbacks.add(extension);
                    entries.set(wrap.invoke(null, withoutCallbacks(extension)));
                }
            }
        }
        return new RegisteredExtensions(all, callbacks);
    }

    private static Object read(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    private static boolean isCallback(Class<?> type) {
        return CALLBACKS.stream().anyMatch(callback -> callback.isAssignableFrom(type));
    }

    private static Object withoutCallbacks(Extension extension) {
        Class<?>[] kept = supertypes(extension.getClass())
                .filter(type -> type.isInterface()
                        && type.getPackage() == Extension.class.getPackage()
                        && Extension.class.isAssignableFrom(type)
                        && !isCallback(type))
                .distinct()
                .toArray(Class<?>[]::new);
        return Proxy.newProxyInstance(Extension.class.getClassLoader(), kept, (proxy, method, arguments) -> {
            try {
                return method.invoke(extension, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        });
    }

    private static Stream<Class<?>> supertypes(Class<?> type) {
        return Stream.concat(
                Stream.of(type),
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .flatMap(RegisteredExtensions::supertypes));
    }

    /** Jupiter asks extensions to keep their state in the context, so other instances will do. */
    @SuppressWarnings("SystemOut")
    private static RegisteredExtensions fromAnnotations(ExtensionContext context) {
        List<AnnotatedElement> places = new ArrayList<>();
        context.getRequiredTestInstances().getAllInstances().forEach(instance -> places.add(instance.getClass()));
        places.add(context.getRequiredTestMethod());
        List<Extension> all = new ArrayList<>();
        for (Class<? extends Extension> type : places.stream()
                .flatMap(RegisteredExtensions::declared)
                .distinct()
                .toList()) {
            if (RestartedExtension.isKnown(type) || InvocationInterceptor.class.isAssignableFrom(type)) {
                all.add(ReflectionSupport.newInstance(type));
            }
            if (isCallback(type) && !RestartedExtension.isKnown(type)) {
                System.err.println(
                        context.getDisplayName() + ": warning: " + type.getName()
                                + " runs once, before any @BeforeEach. To run it around each try, open the packages"
                                + " org.junit.jupiter.engine.execution and org.junit.jupiter.engine.extension to dev.gainsay.junit.");
            }
        }
        return new RegisteredExtensions(all, List.of());
    }

    static Stream<Class<? extends Extension>> declared(AnnotatedElement place) {
        return AnnotationSupport.findRepeatableAnnotations(place, ExtendWith.class).stream()
                .flatMap(with -> Stream.of(with.value()));
    }

    /** Those that Jupiter never reaches, because the one that runs the tries does not proceed. */
    List<InvocationInterceptor> interceptorsAfter(Class<?> own) {
        return all.stream()
                .dropWhile(extension -> extension.getClass() != own)
                .skip(1)
                .filter(InvocationInterceptor.class::isInstance)
                .map(InvocationInterceptor.class::cast)
                .toList();
    }
}
