package dev.gainsay.prove.internal.model;

import static dev.gainsay.prove.internal.model.ModelInputs.ELEMENTS;
import static dev.gainsay.prove.internal.model.ModelInputs.collection;
import static dev.gainsay.prove.internal.model.ModelInputs.element;
import static dev.gainsay.prove.internal.model.ModelInputs.elements;
import static dev.gainsay.prove.internal.model.ModelInputs.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Body;
import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import dev.gainsay.Trial;
import dev.gainsay.prove.internal.run.Models;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds each model against the JDK that runs the test. The calls are found by reflection, so a new public method of a
 * model is covered at once.
 */
@SuppressWarnings("JdkObsolete") // a linked list is one more kind of collection to hold the models against
class ModelsTest {

    /** One thing, as the JDK and as the model have it. */
    private record Both(Object jdk, Object model) {}

    /** What the functions that each side was given have been called with. */
    private final List<String> askedByJdk = new ArrayList<>();

    private final List<String> askedByModel = new ArrayList<>();

    static Stream<Class<?>> classes() {
        return Models.OF_CLASSES.keySet().stream().sorted(Comparator.comparing(Class::getName));
    }

    @ParameterizedTest
    @MethodSource("classes")
    void aNewObjectAnswersEverySequenceOfCallsAlike(Class<?> type) {
        Class<?> model = Models.OF_CLASSES.get(type);
        check(trial -> {
            Constructor<?> constructor = pick(trial, Stream.of(model.getConstructors()));
            List<Both> arguments = arguments(trial, constructor);
            Both object = agree(
                    () -> type.getConstructor(constructor.getParameterTypes()).newInstance(side(arguments, Both::jdk)),
                    () -> constructor.newInstance(side(arguments, Both::model)),
                    false);
            if (object != null) {
                callSome(trial, object, type);
            }
        });
    }

    @Test
    void aConstantListAnswersAlike() {
        check(trial -> {
            Both list = callStatic(trial, pick(trial, statics(FixedListModel.class)), List.class);
            if (list != null) {
                callSome(trial, list, List.class);
            }
        });
    }

    @Test
    void aPipelineAsksAndAnswersAlike() {
        check(trial -> {
            Collection<Object> source = collection(trial);
            Both stream = new Both(source.stream(), GivenModel.stream(source));
            while (stream != null && faceOf(stream.model) != null) {
                Both next = call(trial, stream, faceOf(stream.model));
                // Now and then a stage is used a second time.
                stream = trial.draw(Gens.ints(0, 19)) == 19 ? stream : next;
            }
        });
    }

    @Test
    void aGivenCollectionAnswersAsItsContractSays() {
        check(trial -> {
            Method method = pick(trial, statics(GivenModel.class));
            Class<?>[] types = method.getParameterTypes();
            List<Both> arguments = arguments(trial, method);
            Object[] jdk = side(arguments, Both::jdk);
            Method real = types[0].getMethod(method.getName(), Arrays.copyOfRange(types, 1, types.length));
            if (jdk[0] != null) {
                agree(
                        () -> drained(real.invoke(jdk[0], Arrays.copyOfRange(jdk, 1, jdk.length))),
                        () -> drained(method.invoke(null, side(arguments, Both::model))),
                        true);
            }
        });
    }

    @Test
    void aComparatorComparesAlike() {
        check(trial -> {
            Both order = callStatic(trial, pick(trial, statics(ComparatorModel.class)), Comparator.class);
            Object a = element(trial);
            Object b = element(trial);
            Method compare = Comparator.class.getMethod("compare", Object.class, Object.class);
            if (order != null) {
                agree(() -> compare.invoke(order.jdk, a, b), () -> compare.invoke(order.model, a, b), true);
            }
        });
    }

    @Test
    void aUtilityAnswersAlike() {
        check(trial -> {
            Method method = pick(trial, statics(UtilityModel.class));
            Map<String, Class<?>> owners = Map.of("equals", Objects.class, "sort", Collections.class);
            callStatic(trial, method, owners.getOrDefault(method.getName(), String.class));
        });
    }

