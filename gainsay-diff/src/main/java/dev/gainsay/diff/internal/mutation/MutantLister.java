package dev.gainsay.diff.internal.mutation;

import dev.gainsay.agent.internal.mutant.ClassMutations;
import dev.gainsay.agent.internal.mutant.Mutation;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.diff.internal.mutation.MutationScope.ModuleCode;
import dev.gainsay.diff.internal.mutation.MutationScope.SourceText;
import dev.gainsay.diff.internal.result.MutantResult.Fault;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.store.MutantStore;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Lists the mutants that the user asked for. */
final class MutantLister {
    private static final Pattern ONLY_ANNOTATIONS = Pattern.compile("\\s*(@[\\w.]+\\s*(\\([^)]*\\)?)?\\s*)+(//.*)?");
    private static final Pattern ENDS_STATEMENT = Pattern.compile("[;{}]\\s*(//.*|/\\*.*\\*/\\s*)?$");
    private static final Pattern LEAVES = Pattern.compile("\\b(return|throw)\\b");

    private final Filter filter;
    private final List<Mutant> mutants = new ArrayList<>();

    private MutantLister(Filter filter) {
        this.filter = filter;
    }

    static List<Mutant> list(List<ModuleCode> modules, Filter filter) {
        requireMatches(modules, filter);
        MutantLister lister = new MutantLister(filter);
        for (ModuleCode module : modules) {
            try (ClassPath files = new ClassPath(module.build().subject())) {
                files.files().keySet().stream()
                        .filter(Program::isClass)
                        .sorted()
                        .forEach(file -> lister.add(module, Objects.requireNonNull(files.read(file))));
            }
        }
        return lister.mutants;
    }

    private static void requireMatches(List<ModuleCode> modules, Filter filter) {
        List<Codebase> code = modules.stream()
                .map(ModuleCode::build)
                .map(build -> new Codebase(
                        build.subject(),
                        build.subject(),
                        new Nests(),
                        build.environment().release()))
                .toList();
        try {
            filter.requireMatches(code);
        } finally {
            code.forEach(Codebase::close);
        }
    }

    private void add(ModuleCode module, byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);

        String file =
                Objects.requireNonNullElse(type.sourceFile, Nests.top(type.name).replaceFirst(".*/", "") + ".java");
        SourceText source = module.sources().apply(type.name.replaceFirst("[^/]*$", "") + file);
        if (source == null || IntStream.rangeClosed(1, source.lines().size()).noneMatch(source.wanted())) {
            return;
        }
        String digest = MutantStore.digest(source.lines());
        ClassMutations mutations = new ClassMutations(bytes);
        List<Mutation> all = mutations.all();
        BitSet numbered = new BitSet();
        mutations
                .type()
                .methods
                .forEach(method -> method.instructions.forEach(each -> {
                    if (each instanceof LineNumberNode number) {
                        numbered.set(number.line);
                    }
                }));
        Map<String, Integer> inMethod = new HashMap<>();
        Map<String, Integer> inLine = new HashMap<>();
        for (int order = 0; order < all.size(); order++) {
            Mutation mutation = all.get(order);
            MethodName name = nameOf(type, mutation.method());
            String key = name + " " + mutation.change();
            key += " " + inMethod.merge(key, 1, Integer::sum);
            int nth = inLine.merge(mutation.line() + name.toString() + mutation.change(), 1, Integer::sum);
            Shard shard = filter.shard();
            if (isWanted(mutation.line(), source, numbered)
                    && filter.admits(type.name, name.name())
                    && (shard == null || shard.owns(name))
                    && !isLomboks(mutation, source)) {
                String change = mutation.change() + (nth > 1 ? " (occurrence " + nth + " on the line)" : "");
                MethodNode method = mutation.method();
                mutants.add(new Mutant(
                        mutants.size(),
                        new Fault(name, source.path(), mutation.line(), change, key, order),
                        new Mutant.Origin(module.build(), type.name, method.name, method.desc, digest)));
            }
        }
    }

    /** Where a statement goes on over lines that the compiler did not number, their code counts as that of the line before. */
    private static boolean isWanted(int line, SourceText source, BitSet numbered) {
        int last = line;
        while (last >= 1
                && last < source.lines().size()
                && !numbered.get(last + 1)
                && !ENDS_STATEMENT.matcher(source.lines().get(last - 1)).find()) {
            last++;
        }
        return IntStream.rangeClosed(line, last).anyMatch(source.wanted());
    }

    /** A lambda goes by the name of the method that makes it. */
    private static MethodName nameOf(ClassNode type, MethodNode method) {
        MethodNode named = method;
        if (method.name.startsWith("lambda$")) {
            String around = method.name
                    .split("\\$", -1)[1]
                    .replaceFirst("^new$", MethodName.CONSTRUCTOR)
                    .replaceFirst("^static$", "<clinit>");
            named = type.methods.stream()
                    .filter(each -> each.name.equals(around))
                    .findFirst()
                    .orElse(method);
        }
        return new MethodName(
                type.name.replace('/', '.'),
                named.name,
                Stream.of(Type.getArgumentTypes(named.desc))
                        .map(Type::getClassName)
                        .toList());
    }

    /** Before 1.18.34 Lombok left no mark. Its code has the line of an annotation, or a getter that of its field. */
    private static boolean isLomboks(Mutation mutation, SourceText source) {
        if (mutation.line() < 1
                || mutation.line() > source.lines().size()
                || source.lines().stream().noneMatch(line -> line.startsWith("import lombok."))) {
            return false;
        }
        String text = source.lines().get(mutation.line() - 1);
        MethodNode method = mutation.method();
        boolean onOneLine = Stream.of(method.instructions.toArray())
                .allMatch(each -> !(each instanceof LineNumberNode number) || number.line == mutation.line());
        boolean returnsUnsaid = !method.desc.endsWith("V")
                && !method.name.startsWith("lambda$")
                && !LEAVES.matcher(text).find();
        return ONLY_ANNOTATIONS.matcher(text).matches() || (onOneLine && returnsUnsaid);
    }
}
