package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Job's command once for each index, with a folder for its volume. */
class KubernetesJobTest {
    @Test
    void everyPodSucceedsAndTheMergeHasTheFinding(@TempDir Path temp) throws IOException {
        var yaml = new YAMLMapper();
        JsonNode job =
                yaml.readTree(Built.ROOT.resolve("examples/ci/kubernetes.yml").toFile());
        JsonNode container = job.at("/spec/template/spec/containers/0");
        String[] command = yaml.treeToValue(container.get("command"), String[].class);
        Folder volume = new Folder(temp).with("XDG_CACHE_HOME", Built.CACHE.toString());
        for (JsonNode variable : container.get("env")) {
            volume = volume.with(
                    variable.get("name").asText(), variable.get("value").asText());
        }
        Files.createSymbolicLink(temp.resolve("gainsay"), Built.HOME);
        assertThat(volume.with("JOB_COMPLETION_INDEX", "0").run(command).expecting(2))
                .contains("old.jar");

        pack(Shop.writeOld(volume, ""), "old.jar");
        pack(Shop.writeNew(volume, ""), "new.jar");
        volume.write("reports/1.json", "{\"what a killed pod left");
        for (int index = 0; index < job.at("/spec/completions").asInt(); index++) {
            volume.with("JOB_COMPLETION_INDEX", String.valueOf(index)).succeed(command);
        }
        volume.run("sh", "-c", "gainsay/bin/" + Built.snippet("pull-requests.md", "gainsay merge"))
                .expecting(1);
        assertThat(volume.read("report.md")).contains(Shop.FINDING);
    }

    private static void pack(Folder volume, String jar) {
        String classes = volume.path().resolve("classes").toString();
        run(
                "javac",
                "-d",
                classes,
                volume.path().resolve("src/main/java/shop/Shipping.java").toString());
        run("jar", "-cf", volume.path().resolve(jar).toString(), "-C", classes, ".");
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