    /** Past 32 elements the JDK merges runs, and may find that the answers are those of no order. */
    @Test
    void aLongSortAsksTheSameQuestions() {
        Gainsay.property(trial -> {
                    start();
                    List<Object> jdk = new ArrayList<>(trial.draw(Gens.lists(Gens.uniformInts(0, 99), 33, 50)));
                    ArrayListModel model = new ArrayListModel(jdk);
                    Both order = function(trial, Comparator.class);
                    Class<?>[] types = {Comparator.class};
                    agree(
                            () -> List.class.getMethod("sort", types).invoke(jdk, order.jdk),
                            () -> ArrayListModel.class.getMethod("sort", types).invoke(model, order.model),
                            true);
                    assertThat(drained(model)).isEqualTo(jdk);
                })
                .seed(1)
                .tries(30)
                .check();
    }

    private void start() {
        askedByJdk.clear();
        askedByModel.clear();
    }

    private void check(Body<Trial> body) {
        Gainsay.property(trial -> {
                    start();
                    try {
                        body.accept(trial);
                    } catch (Unanswered e) {
                        // The calls up to there were compared.
                    }
                })
                .seed(1)
                .tries(Integer.getInteger("models.tries", 600))
                .check();
    }

    /** The model says that it ends here, so that the prover would claim nothing. */
    private static final class Unanswered extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private void callSome(Trial trial, Both object, Class<?> type) throws ReflectiveOperationException {
        Both iterator = null;
        for (int calls = trial.draw(Gens.uniformInts(1, 12)); calls > 0; calls--) {
            if (iterator != null && trial.draw(Gens.booleans())) {
                call(trial, iterator, Iterator.class);
                continue;
            }
            Both result = call(trial, object, type);
            iterator = result != null && result.jdk instanceof Iterator ? result : iterator;
            if (object.jdk instanceof List) {
                assertThat(drained(object.model)).isEqualTo(object.jdk);
            }
        }
    }

    private Both call(Trial trial, Both object, Class<?> type) throws ReflectiveOperationException {
        Method method = pick(
                trial,
                Stream.of(object.model.getClass().getMethods())
                        .filter(each -> !Modifier.isStatic(each.getModifiers())
                                && each.getDeclaringClass()
                                        .getPackage()
                                        .equals(getClass().getPackage())));
        Method real = type.getMethod(
                method.getName(),
                Stream.of(method.getParameterTypes())
                        .map(each -> each == CollectorModel.class ? Collector.class : each)
                        .toArray(Class<?>[]::new));
        List<Both> arguments = arguments(trial, method);
        return agree(
                () -> real.invoke(object.jdk, side(arguments, Both::jdk)),
                () -> method.invoke(object.model, side(arguments, Both::model)),
                true);
    }

    /** The JDK's method is static, or else a default one whose receiver is the model's first parameter. */
    private Both callStatic(Trial trial, Method method, Class<?> owner) throws ReflectiveOperationException {
        Class<?>[] types = method.getParameterTypes();
        List<Both> arguments = arguments(trial, method);
        Object[] jdk = side(arguments, Both::jdk);
        boolean isDefault = method.getName().matches("reversed|thenComparing");
        int first = isDefault ? 1 : 0;
        trial.assume(!isDefault || jdk[0] != null);
        Method real = owner.getMethod(method.getName(), Arrays.copyOfRange(types, first, types.length));
        return agree(
                () -> real.invoke(isDefault ? jdk[0] : null, Arrays.copyOfRange(jdk, first, jdk.length)),
                () -> method.invoke(null, side(arguments, Both::model)),
                owner != Comparator.class && owner != Collectors.class);
    }

    /** The two results, or null if both sides threw. */
    private Both agree(Callable<Object> jdk, Callable<Object> model, boolean compared) {
        Both both = new Both(outcome(jdk), outcome(model));
        if (both.model instanceof UnsupportedOperationException e
                && String.valueOf(e.getMessage()).startsWith("Not modelled")) {
            throw new Unanswered();
        }
        assertThat(askedByModel).isEqualTo(askedByJdk);
        if (both.jdk instanceof Throwable || both.model instanceof Throwable) {
            assertThat(both.model).hasSameClassAs(both.jdk == null ? "null" : both.jdk);
            return null;
        } else if (compared && faceOf(both.model) == null && !(both.jdk instanceof Iterator)) {
            assertThat(drained(both.model)).isEqualTo(drained(both.jdk));
            if (both.model instanceof Collection || both.model instanceof Map) {
                assertThat(both.model).hasSameClassAs(both.jdk);
            }
        }
        return both;
    }

