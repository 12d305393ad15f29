package dev.gainsay.maven.internal;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows what the working tree does differently from an older version, in every module, and fails on a finding. */
@Mojo(name = "diff", aggregator = true, threadSafe = true, defaultPhase = LifecyclePhase.VERIFY)
public final class DiffMojo extends CommandMojo {
    private static final List<String> MAIN_BRANCHES =
            List.of("origin/HEAD", "main", "master", "origin/main", "origin/master");

    /** The old side. By default it is the first that exists of origin/HEAD, main, master, origin/main and origin/master. */
    @Parameter(property = "gainsay.old")
    private @Nullable String old;

    @Override
    List<String> command(File folder) throws IOException, InterruptedException, MojoFailureException {
        return List.of("diff", old == null ? mainBranch(folder) : old);
    }

    private static String mainBranch(File folder) throws IOException, InterruptedException, MojoFailureException {
        for (String branch : MAIN_BRANCHES) {
            Process git = new ProcessBuilder("git", "rev-parse", "--verify", "--quiet", branch)
                    .directory(folder)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
            if (git.waitFor() == 0) {
                return branch;
            }
        }
        throw new MojoFailureException(
                "There is no main branch to compare " + folder + " with: name the old side with -Dgainsay.old=.");
    }
}
