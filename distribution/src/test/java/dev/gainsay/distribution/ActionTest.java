package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the step of {@code action.yml} as a runner would, in a local repository with a pull request checked out. */
class ActionTest {
    private static final Pattern INPUT = Pattern.compile("\\$\\{\\{ inputs\\.([\\w-]+) }}");

    private Folder runner;
    private Folder project;

    @BeforeEach
    void checkOutAPullRequest(@TempDir Path temp) throws IOException {
        Folder.assumeInstalled("bash");
        runner = new Folder(temp)
                .write("action/distribution/action.sh", Files.readString(Path.of("action.sh")))
                .write("summary", "");
        // In place of the checkout's launcher, which would build the same thing again.
        Files.createSymbolicLink(temp.resolve("action/gainsay"), Built.LAUNCHER);
        project = Shop.writeOld(Folder.repository(temp), "").commit();
        project.succeed("git", "update-ref", "refs/remotes/origin/trunk", "HEAD");
        project = Shop.writeNew(project, "")
                .commit()
                .with("GITHUB_BASE_REF", "trunk")
                .with("GITHUB_ACTION_PATH", temp.resolve("action").toString())
                .with("GITHUB_OUTPUT", temp.resolve("outputs").toString())
                .with("GITHUB_STEP_SUMMARY", temp.resolve("summary").toString())
                .with("RUNNER_TEMP", temp.toString());
    }

    private Folder.Ran act(Map<String, String> inputs) throws IOException {
        JsonNode action =
                new YAMLMapper().readTree(Built.ROOT.resolve("action.yml").toFile());
        JsonNode step = action.at("/runs/steps/0");
        Folder job = project;
        for (Map.Entry<String, JsonNode> variable : step.get("env").properties()) {
            String value = INPUT.matcher(variable.getValue().asText())
                    .replaceAll(input -> Matcher.quoteReplacement(inputs.getOrDefault(
                            input.group(1),
                            action.requiredAt("/inputs/" + input.group(1) + "/default")
                                    .asText())));
            job = job.with(variable.getKey(), value);
        }
        runner.write("outputs", "");
        return job.run("bash", "-e", "-c", step.get("run").asText());
    }

    private Path output(String name) throws IOException {
        return runner.read("outputs")
                .lines()
                .filter(line -> line.startsWith(name + "="))
                .map(line -> Path.of(line.substring(name.length() + 1)))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aFindingFailsTheStepAndIsReportedInEveryFormat() throws IOException {
        List<String> log = act(Map.of("args", "--only 'shop.*'\n--budget 2m\n"))
                .expecting(1)
                .lines()
                .toList();
        assertThat(log).anyMatch(line -> line.contains(Shop.FINDING));
        assertThat(log.get(0)).matches("::stop-commands::\\p{XDigit}{32}");
        assertThat(log).last().isEqualTo(log.get(0).replace("::stop-commands", "") + "::");

        assertThat(runner.read("summary")).contains(Shop.FINDING).isEqualTo(Files.readString(output("markdown")));
        assertThat(output("sarif")).content().contains("2.1.0", "src/main/java/shop/Shipping.java");
        assertThat(output("json")).content().contains("differs");
        assertThat(project.succeed("git", "status", "--porcelain")).isEmpty();
    }

    @Test
    void shardsPassAndTheirMergeJudges() throws IOException {
        Path shards = Files.createDirectory(project.path().resolve("all shards"));
        act(Map.of("shard", "1/2")).expecting(0);
        Files.copy(output("json"), shards.resolve(output("json").getFileName()));
        assertThat(act(Map.of("merge", "all shards")).expecting(2)).contains("2/2");

        act(Map.of("shard", "2/2")).expecting(0);
        Files.copy(output("json"), shards.resolve(output("json").getFileName()));
        assertThat(runner.read("summary")).isEmpty();
        act(Map.of("merge", "all shards", "fail-on", "removed, skipped")).expecting(0);
        assertThat(runner.read("summary")).contains(Shop.FINDING);
        act(Map.of("merge", "all shards", "args", "--fail-on removed")).expecting(0);
        act(Map.of("merge", "all shards", "fail-on", "removed", "args", "--fail-on=differs"))
                .expecting(1);
    }

    @Test
    void mutateReportsWhatTheTestsMissInTheChangedLines() throws IOException {
        project.write("src/test/java/shop/ShippingTest.java", """
                package shop;
                class ShippingTest {
                    @org.junit.jupiter.api.Test void runs() { Shipping.cost(1); }
                }
                """);
        String junit = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.matches(".*(junit-|opentest4j|apiguardian)[^/]*\\.jar")
                        && !entry.contains("gainsay-junit"))
                .collect(Collectors.joining(File.pathSeparator));

        act(Map.of("command", "mutate", "args", "--class-path '" + junit + "'")).expecting(1);

        assertThat(runner.read("summary")).contains("> becomes >= (survived)", Shop.FINDING);
        assertThat(act(Map.of("command", "check")).expecting(2)).contains("neither diff nor mutate");
    }

    @Test
    void badInputIsRefusedAndNeverRun() throws IOException {
        assertThat(act(Map.of("base", "$(touch ran)", "args", "--seed `touch ran`"))
                        .expecting(2))
                .contains("`touch");
        assertThat(project.path().resolve("ran")).doesNotExist();
        assertThat(act(Map.of("args", "--only 'shop")).expecting(2)).contains("quote that is not closed");
        assertThat(act(Map.of("merge", "nowhere")).expecting(2)).contains("no reports in nowhere");
        project = project.with("GITHUB_BASE_REF", "");
        assertThat(act(Map.of()).expecting(2)).contains("give the input 'base'");
    }

    @Test
    void theWorkflowsPassActionlintAndAMisspeltInputWouldNot() throws IOException {
        Folder.assumeInstalled("actionlint");
        String single = local(Built.snippet("pull-requests.md", "on: pull_request"));
        project.write("gainsay/action.yml", Files.readString(Built.ROOT.resolve("action.yml")))
                .write(".github/workflows/single.yml", single)
                .write(".github/workflows/comment.yml", Files.readString(Built.ROOT.resolve("examples/ci/comment.yml")))
                .write(
                        ".github/workflows/matrix.yml",
                        local(Files.readString(Built.ROOT.resolve("examples/ci/matrix.yml"))))
                .succeed("actionlint");
        project.write(".github/workflows/single.yml", single.replace("args:", "arguments:"));
        assertThat(project.run("actionlint").expecting(1)).contains("\"arguments\" is not defined");
    }

    /** Only for a local action does actionlint know the inputs and outputs. */
    private static String local(String workflow) {
        return workflow.replace("uses: OWNER/gainsay@COMMIT", "uses: ./gainsay");
    }
}
