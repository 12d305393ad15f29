package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.worker.internal.protocol.FieldWrites;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the members that yield one of the code's own types, and weighs them so that inputs stay small. */
final class MakerFinder {
    private static final int MAX_PER_SORT = 40;
    private static final int LONGEST_CHAIN = 8;

    /** Below this {@link #plainness} lie three parameters of the code's own types. */
    private static final double INTRICATE = 0.17;

    /** The ways to get a value, the plainest first, each with its share of the draws. */
    private enum Sort {
        CONSTRUCTOR(3),
        FACTORY(3),
        CONSTANT(1.5),
        FIXTURE(6),
        BUILT(3),
        SUBCLASS(1.5),
        ELSEWHERE(2),
        FLUENT(1.5),
        FROM_OBJECT(0.7),
        /** A method of an interface, or one that is declared with a wider type. These count only if no plain one does. */
        ROUNDABOUT(3);

        final double share;

        Sort(double share) {
            this.share = share;
        }
    }

    private final SharedApi api;
    private final TypeIndex directory;
    private final List<Class<?>> fixtures;

    MakerFinder(SharedApi api, TypeIndex directory, List<Class<?>> fixtures) {
        this.api = api;
        this.directory = directory;
        this.fixtures = fixtures;
    }

    /** The makers of a type, in order, with weights that add up to one. */
    Map<Member, Double> of(Class<?> type) {
        Map<Sort, List<Member>> sorted = new EnumMap<>(Sort.class);
        for (Class<?> supplier : suppliers(type)) {
            for (Member member : api.declared(supplier)) {
                Sort sort = yields(member, type) ? sort(member, type) : null;
                if (sort != null) {
                    sorted.computeIfAbsent(sort, any -> new ArrayList<>()).add(member);
                }
            }
        }
        if (sorted.containsKey(Sort.CONSTRUCTOR)) {
            for (Sort far : List.of(Sort.ELSEWHERE, Sort.FROM_OBJECT)) {
                sorted.computeIfPresent(far, (sort, members) -> {
                    members.removeIf(this::isOfService);
                    return members.isEmpty() ? null : members;
                });
            }
        }
        if (type.isEnum()) {
            sorted.keySet().retainAll(Set.of(Sort.CONSTANT));
        } else if (!SharedApi.isJdk(type) && lacksPlainMaker(sorted)) {
            List<Member> roundabout = roundabout(type);
            if (!roundabout.isEmpty()) {
                sorted.put(Sort.ROUNDABOUT, roundabout);
            }
        }
        Map<Member, Double> weights = new LinkedHashMap<>();
        sorted.forEach((sort, members) -> {
            List<Member> kept = type.isEnum()
                    ? inDeclaredOrder(type, members)
                    : members.stream()
                            .sorted(Comparator.comparingDouble(member -> -plainness(member)))
                            .limit(MAX_PER_SORT)
                            .toList();
            double total = kept.stream().mapToDouble(MakerFinder::plainness).sum();
            double best =
                    kept.stream().mapToDouble(MakerFinder::plainness).max().orElse(1);
            // A builder is worth having only once several of its methods have been called.
            double share =
                    sort == Sort.FLUENT && NameGuesses.isBuilder(type) ? 5 * sort.share : sort.share * Math.sqrt(best);
            // Where a constructor will do, a whole service is seldom built just to get one of its results.
            double need = sort == Sort.FROM_OBJECT && sorted.containsKey(Sort.CONSTRUCTOR) ? 0.3 : 1;
            // Beside one that takes the object's state, an empty constructor is there for a framework.
            boolean hasFull =
                    sort == Sort.CONSTRUCTOR && kept.stream().anyMatch(member -> SharedApi.arity(member) >= 4);
            kept.forEach(member -> weights.put(
                    member,
                    need * share * plainness(member) * (hasFull && SharedApi.arity(member) == 0 ? 0.3 : 1) / total));
        });
        double sum = weights.values().stream().mapToDouble(weight -> weight).sum();
        weights.replaceAll((member, weight) -> weight / sum);
        return weights;
    }

