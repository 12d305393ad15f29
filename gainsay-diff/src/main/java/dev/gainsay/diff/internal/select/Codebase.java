package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.CallGraph;
import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.Declarations.Declaration;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.worker.internal.protocol.MemberMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** One version's classes, as far as they have been read. */
public final class Codebase implements AutoCloseable {
    /** Past so many classes, a changed dependency is read only as far as references lead into it. */
    private static final int MAX_WHOLE_DEPENDENCIES = 3000;

    private final List<Path> classPath;
    private final Set<Path> own;
    private final ClassPath files;
    private final Program program;
    private final Set<String> subject = new LinkedHashSet<>();
    private final Nests nests;
    private final int release;
    private @Nullable Codebase beneath;
    private MemberMap members = MemberMap.NONE;
    private Set<String> callable = subject;
    private @Nullable CallGraph graph;
    private @Nullable Set<String> declaring;

    /** Class files for a later Java than {@code release} are refused. */
    public Codebase(List<Path> subject, List<Path> classPath, Nests nests, int release) {
        this.classPath = classPath;
        this.nests = nests;
        this.release = release;
        this.own = Set.copyOf(subject);
        this.files = new ClassPath(classPath);
        this.program = new Program(files, nests, release);
        classesIn(own::contains).forEach(this.subject::add);
    }

    /** The same code, read as far, with a folder of classes that have their old names put before it. */
    public Codebase overlaid(Path folder, MemberMap renamed) {
        Codebase overlaid = copy(List.of(folder));
        overlaid.members = renamed;
        return overlaid;
    }

    /** The same code with some classes of its dependencies read too, whose methods count as ways into it. */
    public Codebase hosted(Set<String> hosts) {
        if (hosts.isEmpty()) {
            return this;
        }
        Codebase hosted = copy(List.of());
        hosted.program.include(hosts);
        hosted.callable = Changes.union(subject, hosts);
        return hosted;
    }

    private Codebase copy(List<Path> first) {
        Codebase copy = new Codebase(
                Stream.concat(first.stream(), own.stream()).toList(),
                Stream.concat(first.stream(), classPath.stream()).toList(),
                nests,
                release);
        copy.beneath = this;
        copy.members = members;
        copy.program.include(copy.subject);
        copy.program.include(program.included().keySet());
        return copy;
    }

    /** The classes under examination, and those of the hosts that they plug into. */
    Set<String> callable() {
        return callable;
    }

    /** The code as it was built, without any overlay or host. */
    public Codebase built() {
        return beneath == null ? this : beneath.built();
    }

    /** What became of the old side's members. Empty unless this is overlaid. */
    public MemberMap members() {
        return members;
    }

    public List<Path> classPath() {
        return classPath;
    }

    /** Reads both subjects and, where the dependencies differ, what the subjects can reach of those. */
    public static void read(Codebase old, Codebase next) {
        Set<String> wanted = new LinkedHashSet<>(old.subject);
        wanted.addAll(next.subject);
        List<String> exclusive = Stream.concat(old.dependenciesNotIn(next), next.dependenciesNotIn(old))
                .toList();
        if (exclusive.size() <= MAX_WHOLE_DEPENDENCIES) {
            wanted.addAll(exclusive);
        }
        while (!wanted.isEmpty()) {
            List<ClassInfo> read = new ArrayList<>(old.program.include(wanted));
            read.addAll(next.program.include(wanted));
            wanted = exclusive.isEmpty()
                    ? Set.of()
                    : read.stream().flatMap(Codebase::references).collect(Collectors.toCollection(LinkedHashSet::new));
        }
    }

    private static Stream<String> references(ClassInfo type) {
        return Stream.concat(
                type.parents().stream(),
                type.methods().values().stream()
                        .flatMap(method -> method.uses().stream())
                        .map(Use::owner));
    }

    private Stream<String> dependenciesNotIn(Codebase other) {
        Set<Path> exclusive = new HashSet<>(classPath);
        exclusive.removeAll(own);
        other.classPath.forEach(exclusive::remove);
        return classesIn(exclusive::contains);
    }

    private Stream<String> classesIn(Predicate<Path> entries) {
        return files.files().entrySet().stream()
                .filter(file -> entries.test(file.getValue()) && Program.isClass(file.getKey()))
                .map(file -> Program.className(file.getKey()));
    }

    public ClassPath files() {
        return files;
    }

    public Program program() {
        return program;
    }

    /** The internal names of the classes under examination. */
    public Set<String> subject() {
        return subject;
    }

