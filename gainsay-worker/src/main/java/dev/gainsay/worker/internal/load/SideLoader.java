package dev.gainsay.worker.internal.load;

import dev.gainsay.agent.internal.cover.Recorder;
import dev.gainsay.agent.internal.probe.Probes;
import dev.gainsay.agent.internal.sandbox.Sandbox;
import dev.gainsay.agent.internal.simulation.SimulatedCalls;
import dev.gainsay.agent.internal.simulation.SimulatedClock;
import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.worker.internal.world.WorldArguments;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads a class path and the JDK, and nothing else. Unlike a {@code URLClassLoader} it follows no manifest elsewhere. */
public final class SideLoader extends ClassLoader {
    /** What rewritten code calls, and what scenarios make. */
    private static final Map<String, Class<?>> SHARED = Stream.concat(
                    Stream.of(
                            Probes.class,
                            Sandbox.class,
                            Recorder.class,
                            Simulation.class,
                            SimulatedCalls.class,
                            SimulatedClock.class),
                    WorldArguments.STREAMS.stream())
            .collect(Collectors.toMap(Class::getName, type -> type));

    private final ClassPath classPath;
    private final Function<String, byte @Nullable []> classFiles;

    /** A loader whose {@code classFiles} give a class's bytes for the name of its file. */
    public SideLoader(ClassPath classPath, Function<String, byte @Nullable []> classFiles) {
        super(getPlatformClassLoader());
        this.classPath = classPath;
        this.classFiles = classFiles;
    }

    /** Without asking the parent first, which would throw an exception for every class that is not the JDK's. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> known = SHARED.containsKey(name) ? SHARED.get(name) : findLoadedClass(name);
        if (known != null) {
            return known;
        }
        byte[] bytes = isOfJdk(name) ? null : classFiles.apply(name.replace('.', '/') + ".class");
        return bytes == null ? getParent().loadClass(name) : defineClass(name, bytes, 0, bytes.length);
    }

    private static boolean isOfJdk(String name) {
        return JdkPackages.ALL.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))));
    }

    private static final class JdkPackages {
        static final Set<String> ALL = ModuleLayer.boot().modules().stream()
                .flatMap(module -> module.getPackages().stream())
                .collect(Collectors.toSet());
    }

    @Override
    protected @Nullable URL findResource(String name) {
        try {
            return classPath.locate(name).stream().findFirst().orElse(null);
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return Collections.enumeration(classPath.locate(name));
    }
}
