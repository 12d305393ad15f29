package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardsTest {
    private static final String RATES = """
            public class Rates {
                private static int base(int n) {
                    if (n == 1) return «1¦10»;
                    if (n == 2) return «2¦20»;
                    if (n == 3) return «3¦30»;
                    return 0;
                }
                public static int one() { return base(1); }
                public static int two() { return base(2); }
                public static int same(int n) { return «n + n¦2 * n»; }
                public static String name(String s) { return s.isEmpty() ? «"none"¦"nothing"» : s; }
                «public static void gone() {}¦public static void come() {}»
                private static int unused() { return «1¦2»; }
            }""";

    @TempDir
    Path folder;

    private Started shard(int index) throws IOException {
        return Started.gainsay(
                folder,
                "-XX:TieredStopAtLevel=1",
                "diff",
                "old",
                "new",
                "--seed",
                "1",
                "--jobs",
                "1",
                "--shard",
                index + "/3",
                "--format",
                "json",
                "--output",
                index + ".json");
    }

    private static String withoutEffort(Ran ran) {
        return ran.out().replaceAll("[\\d,]+ inputs", "");
    }

    @Test
    void mergesProcessesIntoTheWholeRunEvenAfterOneWasKilled() throws Exception {
        Versions versions = Versions.of(folder, RATES);
        Started killed = shard(2);
        while (killed.process().isAlive()
                && killed.process().children().findAny().isEmpty()) {
            Thread.sleep(20);
        }
        killed.process().destroyForcibly();
        killed.finish();
        shard(1).finish();
        shard(3).finish();
        Ran.gainsay(folder, "merge", "1.json", "3.json").assertRefused("2/3");

        shard(2).finish();
        Ran merged = Ran.gainsay(folder, "merge", "3.json", "1.json", "2.json");

        assertThat(merged.exit()).isEqualTo(Exit.FINDING);
        assertThat(merged.out()).contains("3 methods behave differently", "shop/Rates.java:5  Rates.base");
        assertThat(withoutEffort(merged)).isEqualTo(withoutEffort(versions.diff("--no-cache")));
    }

    @Test
    void refusesReportsThatDoNotBelongTogether() throws IOException {
        String api = "public class Api { «public static void gone() {}¦» private int unused() { return «1¦2»; } }";
        Versions versions = Versions.of(folder, api);
        versions.diff("--format", "json", "--output", "whole");
        versions.diff("--format", "json", "--output", "first", "--shard", "1/2");
        versions.diff("--format", "json", "--output", "second", "--shard", "2/2");
        versions.diff("--format", "json", "--output", "of three", "--shard", "2/3");
        versions.diff("--format", "json", "--output", "strict", "--shard", "2/2", "--strict");
        Versions.of(folder, api.replace('2', '3')).diff("--format", "json", "--output", "edited", "--shard", "2/2");
        Files.writeString(
                folder.resolve("cut"),
                Files.readString(folder.resolve("second")).substring(0, 90));

        assertThat(Ran.gainsay(folder, "merge", "first", "second", "--fail-on", "removed")
                        .exit())
                .isEqualTo(Exit.FINDING);
        Ran.gainsay(folder, "merge", "first", "whole").assertRefused("whole run");
        Ran.gainsay(folder, "merge", "first", "first").assertRefused("both shard 1/2");
        Ran.gainsay(folder, "merge", "first", "of three").assertRefused("same count");
        Ran.gainsay(folder, "merge", "first", "strict").assertRefused("different inputs");
        Ran.gainsay(folder, "merge", "first", "edited").assertRefused("different inputs");
        Ran.gainsay(folder, "merge", "first", "cut").assertRefused("cut is not a whole report");
        Ran.gainsay(folder, "merge", "first", "absent").assertRefused("absent");
        versions.diff("--shard", "0/2").assertRefused("--shard 0/2");
        versions.diff("--shard", "2").assertRefused("--shard 2");
    }
}
