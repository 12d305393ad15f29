package dev.gainsay.project.internal.maven;

import java.io.File;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.maven.eventspy.EventSpy;
import org.eclipse.aether.RepositoryEvent;
import org.eclipse.aether.artifact.Artifact;

/** Notes each snapshot that a build resolves, be it a library, a POM or a plugin. It is copied as {@link MavenProbe} is. */
public final class SnapshotSpy implements EventSpy {
    static final Set<File> SEEN = new ConcurrentSkipListSet<>();

    @Override
    public void init(Context context) {}

    @Override
    @SuppressWarnings("PatternMatchingInstanceof") // Java 8
    public void onEvent(Object event) {
        Artifact artifact = event instanceof RepositoryEvent ? ((RepositoryEvent) event).getArtifact() : null;
        if (artifact != null && artifact.isSnapshot() && artifact.getFile() != null) {
            SEEN.add(artifact.getFile());
        }
    }

    @Override
    public void close() {}
}
