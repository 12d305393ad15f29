package dev.gainsay.project.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.store.Disk;
import dev.gainsay.project.internal.tree.Git;
import dev.gainsay.project.internal.tree.Repository;
import dev.gainsay.project.internal.tree.WorkingTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code main} answers 1 (tag v1), then 3. {@code feature} leaves it at 1, answers 2, and is checked out. */
class RevisionsTest {
    @TempDir
    Path temp;

    private Checkout repo;

    @BeforeEach
    void diverge() throws IOException {
        repo = Checkout.repository(temp).answer("src", "1").commit();
        repo.git("tag", "v1");
        repo.git("branch", "feature");
        repo.answer("src", "3").commit().git("tag", "-a", "-m", "Release", "v3");
        repo.git("checkout", "-q", "feature");
        repo.answer("src", "2").commit();
    }

    @Test
    void aBranchMeansItsMergeBaseAndOtherRevisionsThemselves() throws Exception {
        try (Sides sides = repo.resolve("main", null)) {
            assertThat(sides.old().name()).startsWith("main at its merge base ");
            assertThat(sides.next().sourceRoots()).containsExactly("src");
        }
        assertThat(repo.answers("main", null)).containsExactly(1, 2);
        assertThat(repo.answers("main^0", null)).containsExactly(3, 2);
        assertThat(repo.answers("v3", "HEAD~1")).containsExactly(3, 1);
    }

    @Test
    void aRangeNamesBothSides() throws Exception {
        assertThat(repo.answers("v1..main", null)).containsExactly(1, 3);
        assertThat(repo.answers("main..feature", null)).containsExactly(1, 2);
        assertThat(repo.answers("v3..", null)).containsExactly(3, 2);
        assertThat(repo.answers("v3...feature", null)).containsExactly(1, 2);
        assertThat(repo.answers("feature", "v1")).containsExactly(2, 1);
        repo.assertRefuses("v1..main", "feature", "both sides");
    }

    @Test
    void theWorkingTreeHasEditsAndUntrackedFilesAndNothingOfTheUsersChanges() throws Exception {
        repo.write("src/acme/Gone.java", "does not compile").git("add", "--all");
        Files.delete(repo.top.resolve("src/acme/Gone.java"));
        repo.write(".gitignore", "Ignored.java").write("src/Ignored.java", "does not compile");
        repo.write("src/acme/Fresh.java", "package acme; class Fresh { static int n = 7; }");
        repo.answer("src", "Fresh.n");
        var before = repo.snapshot();
        String status = repo.git("status", "--porcelain");

        assertThat(repo.answers("HEAD", null)).containsExactly(2, 7);

        assertThat(repo.snapshot()).isEqualTo(before);
        assertThat(repo.git("status", "--porcelain")).isEqualTo(status);
    }

    @Test
    void buildsAgainOnlyWhatChanged() throws Exception {
        repo.answers("main", null);
        repo.progress.clear();
        repo.answers("main", null);
        assertThat(repo.progress).isEmpty();

        Path source = repo.top.resolve("src/acme/Answer.java");
        var time = Files.getLastModifiedTime(source);
        repo.answer("src", "9");
        Files.setLastModifiedTime(source, time);
        assertThat(repo.answers("main", null)).containsExactly(1, 9);
        assertThat(repo.progress).containsExactly("Compiling the working tree with javac");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void buildsATreeInWhichALogIsGrowing() throws Exception {
        Path otherOnEveryRead = Path.of("/proc/sys/kernel/random/uuid");
        Files.createSymbolicLink(repo.top.resolve("run.log"), otherOnEveryRead);
        repo.answer("src", "9");

        assertThat(repo.answers("main", null)).containsExactly(1, 9);
    }

    @Test
    void aDamagedBuildIsNamedAndMadeAgain() throws Exception {
        try (Sides sides = repo.resolve("v1", "v3")) {
            Files.copy(
                    sides.next().subject().get(0), sides.old().subject().get(0), StandardCopyOption.REPLACE_EXISTING);
            Files.writeString(sides.next().subject().get(0).resolveSibling("modules.tsv"), "module\t\n");
        }
        assertThat(repo.answers("v1", "v3")).containsExactly(1, 3);
        assertThat(repo.progress).filteredOn(line -> line.contains("damaged")).hasSize(2);
    }

    @Test
    void severalRunsShareTheStore() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(3);
        Callable<List<Object>> run = () -> repo.answers("v1", "v3");
        for (var answers : threads.invokeAll(List.of(run, run, run))) {
            assertThat(answers.get()).containsExactly(1, 3);
        }
        threads.shutdown();
        try (Stream<Path> entries = Files.list(repo.top.resolve(".gainsay/builds/v1"))) {
            assertThat(entries).hasSize(2);
        }
    }