    /** Whether a class, or a package's {@code package-info}, is under examination. */
    boolean isOwn(String name) {
        Path entry = files.files().get(name + ".class");
        return entry != null && own.contains(entry);
    }

    /** The classes that have been read, and the {@code package-info} of those under examination. */
    Set<String> declaring() {
        if (declaring == null) {
            declaring = new LinkedHashSet<>(program.included().keySet());
            files.files().keySet().stream()
                    .filter(file -> file.endsWith("/package-info.class"))
                    .map(Program::className)
                    .filter(this::isOwn)
                    .forEach(declaring::add);
        }
        return declaring;
    }

    /** A class's source file below a source root. */
    public String source(String name) {
        return Objects.requireNonNull(program.find(name)).source();
    }

    /** The signature of what a method returns, with its type arguments. */
    String genericResult(MethodInfo method) {
        Declaration declared = Objects.requireNonNull(program.find(method.owner()))
                .declarations()
                .members()
                .get(method.signature());
        String generic = declared == null ? "" : declared.rest().getOrDefault("generic signature", "");
        return (generic.contains(")") ? generic : method.descriptor()).replaceFirst(".*\\)([^^]*).*", "$1");
    }

    /** The method that a node of the call graph is, or those that it stands for. */
    Stream<MethodInfo> methodsAt(String node) {
        MethodInfo method = graph().methods().get(node);
        return method != null
                ? Stream.of(method)
                : graph().edges().getOrDefault(node, List.of()).stream()
                        .flatMap(edge -> Stream.ofNullable(graph().methods().get(edge.node())));
    }

    /** A method, then the first so many that it can call. */
    List<MethodInfo> calledFrom(String key, int most) {
        List<MethodInfo> called = new ArrayList<>(methodsAt(key).toList());
        Set<String> seen = new HashSet<>(Set.of(key));
        for (int i = 0; i < called.size() && called.size() < most; i++) {
            graph().edges().getOrDefault(called.get(i).key(), List.of()).stream()
                    .flatMap(edge -> methodsAt(edge.node()))
                    .filter(method -> seen.add(method.key()))
                    .forEach(called::add);
        }
        return called;
    }

    /** Whether a method overrides one of the JDK or of a library that was not read, whose code may therefore call it. */
    public boolean overridesOutside(MethodInfo method) {
        return !method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
                && !method.signature().startsWith("<")
                && graph().subtypes(method.owner()).stream()
                        .flatMap(type -> program.ancestors(type).stream())
                        .filter(ancestor -> !program.included().containsKey(ancestor))
                        .flatMap(ancestor -> Stream.ofNullable(program.find(ancestor)))
                        .anyMatch(outside -> outside.methods().containsKey(method.signature()));
    }

    /** What a pattern can name after its {@code #}. */
    Stream<String> memberNames(String name) {
        return Stream.concat(
                methodsOf(name).map(MethodInfo::name),
                Stream.ofNullable(program.find(name))
                        .flatMap(type -> type.fields().keySet().stream())
                        .map(field -> field.substring(0, field.indexOf(':'))));
    }

    /** The graph of what had been read when this was first called. */
    public CallGraph graph() {
        if (graph == null) {
            graph = new CallGraph(program);
        }
        return graph;
    }

    /** Equal for two builds of the same code. */
    public long fingerprint() {
        return graph().methods().values().stream()
                .mapToLong(
                        method -> Chance.mix(method.fingerprint() + method.key().hashCode()))
                .sum();
    }

    /** Whether code anywhere, or failing {@code everywhere} code in its package, can name a class. */
    public boolean isVisible(String name, boolean everywhere) {
        ClassInfo type = program.find(name);
        if (type == null || type.local() || type.is(Opcodes.ACC_SYNTHETIC | Opcodes.ACC_PRIVATE)) {
            return false;
        }
        String outer = type.outer();
        return (!everywhere || type.is(Opcodes.ACC_PUBLIC)) && (outer == null || isVisible(outer, everywhere));
    }

    /** The methods that a class declares, and those of its ancestors that are not the JDK's. */
    public Stream<MethodInfo> methodsOf(String name) {
        return program.ancestors(name).stream()
                .filter(ancestor -> files.files().containsKey(ancestor + ".class"))
                .flatMap(ancestor -> Stream.ofNullable(program.find(ancestor)))
                .flatMap(type -> type.methods().values().stream())
                .filter(method ->
                        method.owner().equals(name) || !method.signature().startsWith("<"));
    }

    @Override
    public void close() {
        files.close();
        if (beneath != null) {
            beneath.close();
        }
    }
}