    /** What a service returns is mostly what its stubs gave it, and a change in it is not the doing of who gets that. */
    private boolean isOfService(Member member) {
        Class<?> owner = member.getDeclaringClass();
        List<Member> constructors = api.declared(owner).stream()
                .filter(Constructor.class::isInstance)
                .toList();
        boolean needsStubs = !constructors.isEmpty() && constructors.stream().allMatch(this::takesStub);
        return takesStub(member) || (!Members.isStatic(member) && (needsStubs || BeanWiring.isWired(owner)));
    }

    private boolean takesStub(Member member) {
        return member instanceof Executable executable
                && Stream.of(executable.getParameterTypes())
                        .anyMatch(
                                type -> type.isInterface() && !SharedApi.isJdk(type) && !isMade(type, new HashSet<>()));
    }

    /** A constructor that takes several of the code's own objects is mostly there for a factory to call. */
    private static boolean lacksPlainMaker(Map<Sort, List<Member>> sorted) {
        return Set.of(Sort.CONSTRUCTOR, Sort.FLUENT, Sort.FROM_OBJECT).containsAll(sorted.keySet())
                && sorted.getOrDefault(Sort.CONSTRUCTOR, List.of()).stream()
                        .allMatch(constructor -> plainness(constructor) < INTRICATE);
    }

    /** The user's own factories for one of the JDK's types. */
    List<Method> fixturesFor(Class<?> type) {
        return fixtures.stream()
                .flatMap(fixture -> api.declared(fixture).stream())
                .flatMap(member -> member instanceof Method method
                                && Members.isStatic(method)
                                && method.getReturnType() == type
                                && method.getParameterCount() == 0
                        ? Stream.of(method)
                        : Stream.empty())
                .toList();
    }

    private static List<Member> inDeclaredOrder(Class<?> type, List<Member> members) {
        return Stream.of(type.getDeclaredFields())
                .filter(field -> field.isEnumConstant() && members.contains(field))
                .map(Member.class::cast)
                .toList();
    }

    private Set<Class<?>> suppliers(Class<?> type) {
        Set<Class<?>> suppliers = new LinkedHashSet<>(List.of(type));
        List<String> listed = directory.suppliers().get(type.getName());
        if (listed != null) {
            listed.stream().flatMap(name -> Stream.ofNullable(api.find(name))).forEach(suppliers::add);
        } else if (!SharedApi.isJdk(type)) {
            suppliers.addAll(List.of(type.getClasses()));
            // No stub stands for a library's container, such as a page of results.
            if (type.isInterface() && Iterable.class.isAssignableFrom(type)) {
                Stream.ofNullable(api.find(NameGuesses.implementation(type))).forEach(suppliers::add);
            }
            suppliers.addAll(type.isSealed() ? List.of(type.getPermittedSubclasses()) : List.of());
        }
        suppliers.addAll(fixtures);
        suppliers.removeIf(supplier -> !api.canName(supplier));
        return suppliers;
    }

    private boolean yields(Member member, Class<?> type) {
        Class<?> result = SharedApi.result(member);
        return type.isAssignableFrom(result) && api.canName(result);
    }

    private @Nullable Sort sort(Member member, Class<?> type) {
        Class<?> owner = member.getDeclaringClass();
        if (member instanceof Constructor) {
            return owner == type ? Sort.CONSTRUCTOR : Sort.SUBCLASS;
        } else if (Members.isStatic(member)) {
            return staticSort(member, type);
        } else if (member instanceof Field || member.getName().equals("clone")) {
            return null;
        } else if (type.isAssignableFrom(owner)) {
            return owner == type ? Sort.FLUENT : null;
        } else if (owner.isInterface()) {
            return NameGuesses.isBuilder(owner) && isMade(owner, new HashSet<>(Set.of(type))) ? Sort.BUILT : null;
        }
        return NameGuesses.isBuilder(owner) ? Sort.BUILT : Sort.FROM_OBJECT;
    }

