package dev.gainsay.maven.internal;

import java.io.File;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Shows the smallest input that breaks each assert, in every module, and fails on a finding. */
@Mojo(name = "check", aggregator = true, threadSafe = true, defaultPhase = LifecyclePhase.VERIFY)
public final class CheckMojo extends CommandMojo {
    @Override
    List<String> command(File folder) {
        return List.of("check");
    }
}
