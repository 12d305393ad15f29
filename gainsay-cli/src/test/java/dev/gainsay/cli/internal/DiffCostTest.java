package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.cli.internal.Versions.Reported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DiffCostTest {
    private static final String JOIN = """
            public class Words {
                public static String join(List<String> words) {
                    «StringBuilder text = new StringBuilder();¦String text = "";»
                    for (String word : words) { «text.append(word);¦text += word;» }
                    return text.toString();
                }
            }""";

    @TempDir
    Path folder;

    @Test
    void tellsWorseGrowthFromAConstantFactor() throws IOException {
        Path victim = folder.resolve("victim");
        Map<String, Reported> methods =
                Versions.of(folder, JOIN, """
                public class Stock {
                    public static int known(List<Integer> wanted, List<Integer> stock) {
                        «Set<Integer> all = new HashSet<>(stock);¦List<Integer> all = new ArrayList<>(stock);»
                        int count = 0;
                        for (Integer each : wanted) { count += all.contains(each) ? 1 : 0; }
                        return count;
                    }
                    public static int faster(List<Integer> wanted, List<Integer> stock) {
                        «List<Integer> all = new ArrayList<>(stock);¦Set<Integer> all = new HashSet<>(stock);»
                        int count = 0;
                        for (Integer each : wanted) { count += all.contains(each) ? 1 : 0; }
                        return count;
                    }
                    public static long total(int[] amounts) {
                        long sum = 0;
                        for (int round = 0; round < «1¦5»; round++) { sum = 0; for (int amount : amounts) { sum += amount; } }
                        return sum;
                    }
                    public static int[] sorted(int[] a) {
                        «for (int i = 1; i < a.length; i++) { for (int j = i; j > 0 && a[j] < a[j - 1]; j--) { int t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; } }¦
                        Queue<Integer> heap = new PriorityQueue<>();
                        for (int each : a) { heap.add(each); }
                        for (int i = 0; i < a.length; i++) { a[i] = heap.poll(); }»
                        return a;
                    }
                    public static int guarded(int[] amounts) throws IOException {
                        if (amounts.length «> 0¦!= 0») { new FileOutputStream("%s").close(); new java.net.Socket().bind(null); }
                        return 0;
                    }
                }""".formatted(victim)).report("--cost", "--budget", "15s");

        for (String name : List.of("Stock.known", "Words.join")) {
            Reported method = methods.get(name);
            assertThat(method.verdict()).as("%s", method).isEqualTo("slower");
            assertThat(method.text("reason")).isEqualTo("its steps grow as n^2, where they grew as n");
            assertThat(method.text("examples")).contains("steps at size 128", "steps at size 1,024");
        }
        assertThat(methods.get("Stock.faster").verdict()).isNotIn("slower", "differs");
        assertThat(methods.get("Stock.faster").text("notes")).doesNotContain("times", "cost");
        assertThat(methods.get("Stock.total").verdict()).isNotIn("slower", "differs");
        assertThat(methods.get("Stock.total").text("notes")).contains("times the steps");
        assertThat(methods.get("Stock.sorted").verdict()).isNotIn("slower", "differs");
        assertThat(methods.get("Stock.guarded").text("notes"))
                .as("%s", methods.get("Stock.guarded"))
                .contains("no large input was found");
        assertThat(victim).doesNotExist();
    }

    @Test
    void slowerIsAFindingThatCanBeAccepted() throws IOException {
        Versions versions = Versions.of(folder, JOIN);
        Ran ran = versions.diff("--cost", "--budget", "9s");
        assertThat(ran.exit()).as(ran.out()).isEqualTo(Exit.FINDING);
        assertThat(ran.out())
                .contains("1 method has become slower", "is slower: its steps grow as n^2")
                .containsPattern("new: returns in [\\d,]+ steps at size 1,024");
        assertThat(Ran.gainsay(folder, "accept").exit()).isEqualTo(Exit.OK);
        assertThat(versions.diff("--cost").exit()).isEqualTo(Exit.OK);
    }
}
