package dev.gainsay.junit.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Trial;
import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

class StoreTest {
    @TempDir
    Path project;

    static class Subject {
        static final List<Integer> SEEN = new ArrayList<>();
        static boolean fixed;
        static int factor;

        @Property
        void small(@ForAll("numbers") int n) {
            SEEN.add(n);
            assertThat(fixed || n < 7777).isTrue();
        }

        static Gen<Integer> numbers() {
            return Gens.ints(0, 1_000_000).map(n -> n * factor);
        }
    }

    private Launched run(boolean fixed, int factor) {
        Subject.SEEN.clear();
        Subject.fixed = fixed;
        Subject.factor = factor;
        return Launched.run(
                Subject.class, "gainsay.store", project.resolve("my data").toString());
    }

    private Path storedFile() throws IOException {
        run(false, 1);
        try (Stream<Path> files = Files.walk(project)) {
            return files.filter(file -> file.toString().endsWith(".txt"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    @Test
    void aFailureIsStoredAndTriedFirstEvenOnceItIsFixed() throws IOException {
        assertThat(storedFile()).hasContent("gainsay failure 2\ni7777\nn = 7777\nend");
        assertThat(project.resolve("my data/.gitignore")).hasContent("*");
        assertThat(run(false, 1).thrown("small")).hasMessageContaining("After 1 try");
        assertThat(run(true, 1).passed(1).printed()).isEmpty();
        assertThat(Subject.SEEN).startsWith(7777);
    }

    @Test
    void aGeneratorThatNowReadsItDifferentlyIsNamedOnce() throws IOException {
        storedFile();
        assertThat(run(true, 2).passed(1).printed())
                .contains("was n = 7777 but the generators now read it as n = 15554");
        assertThat(run(true, 2).printed()).isEmpty();
    }

    @Test
    void aDamagedFileIsNamedAndIgnored() throws IOException {
        Path file = storedFile();
        for (String damaged :
                List.of("", "gainsay failure 1\ni77", "gainsay failure 1\nx1 \0\nend", "gainsay failure 3\n...")) {
            Files.writeString(file, damaged);
            assertThat(run(true, 1).passed(1).printed()).contains("warning: Ignoring " + file);
        }
    }

    @Test
    void aFileThatAnEditorSavedReadsTheSame() throws IOException {
        Path file = storedFile();
        Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n\r\n"));
        assertThat(run(true, 1).printed()).isEmpty();
        assertThat(Subject.SEEN).startsWith(7777);
    }

    @Test
    void aStoreThatCannotBeWrittenStillLeavesTheReport() throws IOException {
        Files.createFile(project.resolve("my data"));
        Launched run = run(false, 1);
        assertThat(run.thrown("small")).hasMessageContaining("n = 7777");
        assertThat(run.printed()).contains("Cannot store the failure");
    }

    @Test
    void replayRunsTheStoredFailureOnceAndIsNeverGreen() throws IOException {
        String[] replay = {"gainsay.store", project.resolve("my data").toString(), "gainsay.replay", "true"};
        assertThat(Launched.run(Subject.class, replay).thrown("small"))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageStartingWith("No failure is stored");
        storedFile();
        Subject.SEEN.clear();
        assertThat(Launched.run(Subject.class, replay).thrown("small"))
                .hasMessageStartingWith("Fails for this stored input: n = 7777\n");
        assertThat(Subject.SEEN).containsExactly(7777);
        Subject.fixed = true;
        assertThat(Launched.run(Subject.class, replay).thrown("small"))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageStartingWith("No stored input fails any more");
        assertThat(Launched.run(Subject.class, "gainsay.replay", "yes").thrown("small"))
                .hasMessage("gainsay.replay is 'yes': give true or false.");
    }

    static final class Account {
        final int id;
        int limit = -1;

        Account(int id) {
            this.id = id;
        }

        void setLimit(int limit) {
            this.limit = limit;
        }
    }

    static class Derived {
        static final Gen<Account> ACCOUNTS = Gens.of(Account.class);
        static final List<String> SEEN = new ArrayList<>();
        static boolean fixed;

        @Property(tries = 20, seed = 1)
        void moves(@ForAll Account from, Trial trial) {
            Account to = trial.draw("to", ACCOUNTS);
            SEEN.add(from.id + " " + from.limit + " " + to.id);
            assertThat(fixed || from.id != 5151 || to.id != 6262).isTrue();
        }
    }

    /** The first edition called no setter after a constructor with parameters, so 6262 would now be read as a limit. */
    @Test
    void aFailureInTheFirstFormatIsTheSameValuesThoughItsTypeIsNowDerivedDifferently() throws IOException {
        String identity = Derived.class.getName() + " moves(" + Account.class.getName() + ",dev.gainsay.Trial)";
        Path folder = project.resolve("failures/Derived.moves-" + Integer.toHexString(identity.hashCode()));
        Files.writeString(
                Files.createDirectories(folder).resolve("0.txt"),
                "gainsay failure 1\ni5151 i6262\nfrom = new Account(5151)\nto = new Account(6262)\nend\n");
        for (int run = 0; run < 2; run++) {
            assertThat(Launched.run(Derived.class, "gainsay.store", project.toString())
                            .thrown("moves"))
                    .hasMessageStartingWith("Fails for this input: from = new Account(5151), to = new Account(6262)\n")
                    .hasMessageEndingWith("delete " + folder);
        }
        Derived.fixed = true;
        Derived.SEEN.clear();
        assertThat(Launched.run(Derived.class, "gainsay.store", project.toString())
                        .passed(1)
                        .printed())
                .isEmpty();
        assertThat(Derived.SEEN).startsWith("5151 -1 6262").anyMatch(seen -> !seen.contains(" -1 "));
    }

    @Test
    void theFolderIsNamedByClassNameAndParameterTypesAlone() throws IOException {
        String identity = Subject.class.getName() + " small(int)";
        assertThat(storedFile().getParent()).hasFileName("Subject.small-" + Integer.toHexString(identity.hashCode()));
    }
}
