package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SarifPlacesTest {
    @Test
    void aDeletedGuardAndADeletedFileHaveTheirPlacesAfterAMerge(@TempDir Path folder) throws IOException {
        String fees = """
                package shop;
                public class Fees {
                    public static int of(int cents) {
                        int tenth = cents / 10;
                        int fee = tenth + 1;%s
                        return fee;
                    }%s
                }
                """;
        write(
                folder,
                "old",
                "Fees",
                fees.formatted(
                        "\nif (cents < 0) {\nreturn refuse();\n}",
                        "\nprivate static int refuse() {\nthrow new IllegalArgumentException();\n}"));
        write(folder, "old", "Gone", "package shop; public class Gone { public static void run() {} }");
        write(folder, "new", "Fees", fees.formatted("", ""));
        Ran.gainsay(folder, "diff", "old", "new", "--shard", "1/1", "--format", "json", "--output", "1.json");

        String sarif = Ran.gainsay(folder, "merge", "1.json", "--format", "sarif")
                .out()
                .replaceAll("[\\s\"]", "");

        assertThat(sarif).contains("src/shop/Gone.java}", "uri:new/src/shop/Fees.java},region:{startLine:6,endLine:6}");
    }

    private static void write(Path folder, String side, String name, String source) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve(side + "/src/shop")).resolve(name + ".java"), source);
    }
}