    private static Object outcome(Callable<Object> call) {
        try {
            return call.call();
        } catch (InvocationTargetException e) {
            return e.getCause();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object drained(Object value) {
        if (value instanceof ListModel list) {
            return drained(list.iterator());
        } else if (value instanceof StreamModel stream) {
            return drained(stream.toList());
        } else if (value instanceof Stream<?> stream) {
            return drained(stream.iterator());
        } else if (value instanceof Iterator<?> iterator) {
            List<Object> all = new ArrayList<>();
            iterator.forEachRemaining(all::add);
            return all;
        }
        return value instanceof JoinerModel || value instanceof StringJoiner ? value.toString() : value;
    }

    private static Class<?> faceOf(Object model) {
        return model == null
                ? null
                : Map.<Class<?>, Class<?>>of(
                                StreamModel.class, Stream.class,
                                StreamModel.Ints.class, IntStream.class,
                                StreamModel.Longs.class, LongStream.class)
                        .get(model.getClass());
    }

    private static Stream<Method> statics(Class<?> model) {
        return Stream.of(model.getMethods()).filter(method -> Modifier.isStatic(method.getModifiers()));
    }

    private static <E extends Executable> E pick(Trial trial, Stream<E> members) {
        List<E> all = members.sorted(Comparator.comparing(Executable::toString)).toList();
        return all.get(trial.draw(Gens.uniformInts(0, all.size() - 1)));
    }

    private static Object[] side(List<Both> arguments, Function<Both, Object> side) {
        return arguments.stream().map(side).toArray();
    }

    private List<Both> arguments(Trial trial, Executable member) throws ReflectiveOperationException {
        List<Both> arguments = new ArrayList<>();
        for (Class<?> type : member.getParameterTypes()) {
            arguments.add(argument(trial, type));
        }
        return arguments;
    }

    private Both argument(Trial trial, Class<?> type) throws ReflectiveOperationException {
        if (type == CollectorModel.class) {
            return callStatic(trial, pick(trial, statics(CollectorModel.class)), Collectors.class);
        } else if (type != int.class && type != Object.class && trial.draw(Gens.uniformInts(0, 19)) == 19) {
            return new Both(null, null);
        } else if (type.isAnnotationPresent(FunctionalInterface.class)) {
            return function(trial, type);
        } else if (type == List.class && trial.draw(Gens.booleans())) {
            List<Object> elements = elements(trial);
            return new Both(new ArrayList<>(elements), new ArrayList<>(elements));
        }
        Object value = value(trial, type);
        return new Both(value, value);
    }

    /** A function that notes each call, and whose answer or exception follows from its arguments. */
    private Both function(Trial trial, Class<?> type) {
        int seed = trial.draw(Gens.uniformInts(0, 999));
        return new Both(function(type, seed, askedByJdk), function(type, seed, askedByModel));
    }

    private static Object function(Class<?> type, int seed, List<String> asked) {
        return java.lang.reflect.Proxy.newProxyInstance(null, new Class<?>[] {type}, (proxy, method, arguments) -> {
            if (method.isDefault()) {
                return java.lang.reflect.InvocationHandler.invokeDefault(proxy, method, arguments);
            }
            String call = seed + Arrays.toString(arguments);
            asked.add(call);
            int answer = new SplittableRandom(call.hashCode()).nextInt(210);
            if (answer == 0 || (answer < 30 && seed % 4 == 0)) {
                throw new ArithmeticException();
            }
            return switch (method.getReturnType().getName()) {
                case "boolean" -> answer % 3 > 0;
                case "int" -> answer % 5 - 2;
                case "long" -> answer - 100L;
                default -> type == Supplier.class ? new LinkedList<>() : ELEMENTS.get(answer % ELEMENTS.size());
            };
        });
    }
}
