package dev.gainsay.agent.internal.cover;

import dev.gainsay.agent.internal.rewrite.Agent;
import dev.gainsay.agent.internal.rewrite.TransformerChain;
import dev.gainsay.internal.store.Rows;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Puts probes into the classes that a loader or its descendants take from folders, which is where a project's own are. */
public final class CoverageProbeInstaller implements TransformerChain.Rewriter {
    private final ClassLoader top;
    private final Set<Path> excluded;
    private final BiConsumer<String, String> refused;
    private final Set<String> early = ConcurrentHashMap.newKeySet();
    private final Map<String, ProbedClass> probed = new ConcurrentHashMap<>();

    /** The listener learns the name of each class that goes without probes, and why. */
    public CoverageProbeInstaller(ClassLoader top, Set<Path> excluded, BiConsumer<String, String> refused) {
        this.top = top;
        this.excluded = excluded;
        this.refused = refused;
    }

    public void install() {
        Instrumentation jvm = Agent.instrumentation();
        // The transformer must not be the first to need these, while they are being loaded.
        folder(CoverageProbeInstaller.class.getProtectionDomain());
        TransformerChain.add(TransformerChain.Stage.COVERAGE, this);
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (descends(type.getClassLoader(), top)
                    && jvm.isModifiableClass(type)
                    && isProjects(folder(type.getProtectionDomain()))) {
                loaded.add(type);
                early.add(Type.getInternalName(type));
            }
        }
        TransformerChain.retransform(loaded)
                .forEach(type -> refused.accept(type.getName(), "the JVM would not take it"));
    }

    public void uninstall() {
        TransformerChain.remove(this);
    }

    /** Whether the class was there before the probes, so that its initialiser may have run unseen. */
    public boolean cameEarly(String name) {
        return early.contains(name);
    }

    /** Null unless the class has been loaded. */
    public @Nullable ProbedClass probed(String name) {
        return probed.get(name);
    }

    @Override
    public byte @Nullable [] rewrite(TransformerChain.OfferedClass type, byte[] offered) {
        String name = type.name();
        ClassLoader loader = type.loader();
        Path folder = loader != null ? folder(type.domain()) : null;
        if (loader == null || folder == null || !isProjects(folder)) {
            return null;
        } else if (!descends(loader, top)) {
            if (!descends(top, loader)) {
                Recorder.notes().doubt("it loaded " + name.replace('/', '.') + " where Gainsay cannot watch it");
            }
            return null;
        }
        boolean muted = Recorder.mute(true);
        try {
            Path file = folder.resolve(name + ".class");
            // A proxy or a mock borrows the location of the class that it was made for.
            return Files.isRegularFile(file) ? probe(name, file, offered) : null;
        } catch (IOException | RuntimeException | LinkageError e) {
            refused.accept(name.replace('/', '.'), String.valueOf(e.getMessage()));
            return null;
        } finally {
            Recorder.mute(muted);
        }
    }

    private byte[] probe(String name, Path file, byte[] offered) throws IOException {
        byte[] original = Files.readAllBytes(file);
        ProbeLayout layout = new ProbeLayout(original);
        ClassNode target = layout.node;
        if (!Arrays.equals(original, offered)) {
            target = new ClassNode();
            new ClassReader(offered).accept(target, ClassReader.EXPAND_FRAMES);
        }
        ProbedClass type = ProbedClass.register(file, Rows.digest(original), layout);
        ProbedClass before = probed.putIfAbsent(name, type);
        if (before != null && before.id() != type.id()) {
            throw new IllegalStateException("a second version of it was loaded");
        }
        return ProbeWriter.write(layout, target, type.id());
    }

    private boolean isProjects(@Nullable Path folder) {
        return folder != null && !excluded.contains(folder);
    }

    public static boolean descends(@Nullable ClassLoader loader, ClassLoader from) {
        return loader != null && (loader == from || descends(loader.getParent(), from));
    }

    /** Null for a class that is not from a folder. */
    public static @Nullable Path folder(@Nullable ProtectionDomain domain) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        URL location = source == null ? null : source.getLocation();
        return location != null && location.getPath().endsWith("/") ? path(location) : null;
    }

    /** Null for what is not a file. */
    public static @Nullable Path path(URL location) {
        try {
            return location.getProtocol().equals("file") ? real(new File(location.toURI())) : null;
        } catch (URISyntaxException | IllegalArgumentException unescaped) {
            return real(new File(location.getPath()));
        }
    }

    /** The one name of a file, as class loaders have it. */
    public static Path real(File file) {
        boolean muted = Recorder.mute(true);
        try {
            return file.getCanonicalFile().toPath();
        } catch (IOException e) {
            return file.getAbsoluteFile().toPath();
        } finally {
            Recorder.mute(muted);
        }
    }
}
