package dev.gainsay.internal.constants;

import dev.gainsay.internal.constants.ClassBytes.Body;
import dev.gainsay.internal.constants.ClassBytes.Member;
import dev.gainsay.internal.constants.MethodFacts.Lambda;
import dev.gainsay.internal.trial.Frames;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Follows calls outwards from a property's code, the nearest first, and ranks constants by how near they lie. */
final class CallWalk {
    private static final int MAX_METHODS = 300;
    private static final int MAX_CLASSES = 60;
    private static final int MAX_DISTANCE = 24;
    private static final int MAX_TEXT = 256;
    private static final String LAMBDA = "$$Lambda";

    // What each step adds to a distance.
    private static final int CALL = 1;
    private static final int FIELD = 1;
    private static final int ANY_METHOD = 5;
    private static final int NOT_COMPARED = 2;

    /** The class files that have been read through a class's loader. They go when that class does. */
    private static final ClassValue<Map<String, Optional<ParsedClass>>> READ = new ClassValue<>() {
        @Override
        protected Map<String, Optional<ParsedClass>> computeValue(Class<?> anchor) {
            return new ConcurrentHashMap<>();
        }
    };

    private record ParsedClass(ClassBytes file, List<MethodFacts> facts) {}

    /** The methods of a class that have a name and descriptor, of which an empty one matches all. */
    private record Visit(Class<?> anchor, Member methods) {}

    private final List<Deque<Visit>> visitsByDistance = new ArrayList<>();
    private final List<List<Object>> constantsByDistance = new ArrayList<>();
    private final Set<Object> sizes = new LinkedHashSet<>();
    private final Set<MethodFacts> reached = new HashSet<>();
    private final Set<String> asked = new HashSet<>();
    private final Map<String, Optional<ParsedClass>> classes = new HashMap<>();

    /** The classes whose methods are a property's own and its neighbours', which say nothing about it. */
    private final Set<String> hosts = new HashSet<>();

    CallWalk() {
        for (int i = 0; i <= MAX_DISTANCE + NOT_COMPARED; i++) {
            visitsByDistance.add(new ArrayDeque<>());
            constantsByDistance.add(new ArrayList<>());
        }
    }

    static boolean isLambda(Class<?> type) {
        return type.isSynthetic() && type.getName().contains(LAMBDA);
    }

    void startAt(Method method) {
        Class<?> owner = method.getDeclaringClass();
        String descriptor = MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .toMethodDescriptorString();
        hosts.add(slashed(owner.getName()));
        plan(owner, new Member(slashed(owner.getName()), method.getName(), descriptor), 0);
    }

    void startAtObject(Class<?> type, boolean isBody) {
        // A framework's proxy has no class file, but the class that it extends has.
        Class<?> own = type.getName().contains("$$") && type.getSuperclass() != null ? type.getSuperclass() : type;
        plan(own, new Member(slashed(own.getName()), "", ""), isBody ? 0 : ANY_METHOD);
    }

