package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.Completeness.Gap;
import dev.gainsay.diff.internal.result.Merger;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.schedule.ChangeEvidence;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompletenessGateTest {
    private static final String[] TYPES = {
        "public class Key { private Key() {} public int size() { return 1; } }",
        "public class Vault { private Vault() {} public int open() { return Door.helper() + new Object().hashCode() % «2¦3»; } }",
        """
        public class Door {
            private static final String BUILT = build();
            private static final String IDLE = String.valueOf(«1¦2»);
            private static String build() { return «"a".trim()¦"a".strip()»; }
            static int helper() { return «"ab".intern().length()¦"ab".strip().length()»; }
            public static String built() { return BUILT; }
            public static int viaHelper() { return helper(); }
            public static int proved(int n) { return «n * 2¦n << 1»; }
            public static int throwsFirst(Key key) { return key.size() + new Object().hashCode() % «2¦3»; }
            public static int partly(Key key) { «"a".intern()¦"a".strip()»; return key == null ? 0 : new Object().hashCode() % «2¦3»; }
            public static Object deleted(Key key) { key.size(); «new Object().notify();¦» return null; }
            public static int throwsLater(Key key) { return «2¦3» * key.size(); }
            public static int refuses(Key key) { int n = «2¦3»; if (key == null) throw new IllegalArgumentException(); return n; }
            private static Key unset;
            public static int unwired(int n) { return n * «2¦3» + unset.size(); }
            public static int unstable() { return System.identityHashCode(new Object()) + «1¦2»; }
            public static void reworded(String s) { if (s == null) throw new NullPointerException(«"a".intern()¦"b".strip()»); }
            «¦private static int added() { return 1; }»
            private static int dead() { return «1¦2»; }
        }"""
    };

    @TempDir
    static Path folder;

    private static Completeness whole;

    private static EditedClasses edited(String name) throws Exception {
        EditedClasses classes = EditedClasses.of(folder.resolve(name), TYPES).inputsPerMethod(200);
        Files.writeString(folder.resolve(name + "/old/my settings.yml"), "port: 1");
        Files.writeString(folder.resolve(name + "/new/my settings.yml"), "port: 2");
        return classes;
    }

    @BeforeAll
    static void diff() throws Exception {
        whole = edited("whole").diff().completeness();
    }

    private static List<String> names(Completeness completeness) {
        return completeness.gaps().stream()
                .map(gap -> gap.place().member().isEmpty()
                        ? gap.place().file()
                        : gap.place().member())
                .toList();
    }

    @Test
    void leavesExactlyWhatWasNeitherProvedNorRun() {
        assertThat(names(whole))
                .containsExactlyInAnyOrder(
                        "Vault.open",
                        "Door.throwsFirst",
                        "Door.throwsLater",
                        "Door.refuses",
                        "Door.unwired",
                        "Door.unstable",
                        "Door.IDLE",
                        "Door.deleted",
                        "Door.dead",
                        "my settings.yml");
        assertThat(whole.examined()).isEqualTo(5);
    }

    @Test
    void saysWhatToDoAboutEach() {
        assertThat(whole.gaps())
                .extracting(Gap::reason)
                .contains(CompletenessGate.UNRUN, CompletenessGate.UNCALLED, CompletenessGate.UNREAD)
                .anyMatch(reason -> reason.contains("no shop.Vault can be built"));
    }

    @Test
    void namesTheMethodThatWouldHaveReadAChangedFile() throws Exception {
        EditedClasses classes = EditedClasses.of(
                folder.resolve("read"),
                "public class Tariff { private Tariff() {} public Object rates() { return getClass().getResource(\"/rates.txt\"); } }");
        Files.writeString(folder.resolve("read/old/rates.txt"), "1");
        Files.writeString(folder.resolve("read/new/rates.txt"), "2");

        assertThat(classes.inputsPerMethod(200).diff().completeness().gaps())
                .extracting(Gap::reason)
                .singleElement()
                .asString()
                .startsWith("Tariff.rates() may depend on what it declares or holds, but no shop.Tariff can be built");
    }

    @Test
    @Tag("slow")
    void passesWhatWasAccepted() throws Exception {
        Set<String> lines = whole.gaps().stream().map(Gap::signature).collect(Collectors.toSet());

        assertThat(edited("accepted").accept(lines).diff().completeness().gaps())
                .isEmpty();
    }

    @Test
    @Tag("slow")
    void mergesShardsToWhatTheWholeRunSays() throws Exception {
        EditedClasses classes = edited("shards");
        Merger merger = new Merger();
        for (int shard = 1; shard <= 3; shard++) {
            merger.add("shard " + shard, classes.shard(shard, 3).diff());
        }

        assertThat(names(merger.whole().completeness())).containsExactlyInAnyOrderElementsOf(names(whole));
        assertThat(merger.whole().completeness().total()).isEqualTo(whole.total());
    }

    @Test
    void answersForEachAssertOfACheck() throws Exception {
        Completeness completeness = EditedClasses.of(folder.resolve("check"), TYPES[0], """
                public class Lock {
                    public static void turn(Key key) {
                        assert new Object().hashCode() != 0 || key == null;
                        if (key != null) {
                            assert new Object().hashCode() > 0;
                        }
                    }
                }""")
                .inputsPerMethod(200)
                .check()
                .completeness();

        assertThat(completeness.total()).isEqualTo(2);
        assertThat(completeness.gaps())
                .singleElement()
                .satisfies(gap -> assertThat(gap.place().lines()).containsExactly(5));
    }

    @Test
    void isNotGreenWithADifferenceWhoseExampleCannotBeRun(@TempDir Path own) throws Exception {
        EditedClasses classes = EditedClasses.of(own, """
                public class Fee {
                    public static int of(int n) {
                        if (StackWalker.getInstance().walk(all -> all.anyMatch(f -> f.getClassName().endsWith("Replayer")))) {
                            throw new OutOfMemoryError();
                        }
                        return «1¦2»;
                    }
                }""");

        assertThat(classes.inputsPerMethod(200).diff().completeness().gaps())
                .extracting(Gap::reason)
                .anyMatch(reason -> reason.startsWith(MethodResult.UNRUNNABLE));
    }

    @Test
    void isNotGreenWithASuspicionOrADeclaredChange() {
        MethodName suspected = new MethodName("shop.Door", "shut", List.of());
        List<MethodResult> methods = List.of(
                MethodResult.unexamined(suspected, Verdict.TESTED, null, "one", false),
                MethodResult.unexamined(
                        new MethodName("shop.Door", "lock", List.of()),
                        Verdict.DECLARED,
                        "it is now synchronized",
                        "two",
                        false),
                MethodResult.accepted(new MethodName("shop.Door", "bolt", List.of()), Verdict.DECLARED, "three"));
        ChangeEvidence evidence =
                new ChangeEvidence(new BitSet(), new BitSet(), new BitSet(), new BitSet(), Set.of(suspected));

        assertThat(new CompletenessGate(List.of(), methods, evidence, Set.of())
                        .judge(List.of())
                        .gaps())
                .extracting(Gap::reason)
                .containsExactly(CompletenessGate.UNREPLAYED, "it is now synchronized");
    }
}
