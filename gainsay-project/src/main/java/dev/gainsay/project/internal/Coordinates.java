package dev.gainsay.project.internal;

import dev.gainsay.internal.BadInput;
import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactDescriptorException;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactDescriptorResult;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.TransferEvent;

/** Resolves {@code group:artifact:version} with its dependencies, through the user's Maven settings. */
final class Coordinates implements AutoCloseable {
    private final Context maven;
    private final Consumer<String> progress;

    Coordinates(ContextOverrides.Builder settings, Consumer<String> progress) {
        this.progress = progress;
        try {
            this.maven = new StandaloneStaticRuntime()
                    .create(settings.transferListener(new Downloads()).build());
        } catch (IllegalStateException e) {
            throw new BadInput("Your Maven settings cannot be read (" + cause(e) + "): mend settings.xml.", e);
        }
    }

    static Coordinates withUserSettings(Consumer<String> progress) {
        return new Coordinates(ContextOverrides.create().withUserSettings(true), progress);
    }

    /** Optional dependencies come too when they can be had, so that the classes which use them can be examined. */
    Side resolve(String coordinate) {
        var library = new Dependency(new DefaultArtifact(coordinate), "compile");
        List<Path> jars;
        try {
            jars = jars(new CollectRequest().setRoot(library));
        } catch (DependencyResolutionException withOptional) {
            try {
                jars = jars(new CollectRequest().addDependency(library));
            } catch (DependencyResolutionException e) {
                throw unresolved(coordinate, e);
            }
            progress.accept("Leaving out the optional dependencies of " + coordinate + ": " + cause(withOptional));
        }
        return Side.compiled(coordinate, Jars.check(coordinate, jars.get(0)), jars.subList(1, jars.size()));
    }

    /** The jar with a classifier that was published beside a library's own, if there is one and it can be had. */
    Optional<Path> attachment(String coordinate, String classifier) {
        var library = new DefaultArtifact(coordinate);
        var attached = new DefaultArtifact(
                library.getGroupId(), library.getArtifactId(), classifier, "jar", library.getVersion());
        try {
            return Optional.of(maven.repositorySystem()
                    .resolveArtifact(
                            maven.repositorySystemSession(),
                            new ArtifactRequest(attached, maven.remoteRepositories(), null))
                    .getArtifact()
                    .getFile()
                    .toPath());
        } catch (ArtifactResolutionException absent) {
            return Optional.empty();
        }
    }

    /** What a library's tests run with. One that cannot be had costs only the tests that need it. */
    List<Path> testLibraries(String coordinate) {
        var request = new ArtifactDescriptorRequest(new DefaultArtifact(coordinate), maven.remoteRepositories(), null);
        try {
            ArtifactDescriptorResult pom =
                    maven.repositorySystem().readArtifactDescriptor(maven.repositorySystemSession(), request);
            return jars(new CollectRequest()
                    .setManagedDependencies(pom.getManagedDependencies())
                    .setDependencies(pom.getDependencies().stream()
                            .map(each -> each.setScope("compile").setOptional(false))
                            .toList()));
        } catch (DependencyResolutionException some) {
            return some.getResult().getArtifactResults().stream()
                    .filter(result -> result.isResolved()
                            && result.getArtifact().getExtension().equals("jar"))
                    .map(result -> result.getArtifact().getFile().toPath())
                    .toList();
        } catch (ArtifactDescriptorException e) {
            throw unresolved(coordinate, e);
        }
    }

    /** The library first, then its dependencies in class-path order. */
    private List<Path> jars(CollectRequest request) throws DependencyResolutionException {
        var dependencies = new DependencyRequest(request.setRepositories(maven.remoteRepositories()), null);
        List<Artifact> all = maven
                .repositorySystem()
                .resolveDependencies(maven.repositorySystemSession(), dependencies)
                .getArtifactResults()
                .stream()
                .map(ArtifactResult::getArtifact)
                .toList();
        return all.stream()
                .filter(artifact ->
                        artifact.equals(all.get(0)) || artifact.getExtension().equals("jar"))
                .map(artifact -> artifact.getFile().toPath())
                .toList();
    }

    private static BadInput unresolved(String coordinate, RepositoryException e) {
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (cause instanceof ArtifactNotFoundException missing) {
                Artifact artifact = missing.getArtifact();
                String name = artifact.getGroupId() + ":" + artifact.getArtifactId() + ":" + artifact.getVersion();
                return new BadInput(
                        "No Maven repository has a jar of " + name
                                + (name.equals(coordinate) ? "" : ", which " + coordinate + " needs")
                                + ": check the spelling and the version, or add its repository to settings.xml.",
                        e);
            }
        }
        return new BadInput(
                "Cannot fetch " + coordinate + " (" + cause(e)
                        + "): check the network, and the mirrors in settings.xml.",
                e);
    }

    private static String cause(Throwable e) {
        return e.getCause() == null ? String.valueOf(e.getMessage()) : cause(e.getCause());
    }

    @Override
    public void close() {
        maven.close();
    }

    private final class Downloads extends AbstractTransferListener {
        @Override
        public void transferStarted(TransferEvent event) {
            String file = event.getResource().getResourceName();
            if (file.endsWith(".jar")) {
                progress.accept("Downloading " + file.substring(file.lastIndexOf('/') + 1));
            }
        }
    }
}