    @Test
    void worksFromASubfolderALinkedWorktreeAndASparseCheckout() throws Exception {
        assertThat(new Checkout(repo.top.resolve("src/acme")).answers("main", null))
                .containsExactly(1, 2);
        repo.git("worktree", "add", "-q", temp.resolve("linked").toString(), "main");
        assertThat(new Checkout(temp.resolve("linked")).answers("v1", null)).containsExactly(1, 3);
        repo.git("sparse-checkout", "set", "elsewhere");
        assertThat(repo.answers("v3", "feature")).containsExactly(3, 2);
        assertThat(repo.top.resolve("src")).doesNotExist();
        assertThat(repo.answers("v3", null)).containsExactly(3, 2);
    }

    @Test
    void aSubmoduleIsAtTheCommitThatTheRevisionUsed() throws Exception {
        var library = Checkout.repository(temp.resolve("library"));
        library.write("lib/Lib.java", "package lib; public class Lib { public static int n = 10; }")
                .commit();
        repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.top.toString(), "vendor");
        repo.answer("src", "lib.Lib.n").commit();
        new Checkout(repo.top.resolve("vendor"))
                .write("lib/Lib.java", "package lib; public class Lib { public static int n = 11; }")
                .commit();
        assertThat(repo.answers("HEAD", null)).containsExactly(10, 11);

        repo.git("mv", "vendor", "moved");
        Disk.delete(repo.top.resolve(".gainsay"));
        assertThat(repo.answers("HEAD", null)).containsExactly(10, 11);

        repo.git("rm", "-qf", "moved");
        Disk.delete(repo.top.resolve(".gainsay"));
        assertThat(repo.answer("src", "12").answers("HEAD", null)).containsExactly(10, 12);
    }

    @Test
    void lineEndsThatGitConvertsAreNoChange() throws Exception {
        String read = "new String(Answer.class.getResourceAsStream(\"%s\").readAllBytes())";
        repo.git("config", "core.autocrlf", "true");
        repo.write(".gitattributes", "*.unix text eol=lf\n*.raw -text\n")
                .write("src/acme/a.txt", "a\n")
                .write("src/acme/b.unix", "b\r\n")
                .write("src/acme/c.raw", "c\n")
                .answer(
                        "src",
                        String.join(" + ", read.formatted("a.txt"), read.formatted("b.unix"), read.formatted("c.raw")))
                .commit();
        repo.write("src/acme/a.txt", "a\nz\n").write("src/acme/c.raw", "c\r\n");
        assertThat(repo.answers("HEAD", null)).containsExactly("a\r\nb\nc\n", "a\r\nz\r\nb\nc\r\n");
    }

    @Test
    void aCopyAnswersGitsQuestionsAndIsNeverDirty() throws IOException {
        var repository = Repository.around(repo.top).orElseThrow();
        repo.answer("src", "7").write("untracked.txt", "");
        repository.commit("v3").copyTo(temp.resolve("old"));
        new WorkingTree(repository).copyTo(temp.resolve("new"));
        repository.commit("HEAD").hideEditsIn(temp.resolve("new"));
        assertThat(new Git(temp.resolve("old")).text("describe")).isEqualTo("v3");
        Git next = new Git(temp.resolve("new"));
        assertThat(next.text("describe", "--tags", "--dirty")).matches("v1-1-g\\p{XDigit}+");
        assertThat(next.text("status", "--porcelain")).isEmpty();
        assertThat(next.text("rev-parse", "--abbrev-ref", "HEAD")).isEqualTo("feature");
        assertThat(next.text("rev-parse", "main")).isEqualTo(repo.git("rev-parse", "main"));
    }

    @Test
    void saysWhyARevisionCannotBeHad() throws IOException {
        repo.assertRefuses("mian", null, "mian", "spelling");
        repo.assertRefuses("main", "--output=x", "--output=x");
        repo.write("v1/notes.txt", "").assertRefuses("v1", null, "both a path and a git revision", "./v1");

        repo.git(
                "clone",
                "-q",
                "--depth=1",
                "--no-single-branch",
                "--no-tags",
                "file://" + repo.top,
                temp.resolve("shallow").toString());
        var shallow = new Checkout(temp.resolve("shallow"));
        shallow.assertRefuses("origin/main", null, "shallow", "git fetch --unshallow");
        shallow.assertRefuses("HEAD~1", null, "shallow", "git fetch --unshallow");
        shallow.assertRefuses("main", null, "name origin/main");
    }

    @Test
    void aFailedBuildGivesTheCompilersReason() throws IOException {
        repo.answer("src", "missing")
                .assertRefuses("main", null, "the working tree", "(src/acme/Answer.java:1", "cannot find symbol");
    }
}