    private Sort staticSort(Member member, Class<?> type) {
        if (fixtures.contains(member.getDeclaringClass())) {
            return Sort.FIXTURE;
        } else if (member instanceof Field) {
            return Sort.CONSTANT;
        }
        return member.getDeclaringClass() == type ? Sort.FACTORY : Sort.ELSEWHERE;
    }

    /** An interface that has no maker of its own is stubbed, so only a class is looked for behind a wider type. */
    private List<Member> roundabout(Class<?> type) {
        Stream<Member> ofInterfaces = suppliers(type).stream()
                .filter(supplier -> supplier.isInterface() && !type.isAssignableFrom(supplier))
                .flatMap(supplier -> api.declared(supplier).stream())
                .filter(member -> yields(member, type));
        return Stream.concat(ofInterfaces, type.isInterface() ? Stream.empty() : declaredWider(type))
                .filter(member ->
                        Members.isStatic(member) || isMade(member.getDeclaringClass(), new HashSet<>(Set.of(type))))
                .distinct()
                .toList();
    }

    /** The methods that are seen to make one, and the constants of its own ancestors. */
    private Stream<Member> declaredWider(Class<?> type) {
        Set<String> factories = directory.wideFactories().getOrDefault(type.getName(), Set.of());
        Stream<Member> methods = factories.stream()
                .<Class<?>>flatMap(key -> Stream.ofNullable(api.find(key.substring(0, key.indexOf('#')))))
                .flatMap(owner -> api.declared(owner).stream())
                .filter(member -> member instanceof Method
                        && factories.contains(
                                FieldWrites.key(member.getDeclaringClass().getName(), member.getName())));
        Stream<Member> constants = SharedApi.ancestors(type).stream()
                .filter(ancestor -> !SharedApi.isJdk(ancestor) && api.canName(ancestor))
                .flatMap(ancestor -> api.declared(ancestor).stream())
                .filter(member -> member instanceof Field && Members.isStatic(member));
        return Stream.concat(methods, constants)
                .filter(member -> SharedApi.result(member) != Object.class
                        && SharedApi.result(member).isAssignableFrom(type)
                        && api.canName(SharedApi.result(member)));
    }

    /** Whether some chain of calls yields the code's own implementation of a type, without any of the types seen. */
    private boolean isMade(Class<?> type, Set<Class<?>> seen) {
        if (!seen.add(type) || seen.size() > LONGEST_CHAIN) {
            return false;
        }
        List<Member> yielding = suppliers(type).stream()
                .flatMap(supplier -> api.declared(supplier).stream())
                .filter(member -> yields(member, type))
                .toList();
        return yielding.stream().anyMatch(member -> member instanceof Constructor || Members.isStatic(member))
                || yielding.stream()
                        .anyMatch(member -> member instanceof Method && isMade(member.getDeclaringClass(), seen));
    }

    /** Whether a caller is meant to get an interface from the code, as a builder is. */
    boolean isHandedOut(Class<?> type) {
        return NameGuesses.isBuilder(type) && isMade(type, new HashSet<>());
    }

    /** Less for each parameter, and much less for one that is an object of the code's own, which may recurse. */
    static double plainness(Member member) {
        double plainness = 1;
        for (Class<?> parameter :
                member instanceof Executable executable ? executable.getParameterTypes() : new Class<?>[0]) {
            boolean outside = parameter == File.class || parameter == Path.class || parameter == URL.class;
            double ofType = SharedApi.isJdk(parameter) || parameter.isEnum() ? 0.9 : 0.55;
            plainness *= outside ? 0.1 : ofType;
        }
        return plainness;
    }
}
