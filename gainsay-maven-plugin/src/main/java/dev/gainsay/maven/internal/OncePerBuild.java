package dev.gainsay.maven.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/**
 * Lets a goal that is bound in a parent run once. Maven calls it for every module that inherits it, in any order when
 * the build is parallel, and only by the last call have all their tests run.
 */
final class OncePerBuild {
    private int calls;
    private boolean wanted;

    private OncePerBuild() {}

    /** Whether this is the last call, and some module has not skipped the goal. */
    static boolean isDue(MavenSession session, MojoExecution execution, boolean wantedHere) {
        Optional<List<Object>> binding = binding(session.getCurrentProject(), execution);
        if (execution.getSource() == MojoExecution.Source.CLI || binding.isEmpty()) {
            return wantedHere;
        }
        long modules = session.getProjects().stream()
                .filter(project -> binding(project, execution).equals(binding))
                .count();
        SessionData data = session.getRepositorySession().getData();
        List<Object> key = List.of(OncePerBuild.class, execution.getGoal(), binding.get());
        data.set(key, null, new OncePerBuild());
        return ((OncePerBuild) data.get(key)).take(modules, wantedHere);
    }

    private synchronized boolean take(long modules, boolean wantedHere) {
        wanted |= wantedHere;
        return ++calls % modules == 0 && wanted;
    }

    /** What makes two modules' executions the same one. A module that configures it differently has its own. */
    private static Optional<List<Object>> binding(MavenProject project, MojoExecution execution) {
        return Optional.ofNullable(project.getPlugin(execution.getPlugin().getKey()))
                .map(plugin -> plugin.getExecutionsAsMap().get(execution.getExecutionId()))
                .map(OncePerBuild::identity);
    }

    private static List<Object> identity(PluginExecution bound) {
        return Arrays.asList(
                bound.getId(), bound.getPhase(), bound.getGoals(), Objects.toString(bound.getConfiguration()));
    }
}
