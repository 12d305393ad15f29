package dev.gainsay.agent.internal.probe;

import dev.gainsay.agent.internal.rewrite.Agent;
import dev.gainsay.agent.internal.rewrite.TransformerChain;
import dev.gainsay.internal.trial.Frames;
import java.lang.instrument.Instrumentation;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Puts probes into a project's own classes, loaded or not: those in folders, those from where a guided test is, and those
 * whose package starts with the same two names as its package does.
 */
final class ProjectProbes implements TransformerChain.Rewriter {
    private static final List<String> TOOLS = List.of(
            "dev.gainsay.agent.",
            "dev.gainsay.bytecode.",
            ClassReader.class.getPackageName(),
            "net.bytebuddy.",
            "org.jacoco.");

    private static @Nullable ProjectProbes installed;

    private final Set<String> locations = new CopyOnWriteArraySet<>();
    private final Set<String> packages = new CopyOnWriteArraySet<>();

    private ProjectProbes() {}

    static synchronized void include(Class<?> home) {
        Instrumentation jvm = Agent.instrumentation();
        boolean first = installed == null;
        ProjectProbes probes = Objects.requireNonNullElseGet(installed, ProjectProbes::new);
        List<Class<?>> before = first ? List.of() : probes.loaded(jvm);
        probes.locations.add(location(home.getProtectionDomain()));
        String[] names = home.getPackageName().split("\\.", -1);
        if (names.length >= 2) {
            probes.packages.add(names[0] + "." + names[1] + ".");
        }
        Set<Class<?>> added = new HashSet<>(probes.loaded(jvm));
        before.forEach(added::remove);
        if (first) {
            installed = probes;
            TransformerChain.add(TransformerChain.Stage.GUIDANCE, probes);
            added.addAll(probes.loaded(jvm));
        }
        TransformerChain.retransform(added);
    }

    private List<Class<?>> loaded(Instrumentation jvm) {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (seesProbes(type.getClassLoader())
                    && jvm.isModifiableClass(type)
                    && isProjects(type.getName(), type.getProtectionDomain())) {
                classes.add(type);
            }
        }
        return classes;
    }

    @Override
    public byte @Nullable [] rewrite(TransformerChain.OfferedClass type, byte[] bytes) {
        ProtectionDomain domain = type.domain();
        return domain != null
                        && seesProbes(type.loader())
                        && isProjects(type.name().replace('/', '.'), domain)
                ? new Instrumenter().instrument(bytes)
                : null;
    }

    private static boolean seesProbes(@Nullable ClassLoader loader) {
        return loader != null && (loader == Probes.class.getClassLoader() || seesProbes(loader.getParent()));
    }

    private boolean isProjects(String name, ProtectionDomain domain) {
        String location = location(domain);
        return (location.endsWith("/")
                        || (!location.isEmpty() && locations.contains(location))
                        || packages.stream().anyMatch(name::startsWith))
                && Frames.isUsers(name)
                && TOOLS.stream().noneMatch(name::startsWith);
    }

    private static String location(ProtectionDomain domain) {
        CodeSource source = domain.getCodeSource();
        return source == null || source.getLocation() == null
                ? ""
                : source.getLocation().toString();
    }
}
