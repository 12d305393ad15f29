package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DiffCommandTest {
    private static final String PRICES = """
            public class Prices {
                private static int round(int cents) {
                    return cents == 50 ? «0¦100» : 0;
                }
                public static int net(int cents) { return round(cents); }
                public static int gross(int cents) { return round(cents) + 1; }
                public static int flat() { return 1; }
            }""";

    @TempDir
    Path folder;

    @Test
    void groupsTheCallersOfOneHelperUnderItsLine() throws IOException {
        Ran ran = Versions.of(folder, PRICES).diff();

        assertThat(ran.exit()).isEqualTo(Exit.FINDING);
        assertThat(ran.out())
                .startsWith("""
                shop/Prices.java:3  Prices.round
                  Prices.net(50)
                    old: returns 0
                    new: returns 100
                  Also seen through Prices.gross(int)
                """)
                .contains("2 methods behave differently between old and new.")
                .doesNotContain("\033");
    }

    @Test
    void passesWhenOnlyUnchangedCodeIsAskedFor() throws IOException {
        Ran ran = Versions.of(folder, PRICES).diff("--only", "shop.Prices#flat");

        assertThat(ran.exit()).isEqualTo(Exit.OK);
        assertThat(ran.out()).contains("No method is affected by a change");
    }

    @Test
    void refusesBadInputInOneLine() throws IOException {
        Versions versions = Versions.of(folder, PRICES);

        versions.diff("--only", "shop.Nothing").assertRefused("shop.Nothing", "matches no class");
        versions.diff("--only", "shop.Prices#nothing").assertRefused("no method");
        versions.diff("--only", "a#b#c").assertRefused("not a pattern");
        versions.diff("--budget", "soon").assertRefused("soon");
        versions.diff("--jobs", "0").assertRefused("--jobs");
        versions.diff("--fixtures", "shop.Nothing").assertRefused("--fixtures");
        versions.diff("--class-path", "absent.jar").assertRefused("absent.jar");
        versions.diff("--output", "absent/report.txt").assertRefused("absent/report.txt");
        versions.diff("--new-zone", "Nowhere").assertRefused("Nowhere");
        versions.diff("--new-jdk", "old").assertRefused("not a JDK");

        Path compiled = folder.resolve("new/shop/Prices.class");
        Files.write(
                compiled,
                ByteBuffer.wrap(Files.readAllBytes(compiled))
                        .putChar(6, (char) 144)
                        .array());
        versions.diff().assertRefused("needs Java 100", "JAVA_HOME");
    }

    @Test
    void failsOnWhatTheUserChooses() throws IOException {
        Versions versions = Versions.of(
                folder, "public class Api { «public static void gone() {}¦» private int unused() { return «1¦2»; } }");

        assertThat(versions.diff().exit()).isEqualTo(Exit.INCOMPLETE);
        assertThat(versions.diff("--fail-on", "incomplete").exit()).isEqualTo(Exit.INCOMPLETE);
        assertThat(versions.diff("--fail-on", "incomplete,removed").exit()).isEqualTo(Exit.FINDING);
        assertThat(versions.diff("--fail-on", "differs,skipped").exit()).isEqualTo(Exit.OK);
        assertThat(versions.diff("--fail-on", "differs,removed").exit()).isEqualTo(Exit.FINDING);
        Ran unreached = versions.diff("--fail-on", "unreached");
        assertThat(unreached.exit()).isEqualTo(Exit.FINDING);
        assertThat(unreached.out()).contains("Not examined\n  shop/Api.java:1  Api.unused: no method");
    }

    @Test
    void countsAChangedFieldAsReachedWhenWhatIsBuiltFromItIsRead() throws IOException {
        Ran ran = Versions.of(folder, """
                public class Words {
                    static String stem = «"a"¦"b"»;
                    static String word = stem + «"c"¦"d"»;
                    static String idle = «"e"¦"f"»;
                    public static String get() { return word + «1¦2»; }
                }""").diff();

        assertThat(ran.out()).contains("Not examined\n  shop/Words.java:4  Words.idle: ", "Examined 3 of 4 changes.");
    }

    @Test
    void passesNullAsItselfAndNotThroughAFactory() throws IOException {
        Versions versions = Versions.of(folder, """
                public class Option {
                    private Option() {}
                    public static Option none() { return null; }
                    public static boolean isSet(Option option) { return «option != null¦option.hashCode() != 0»; }
                }""");

        assertThat(versions.report("--budget", "15s").get("Option.isSet").example())
                .startsWith("return Option.isSet(null);");
    }

    @Test
    void isNotGreenUntilWhatWasNotExaminedIsAccepted() throws IOException {
        Ran ran = Versions.of(
                        folder,
                        "public class Lonely { private Lonely() {} public int size(Object o) { return o.hashCode() + «1¦2»; } }")
                .diff();

        assertThat(ran.exit()).isEqualTo(Exit.INCOMPLETE);
        assertThat(ran.out()).contains("NOTHING WAS EXAMINED", "Examined 0 of 1 change.", "Not examined: Lonely.size.");
        assertThat(Ran.gainsay(folder, "accept").out()).contains("shop.Lonely#size(java.lang.Object)");
        assertThat(new Versions(folder).diff().exit()).isEqualTo(Exit.OK);
    }

    @Test
    void passesAnAcceptedChangeUntilItIsEditedAgain() throws IOException {
        Versions versions = Versions.of(folder, PRICES);
        Ran.gainsay(folder, "accept").assertRefused("run `gainsay diff` first");
        assertThat(versions.diff().exit()).isEqualTo(Exit.FINDING);

        assertThat(Ran.gainsay(folder, "accept", "--only", "Prices#net").out())
                .contains("shop.Prices#net(int)", "Accepted 1");
        Path file = folder.resolve("gainsay-accepted.txt");
        Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "  # intended\r\n\r\n"));
        assertThat(Ran.gainsay(folder, "accept").out()).contains("shop.Prices#gross(int)", "Accepted 1");
        Ran accepted = versions.diff();
        assertThat(accepted.exit()).isEqualTo(Exit.OK);
        assertThat(accepted.out()).contains("2 accepted");

        assertThat(Versions.of(folder, PRICES.replace("100", "101")).diff().exit())
                .isEqualTo(Exit.FINDING);

        Files.writeString(file, "<<<<<<< HEAD\n", StandardOpenOption.APPEND);
        versions.diff().assertRefused("gainsay-accepted.txt, line 6");
    }

    @Test
    void countsMessagesAndPrintingOnlyWhenStrict() throws IOException {
        Versions versions = Versions.of(folder, """
                public class Talk {
                    public static void refuse() { throw new IllegalStateException(«"no"¦"never"»); }
                    public static void greet() { System.out.print(«"hi"¦"hello"»); }
                }""");

        var report = versions.report("--strict", "--budget", "15s");

        assertThat(report.get("Talk.refuse").example()).endsWith("=> returns \"no\" / returns \"never\"");
        assertThat(report.get("Talk.greet").example()).endsWith("=> returns \"hi\" / returns \"hello\"");
    }

    @Test
    void takesAChangedResourceForAChange() throws IOException {
        Versions versions = Versions.of(folder, """
                public class Texts {
                    public static String of(String key) throws IOException {
                        Properties texts = new Properties();
                        try (InputStream in = Texts.class.getResourceAsStream("notices.properties")) { texts.load(in); }
                        return texts.getProperty(key);
                    }
                }""");
        Files.writeString(folder.resolve("old/shop/notices.properties"), "farewell=bye\n");
        Files.writeString(folder.resolve("new/shop/notices.properties"), "farewell=ciao\n");

        assertThat(versions.diff().out()).startsWith("shop/notices.properties\n  Texts.of(\"farewell\")\n");
    }

    @Test
    void warnsOfADifferenceThatFailOnLeavesOut() throws IOException {
        Ran ran = Versions.of(folder, "public class Rate { public static int get() { return «1¦2»; } }")
                .diff("--fail-on", "removed");

        assertThat(ran.exit()).isEqualTo(Exit.OK);
        assertThat(ran.err()).contains("--fail-on does not name differs");
    }

    @Test
    void comparesOneVersionInTwoEnvironments() throws IOException {
        Versions versions = Versions.of(folder, """
                public class Local {
                    public static String shout(String s) { return s.toUpperCase(); }
                    public static int bytes(String s) { return s.getBytes().length; }
                    public static int offset() { return TimeZone.getDefault().getRawOffset(); }
                }""");

        var report = versions.report(
                "--old-locale",
                "en",
                "--new-locale",
                "tr-TR",
                "--old-charset",
                "UTF-8",
                "--new-charset",
                "ISO-8859-1",
                "--old-zone",
                "UTC",
                "--new-zone",
                "Asia/Tokyo",
                "--skip",
                "Local#new",
                "--budget",
                "10m");

        assertThat(report.get("Local.shout").example())
                .isEqualTo("return Local.shout(\"i\"); => returns \"I\" / returns \"\\u0130\"");
        assertThat(report.get("Local.bytes").example()).endsWith("=> returns 2 / returns 1");
        assertThat(report.get("Local.offset").example()).endsWith("=> returns 0 / returns 32400000");
    }

    @Test
    void survivesAnInputThatStallsTheWorker() throws IOException {
        Versions versions = Versions.of(folder, """
                public class Stall {
                    public static void forever() { «¦"".intern();» java.util.stream.Stream.generate(Object::new).filter(Objects::isNull).findFirst(); }
                    public static int later(int n) { return n == 3 ? «1¦2» : 0; }
                }""");

        var report = versions.report("--jobs", "1", "--budget", "2m");

        assertThat(report.get("Stall.later").example()).startsWith("return Stall.later(3);");
        assertThat(report.get("Stall.forever").text("reason")).contains("stalls");
    }

    @Test
    void writesRegressionTestsThatPassOnlyOnTheNewSide() throws Exception {
        Versions.of(folder, """
                public class Pinned {
                    public static Map<String, int[]> value() { return Map.of("a\\"*/", new int[] {«1¦2»}, "b", new int[0]); }
                    public static void refuses(int n) { «¦if (n == 1) throw new IllegalArgumentException();» }
                    public static void exits(int n) { «¦if (n == 1) System.exit(1);» }
                    public static boolean reads(File file) { return file != null && file.isFile() && file.length() > «2¦0»; }
                    public static int setting() { return Boolean.getBoolean("pinned.fast") ? «1¦2» : 0; }
                    public static int sweeps() {
                        File uploads = new File("uploads");
                        if (!uploads.exists()) return «0¦-1»;
                        return uploads.delete() ? 1 : 2;
                    }
                }""").diff("--format", "junit", "--output", "PinnedTest.java");

        Versions.compile(
                folder.resolve("tests"),
                System.getProperty("java.class.path") + File.pathSeparator + folder.resolve("new"),
                List.of(folder.resolve("PinnedTest.java")));

        assertThat(runPinnedTests("new"))
                .containsExactly(
                        "pinned_exits_1 disabled",
                        "pinned_reads_1 passed",
                        "pinned_refuses_1 passed",
                        "pinned_setting_1 passed",
                        "pinned_sweeps_1 disabled",
                        "pinned_value_1 passed");
        assertThat(runPinnedTests("old"))
                .containsExactly(
                        "pinned_exits_1 disabled",
                        "pinned_reads_1 failed",
                        "pinned_refuses_1 failed",
                        "pinned_setting_1 failed",
                        "pinned_sweeps_1 disabled",
                        "pinned_value_1 failed");
        assertThat(System.getProperty("pinned.fast")).isNull();
    }

    @Test
    void regressionTestsHideNoNameThatAnExampleUses() throws Exception {
        for (String side : List.of("old", "new")) {
            List<Path> sources = new ArrayList<>();
            for (String type : List.of("Example", "Test", "Disabled", "Calc")) {
                sources.add(Files.writeString(
                        folder.resolve(type + ".java"),
                        "%s public class %s { public static String side() { return \"%s\"; } }"
                                .formatted(type.equals("Calc") ? "package example;" : "", type, side)));
            }
            Versions.compile(folder.resolve(side), "", sources);
        }
        new Versions(folder).diff("--format", "junit", "--output", "PinnedTest.java", "--budget", "2m");

        Versions.compile(
                folder.resolve("tests"),
                System.getProperty("java.class.path") + File.pathSeparator + folder.resolve("new"),
                List.of(folder.resolve("PinnedTest.java")));

        assertThat(runPinnedTests("new")).hasSize(4).allMatch(outcome -> outcome.endsWith(" passed"));
    }

    private Set<String> runPinnedTests(String side) throws Exception {
        Set<String> outcomes = new TreeSet<>();
        try (var loader = new URLClassLoader(
                new URL[] {
                    folder.resolve("tests").toUri().toURL(),
                    folder.resolve(side).toUri().toURL()
                },
                getClass().getClassLoader())) {
            Constructor<?> constructor = loader.loadClass("PinnedTest").getDeclaredConstructor();
            constructor.setAccessible(true);
            for (Method test : constructor.getDeclaringClass().getDeclaredMethods()) {
                test.setAccessible(true);
                try {
                    if (test.isAnnotationPresent(org.junit.jupiter.api.Disabled.class)) {
                        outcomes.add(test.getName() + " disabled");
                    } else if (test.isAnnotationPresent(Test.class)) {
                        Object[] arguments = new Object[test.getParameterCount()];
                        for (int i = 0; i < arguments.length; i++) {
                            assertThat(test.getParameters()[i].isAnnotationPresent(TempDir.class))
                                    .isTrue();
                            arguments[i] = Files.createTempDirectory(folder, "own folder");
                        }
                        test.invoke(constructor.newInstance(), arguments);
                        outcomes.add(test.getName() + " passed");
                    }
                } catch (InvocationTargetException failure) {
                    outcomes.add(test.getName() + " failed");
                }
            }
        }
        return outcomes;
    }

    @Test
    void printsWhatItHasAndLeavesNoProcessWhenInterrupted() throws Exception {
        Versions.of(
                folder,
                PRICES,
                "public class Endless { public static String of(String s) { return «s.trim()¦s.trim().trim()»; } }");
        Started run = Started.gainsay(folder, "-Xshare:auto", "diff", "old", "new", "--budget", "10m");
        while (run.process().isAlive() && !Files.readString(run.err()).contains("Found a difference")) {
            Thread.sleep(50);
        }
        List<ProcessHandle> guests = run.process().descendants().toList();

        run.process().toHandle().destroy();
        Ran ran = run.finish();

        assertThat(ran.out()).contains("Prices.round", "when the run was interrupted");
        assertThat(guests).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    }
}
