package dev.gainsay.diff.internal.pairing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.EditedClasses;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.select.Selection;
import dev.gainsay.worker.internal.protocol.MemberMap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What is paired with what, without running anything. */
class NameAlignmentTest {
    private static final Pattern TYPE_START = Pattern.compile("\n(?=\\S)");

    @TempDir
    Path folder;

    /** Each case of {@code pairings.txt} starts with {@code == title: expected}. Its classes end in its number. */
    @TestFactory
    Stream<DynamicTest> pairsWhatWasReplacedAndNothingElse() throws IOException {
        List<String> cases;
        try (InputStream in = getClass().getResourceAsStream("pairings.txt")) {
            cases = Stream.of(new String(in.readAllBytes(), UTF_8).split("(?m)^== "))
                    .skip(1)
                    .toList();
        }
        EditedClasses.of(
                folder,
                cases.stream()
                        .flatMap(text -> TYPE_START.splitAsStream(text.strip()).skip(1))
                        .toArray(String[]::new));
        return IntStream.range(0, cases.size()).mapToObj(i -> {
            String[] heading = cases.get(i).lines().findFirst().orElseThrow().split(": ?", 2);
            return DynamicTest.dynamicTest(heading[0], () -> {
                List<String> found = aligned(isolate(i + 1), (old, next) -> describe(next.members()));
                assertThat(String.join(", ", found)).isEqualTo(heading[1]);
            });
        });
    }

    private Path isolate(int number) throws IOException {
        Path alone = folder.resolve("case" + number);
        for (String side : List.of("old/shop", "new/shop")) {
            Path into = Files.createDirectories(alone.resolve(side));
            try (var files = Files.newDirectoryStream(folder.resolve(side), "?" + number + "[$.]*")) {
                for (Path file : files) {
                    Files.copy(file, into.resolve(file.getFileName()));
                }
            }
        }
        return alone;
    }

    private static List<String> describe(MemberMap members) {
        return Stream.concat(
                        members.classes().entrySet().stream().map(pair -> pair.getKey() + " is " + pair.getValue()),
                        members.methods().entrySet().stream()
                                .map(pair -> pair.getKey().brief().replaceFirst("\\(.*", "") + " "
                                        + pair.getValue().relation() + " "
                                        + pair.getValue().name().name()))
                .map(line -> line.replace("shop.", ""))
                .sorted()
                .toList();
    }

    @Test
    void aPureRenameLeavesNothingToRun() throws IOException {
        EditedClasses.of(
                folder,
                "public interface Rule { boolean «ok¦accepts»(int n); }",
                """
                public class «Till¦CashTill» {
                    private int «sum¦total»;
                    private Rule «positive¦positiveRule»() { return n -> n > 0; }
                    public void «add¦addCents»(int n) { if («positive¦positiveRule»().«ok¦accepts»(n)) «sum¦total» += n; }
                    public int read() { return new Object() { int get() { return «sum¦total»; } }.get(); }
                    public boolean isEmpty() { return «sum¦total» == 0; }
                }""",
                "public class Shop { public static int open() { return new «Till¦CashTill»().read(); } }");
        Selection selection = select();
        assertThat(selection.targets()).isEmpty();
        assertThat(selection.settled()).hasSize(5).allMatch(result -> result.verdict() == Verdict.PROVED);
    }

    @Test
    void listsARenamedClassThatHasNoMethods() throws IOException {
        EditedClasses.of(
                folder,
                "public interface «Tag¦Marker» {}",
                "public class Box implements «Tag¦Marker» { public static boolean is(Object o) { return o instanceof «Tag¦Marker»; } }");
        assertThat(select().settled())
                .singleElement()
                .satisfies(result -> assertThat(result.method().type()).isEqualTo("shop.Tag"));
    }

    @Test
    void anOverrideThatWasLostInARenameIsAChange() throws IOException {
        EditedClasses.of(
                folder,
                "public class Fare { public int «price¦cost»() { return 7; } public int total() { return «price¦cost»() + 1; } }",
                "public class NightFare extends Fare { public int «price¦priceNow»() { return 9; } }");
        assertThat(select().targets()).anyMatch(target -> target.name().name().equals("total"));
    }

    @Test
    void aPatternMayGiveEitherName() throws IOException {
        EditedClasses.of(
                folder,
                "public class Fees { public int «calcFee¦lateFee»(int n) { return Math.abs(n) + «1¦2»; } public int other() { return «1¦2»; } }");
        for (String pattern : List.of("Fees#calcFee", "Fees#lateFee")) {
            assertThat(select(pattern).targets())
                    .extracting(target -> target.name().name())
                    .containsExactly("calcFee");
        }
    }

    @Test
    void aClassThatNeedsItsNewPackageIsNotExamined() throws IOException {
        EditedClasses.of(
                folder,
                "package shop.tax; class Rates { static int vat() { return 20; } }",
                "package «shop¦shop.tax»; public class Vat { public int on(int net) { return net * «20¦Rates.vat()»; } }");
        assertThat(select().settled())
                .filteredOn(result -> result.verdict() == Verdict.SKIPPED)
                .singleElement()
                .satisfies(result -> assertThat(result.reason()).contains("shop.tax.Vat", "needs the package"));
    }

    private Selection select(String... only) throws IOException {
        return aligned(folder, (old, next) -> new Selection(old, next, new Filter(List.of(only), List.of()), false));
    }

    private static <T> T aligned(Path sides, BiFunction<Codebase, Codebase, T> reader) throws IOException {
        Nests nests = new Nests();
        try (Codebase old = open(sides.resolve("old"), nests);
                Codebase next = NameAlignment.of(
                        old, open(sides.resolve("new"), nests), Files.createTempDirectory(sides, "scratch"))) {
            return reader.apply(old, next);
        }
    }

    private static Codebase open(Path classes, Nests nests) {
        return new Codebase(
                List.of(classes), List.of(classes), nests, Runtime.version().feature());
    }
}
