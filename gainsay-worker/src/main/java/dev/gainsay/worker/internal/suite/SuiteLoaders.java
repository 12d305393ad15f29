package dev.gainsay.worker.internal.suite;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.worker.internal.protocol.SuiteSetup;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Two class loaders: one for the libraries, and below it one for the project, which is cheap to replace. Neither sees
 * the libraries that Gainsay itself uses.
 */
final class SuiteLoaders {
    private static final String FRAMEWORK = "dev.gainsay.worker.internal.suite.platform.";
    /** The project's tests may depend on a copy of Gainsay, but these must be the classes that its runner has. */
    private static final Pattern SHARED = Pattern.compile("dev\\.gainsay\\.(worker\\.|agent\\.internal\\.mutant\\.)");

    private static final ClassLoader GAINSAY = SuiteLoaders.class.getClassLoader();

    private final SuiteSetup setup;
    private final TestProbe probe;
    private final ClassPath own;
    private Libraries libraries;
    private Project project;

    SuiteLoaders(SuiteSetup setup, TestProbe probe) throws IOException {
        this.setup = setup;
        this.probe = probe;
        own = new ClassPath(setup.classPath().stream()
                .filter(entry -> setup.main().contains(entry) || setup.tests().contains(entry))
                .map(Path::of)
                .toList());
        libraries = new Libraries();
        project = new Project(libraries);
    }

    ClassLoader project() {
        return project;
    }

    /** The libraries go too if one of them has linked to a class of the project, which the JVM never forgets. */
    void reload() throws IOException {
        if (libraries.usesProject) {
            libraries = new Libraries();
        }
        project = new Project(libraries);
        probe.unloaded();
    }

    TestFramework framework() throws ReflectiveOperationException {
        if (libraries.framework == null) {
            libraries.framework = (TestFramework) libraries
                    .loadClass(FRAMEWORK + "PlatformLauncher")
                    .getConstructor(long.class)
                    .newInstance(setup.seed());
        }
        return libraries.framework;
    }

    private static String fileOf(String name) {
        return name.replace('.', '/') + ".class";
    }

    private URL[] urls() throws MalformedURLException {
        List<URL> urls = new ArrayList<>();
        for (String entry : setup.classPath()) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return urls.toArray(URL[]::new);
    }

    /** It finds the project's resources too, so that they keep their order. */
    private final class Libraries extends URLClassLoader {
        static {
            registerAsParallelCapable();
        }

        volatile boolean usesProject;

        @Nullable
        TestFramework framework;

        Libraries() throws MalformedURLException {
            super(urls(), getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (own.files().containsKey(fileOf(name))) {
                usesProject = true;
                return project.loadClass(name);
            } else if (name.startsWith(FRAMEWORK)) {
                return copy(name);
            }
            if (SHARED.matcher(name).lookingAt()) {
                return GAINSAY.loadClass(name);
            }
            boolean isGainsays = name.startsWith("dev.gainsay.agent.");
            return isGainsays && findResource(fileOf(name)) == null ? GAINSAY.loadClass(name) : super.findClass(name);
        }

        private Class<?> copy(String name) throws ClassNotFoundException {
            try (InputStream in = Objects.requireNonNull(GAINSAY.getResourceAsStream(fileOf(name)))) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    private final class Project extends SecureClassLoader {
        static {
            registerAsParallelCapable();
        }

        Project(Libraries parent) {
            super(parent);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Path entry = own.files().get(fileOf(name));
            if (entry == null) {
                return getParent().loadClass(name);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> known = findLoadedClass(name);
                return known != null ? known : define(name, entry);
            }
        }

        private Class<?> define(String name, Path entry) throws ClassNotFoundException {
            byte[] bytes = probe.rewrite(
                    name,
                    Objects.requireNonNull(own.read(fileOf(name))),
                    setup.tests().contains(entry.toString()));
            try {
                return defineClass(
                        name,
                        bytes,
                        0,
                        bytes.length,
                        new CodeSource(entry.toUri().toURL(), (CodeSigner[]) null));
            } catch (MalformedURLException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