    /**
     * Starts at the lambdas of this one's shape in the innermost method on the stack that has any, and in its callers if
     * it may have been handed this one. If none has any, it starts at all those in the host class.
     */
    void startAtLambda(Class<?> type, StackTraceElement[] stack) {
        String host = type.getName().substring(0, type.getName().indexOf(LAMBDA));
        hosts.add(slashed(host));
        ParsedClass parsed = read(type.getNestHost(), slashed(host));
        if (parsed == null) {
            return;
        }
        List<Member> targets = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            if (frame.getClassName().equals(host)) {
                targets.addAll(lambdasLike(type, parsed, frame.getMethodName()));
                if (!targets.isEmpty() && !isParameter(type, parsed, frame.getMethodName())) {
                    break;
                }
            }
        }
        for (Member target : targets.isEmpty() ? lambdasLike(type, parsed, "") : targets) {
            plan(type.getNestHost(), target, 0);
        }
    }

    private static boolean isParameter(Class<?> lambda, ParsedClass host, String method) {
        for (Body body : host.file().methods()) {
            if (body.member().name().equals(method)
                    && MethodFacts.parameters(body.member().descriptor()).contains(functionOf(lambda))) {
                return true;
            }
        }
        return false;
    }

    private static String functionOf(Class<?> lambda) {
        return lambda.getInterfaces()[0].descriptorString();
    }

    private static List<Member> lambdasLike(Class<?> type, ParsedClass host, String method) {
        String result = ")" + functionOf(type);
        int captures = type.getDeclaredFields().length;
        List<Member> targets = new ArrayList<>();
        for (MethodFacts facts : matching(host, new Member("", method, ""))) {
            for (Lambda lambda : facts.lambdas) {
                String site = lambda.site().descriptor();
                if (site.endsWith(result) && MethodFacts.parameters(site).size() == captures) {
                    targets.add(lambda.target());
                }
            }
        }
        return targets;
    }

    /** Adds a value that a lambda holds, unless it is one that can change, as a counter does. */
    void addCaptured(Object value) {
        List<Object> nearest = constantsByDistance.get(0);
        if (value instanceof Integer || value instanceof Long || value instanceof Short) {
            nearest.add(((Number) value).longValue());
        } else if (value instanceof Double || value instanceof String) {
            nearest.add(value);
        } else if (value instanceof BigDecimal decimal) {
            nearest.add(decimal.toString());
        }
    }

    CodeConstants finish() {
        Set<Object> values = new LinkedHashSet<>();
        for (int distance = 0; distance < visitsByDistance.size(); distance++) {
            Deque<Visit> visits = visitsByDistance.get(distance);
            while (!visits.isEmpty() && reached.size() < MAX_METHODS) {
                visit(visits.remove(), distance);
            }
            for (Object constant : constantsByDistance.get(distance)) {
                if (!(constant instanceof String text && (text.isEmpty() || text.length() > MAX_TEXT))) {
                    values.add(constant);
                }
            }
        }
        return new CodeConstants(List.copyOf(values), List.copyOf(sizes));
    }

    private void plan(Class<?> anchor, Member methods, int distance) {
        if (distance <= MAX_DISTANCE && Frames.isUsers(methods.owner().replace('/', '.'))) {
            visitsByDistance.get(distance).add(new Visit(anchor, methods));
        }
    }

    private void visit(Visit visit, int distance) {
        Member wanted = visit.methods();
        boolean isNeighbours = wanted.name().isEmpty() && distance > 0 && hosts.contains(wanted.owner());
        if (isNeighbours || !asked.add(wanted.owner() + "." + wanted.name() + wanted.descriptor())) {
            return;
        }
        ParsedClass parsed = read(visit.anchor(), wanted.owner());
        if (parsed == null) {
            return;
        }
        List<MethodFacts> found = matching(parsed, wanted);
        for (MethodFacts facts : found) {
            if (reached.add(facts)) {
                take(visit.anchor(), facts, distance);
            }
        }
        if (found.isEmpty() && !wanted.descriptor().isEmpty()) {
            // It is inherited, or abstract: then a sealed type or an enum names those that implement it.
            for (String type : parsed.file().supertypes()) {
                plan(visit.anchor(), new Member(type, wanted.name(), wanted.descriptor()), distance);
            }
            for (String type : parsed.file().namedClasses()) {
                plan(visit.anchor(), new Member(type, wanted.name(), wanted.descriptor()), distance + ANY_METHOD);
            }
        }
    }

    private void take(Class<?> anchor, MethodFacts facts, int distance) {
        constantsByDistance.get(distance).addAll(facts.compared);
        constantsByDistance.get(distance + NOT_COMPARED).addAll(facts.others);
        sizes.addAll(facts.sizes);
        for (Member call : facts.calls) {
            plan(anchor, call, distance + CALL);
        }
        for (Lambda lambda : facts.lambdas) {
            plan(anchor, lambda.target(), distance);
        }
        for (Member initialiser : facts.initialisers) {
            plan(anchor, initialiser, distance + FIELD);
        }
        for (String type : facts.instantiated) {
            plan(anchor, new Member(type, "", ""), distance + ANY_METHOD);
        }
    }

    private static List<MethodFacts> matching(ParsedClass parsed, Member wanted) {
        List<MethodFacts> found = new ArrayList<>();
        for (int i = 0; i < parsed.facts().size(); i++) {
            Member method = parsed.file().methods().get(i).member();
            if ((wanted.name().isEmpty() || wanted.name().equals(method.name()))
                    && (wanted.descriptor().isEmpty() || wanted.descriptor().equals(method.descriptor()))) {
                found.add(parsed.facts().get(i));
            }
        }
        return found;
    }

    private @Nullable ParsedClass read(Class<?> anchor, String name) {
        if (!classes.containsKey(name) && classes.size() < MAX_CLASSES) {
            classes.put(name, READ.get(anchor).computeIfAbsent(name, any -> parse(anchor, name)));
        }
        return classes.getOrDefault(name, Optional.empty()).orElse(null);
    }

    /** Constants only help a search, so a class that was generated, or is in a format yet to come, just has none. */
    private static Optional<ParsedClass> parse(Class<?> anchor, String name) {
        try (InputStream in = anchor.getResourceAsStream("/" + name + ".class")) {
            if (in == null) {
                return Optional.empty();
            }
            ClassBytes file = new ClassBytes(in.readAllBytes());
            List<MethodFacts> facts = new ArrayList<>();
            for (Body body : file.methods()) {
                facts.add(new MethodFacts(file, body));
            }
            return Optional.of(new ParsedClass(file, facts));
        } catch (IOException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    private static String slashed(String name) {
        return name.replace('.', '/');
    }
}
