package dev.gainsay.project.internal.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.graph.Dependency;
import org.jspecify.annotations.Nullable;

/**
 * A Maven core extension that takes everything but making classes out of a build, and describes its modules after it.
 *
 * <p>Skip properties would not do: each plugin has its own, and a POM's configuration overrides them. This class is
 * copied into a jar alone, so it has no nested classes.
 */
public final class MavenProbe extends AbstractMavenLifecycleParticipant {
    /** Plugins that judge, document, stamp or ship code, and make none. */
    private static final Pattern NEEDLESS_PLUGIN = Pattern.compile("(maven-)?("
            + "enforcer|apache-rat|checkstyle|pmd|spotbugs|findbugs|spotless|fmt|formatter|spring-javaformat|impsort"
            + "|sortpom|tidy|license|animal-sniffer|forbiddenapis|modernizer|japicmp|revapi|clirr|duplicate-finder"
            + "|dependency-check|jacoco|cobertura|javadoc|source|site|asciidoctor|gpg|cyclonedx|spdx|assembly|invoker"
            + "|surefire|failsafe|frontend|docker|jib|buildnumber|git-commit-id|git-build-hook|githook|git-code-format"
            + "|prettier|ktlint|detekt|rewrite|remote-resources|moditect|spring-boot|gainsay"
            + ")(-maven)?(-plugin)?");

    /** Goals of any plugin whose names say that they only judge. */
    private static final Pattern NEEDLESS_GOAL =
            Pattern.compile("(.*-)?(check|enforce|verify|validate|lint|analyze|audit)(-.*)?");

    private static final Pattern NEEDLESS_FLAG =
            Pattern.compile("(?s)-Werror|-g:.*|-Xdoclint.*|-Xplugin:ErrorProne.*|-Xep.*");
    private static final List<String> LEVELS =
            List.of("source", "target", "release", "testSource", "testTarget", "testRelease");

    /** Set by Maven's container. */
    @Nullable
    ProjectDependenciesResolver resolver;

    @Override
    public void afterSessionStart(MavenSession session) throws MavenExecutionException {
        write(session, List.of());
    }

    @Override
    public void afterProjectsRead(MavenSession session) {
        for (MavenProject project : session.getProjects()) {
            if (!Boolean.parseBoolean(session.getUserProperties().getProperty("gainsay.tests"))) {
                project.setDependencies(
                        without(project.getDependencies(), dependency -> "test".equals(dependency.getScope())));
            }
            for (String level : LEVELS) {
                String key = "maven.compiler." + level;
                if (isRetired(project.getProperties().getProperty(key))) {
                    project.getProperties().setProperty(key, "8");
                }
            }
            project.getBuild()
                    .setPlugins(without(
                            project.getBuildPlugins(),
                            plugin -> NEEDLESS_PLUGIN
                                    .matcher(plugin.getArtifactId())
                                    .matches()));
            project.getBuild().flushPluginMap();
            project.getBuildPlugins().forEach(MavenProbe::trim);
        }
    }

    private static <T> List<T> without(List<T> all, Predicate<? super T> unwanted) {
        List<T> kept = new ArrayList<>(all);
        kept.removeIf(unwanted);
        return kept;
    }

    private static void trim(Plugin plugin) {
        for (PluginExecution execution : plugin.getExecutions()) {
            execution.setGoals(without(execution.getGoals(), NEEDLESS_GOAL.asMatchPredicate()));
        }
        if (plugin.getArtifactId().equals("maven-compiler-plugin")) {
            relax(plugin);
            plugin.getExecutions().forEach(MavenProbe::relax);
        }
    }

    /** Lets warnings pass, keeps line numbers, and lifts language levels that this JDK no longer compiles. */
    private static void relax(ConfigurationContainer compiler) {
        if (!(compiler.getConfiguration() instanceof Xpp3Dom configuration)) {
            return;
        }
        for (int i = configuration.getChildCount() - 1; i >= 0; i--) {
            Xpp3Dom option = configuration.getChild(i);
            String name = option.getName();
            if (List.of("failOnWarning", "debug", "debuglevel").contains(name) || isNeedlessFlag(option)) {
                configuration.removeChild(i);
            } else if (LEVELS.contains(name) && isRetired(option.getValue())) {
                option.setValue("8");
            } else if (name.startsWith("compilerArg")) {
                for (int j = option.getChildCount() - 1; j >= 0; j--) {
                    if (isNeedlessFlag(option.getChild(j))) {
                        option.removeChild(j);
                    }
                }
            }
        }
        compiler.setConfiguration(configuration);
    }

    private static boolean isNeedlessFlag(Xpp3Dom option) {
        return option.getName().equals("Werror")
                || NEEDLESS_FLAG
                        .matcher(Objects.toString(option.getValue(), "").strip())
                        .matches();
    }

    private static boolean isRetired(@Nullable String level) {
        return level != null && level.strip().matches("1\\.[1-7]|[5-7]");
    }

    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        if (session.getResult().hasExceptions()) {
            return;
        }
        List<String> lines = new ArrayList<>();
        for (MavenProject project : session.getProjects()) {
            if (!project.getPackaging().equals("pom")) {
                lines.add("module\t" + project.getBasedir());
                lines.add("classes\t" + project.getBuild().getOutputDirectory());
                lines.add("test-classes\t" + project.getBuild().getTestOutputDirectory());
                project.getCompileSourceRoots().forEach(root -> lines.add("sources\t" + root));
                for (Dependency dependency : dependencies(session, project)) {
                    String kind = dependency.getScope().equals("test") ? "test-dependency" : "dependency";
                    lines.add(kind + "\t" + dependency.getArtifact().getFile());
                }
            }
        }
        write(session, lines);
    }

    /** Compiling resolves only what the compiler needs, which leaves out the runtime scope. */
    private List<Dependency> dependencies(MavenSession session, MavenProject project) throws MavenExecutionException {
        try {
            return Objects.requireNonNull(resolver)
                    .resolve(new DefaultDependencyResolutionRequest(project, session.getRepositorySession()))
                    .getDependencies();
        } catch (DependencyResolutionException e) {
            throw new MavenExecutionException(e.getMessage(), e);
        }
    }

    private static void write(MavenSession session, List<String> lines) throws MavenExecutionException {
        try {
            Files.write(Path.of(session.getUserProperties().getProperty("gainsay.modules")), lines);
        } catch (IOException e) {
            throw new MavenExecutionException("Cannot describe the build to Gainsay", e);
        }
    }
}
