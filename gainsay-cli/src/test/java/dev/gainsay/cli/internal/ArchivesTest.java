package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

@Tag("slow")
class ArchivesTest {
    private static final String TAX = "public class Tax { public static int on(int n) { return n == 7 ? «1¦2» : 0; } }";
    private static final String TILL = "public class Till { public static int charge(int n) { return Tax.on(n); } }";

    @TempDir
    Path folder;

    private byte[] compiled(String side, String type) throws IOException {
        return Files.readAllBytes(folder.resolve(side + "/shop/" + type + ".class"));
    }

    private static byte[] zip(Map<String, byte[]> entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (var entry : new TreeMap<>(entries).entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private String diff() {
        return Ran.gainsay(folder, "diff", "old.jar", "new.jar").out();
    }

    @Test
    void examinesTheApplicationInABootJarWithItsLibraries() throws IOException {
        Versions.of(folder, TAX, TILL);
        for (String side : List.of("old", "new")) {
            Files.write(
                    folder.resolve(side + ".jar"),
                    zip(Map.of(
                            "BOOT-INF/classes/shop/Till.class", compiled(side, "Till"),
                            "BOOT-INF/lib/tax.jar", zip(Map.of("shop/Tax.class", compiled(side, "Tax"))))));
        }

        assertThat(diff()).contains("Till.charge(7)", "1 method behaves differently");
    }

    @Test
    void examinesWhatThisJdkWouldLoadFromAMultiReleaseJarWhateverItsSignature() throws IOException {
        Versions.of(folder, TAX);
        for (String side : List.of("old", "new")) {
            Files.write(
                    folder.resolve(side + ".jar"),
                    zip(Map.of(
                            "META-INF/MANIFEST.MF",
                                    "Manifest-Version: 1.0\nMulti-Release: true\n\nName: shop/Tax.class\nSHA-256-Digest: AAAA\n"
                                            .getBytes(UTF_8),
                            "META-INF/SIGNER.SF", side.getBytes(UTF_8),
                            "META-INF/versions/11/shop/Tax.class", compiled(side, "Tax"),
                            "META-INF/versions/99/shop/Tax.class", new byte[1],
                            "shop/Tax.class", compiled("old", "Tax"))));
        }

        assertThat(diff()).contains("Tax.on(7)").doesNotContain("SIGNER");
    }

    @Test
    void examinesJarsThatTwoSignersSigned() throws IOException, InterruptedException {
        Versions.of(folder, TAX);
        for (String side : List.of("old", "new")) {
            Files.write(folder.resolve(side + ".jar"), zip(Map.of("shop/Tax.class", compiled(side, "Tax"))));
            String store = " -keystore keys -storepass secret ";
            jdkTool("keytool -genkeypair -keyalg EC -dname CN=shop" + store + "-alias " + side);
            jdkTool("jarsigner" + store + side + ".jar " + side);
        }

        assertThat(diff()).contains("Tax.on(7)").doesNotContain("META-INF");
    }

    private void jdkTool(String command) throws IOException, InterruptedException {
        String[] words = command.split(" ");
        words[0] = Path.of(System.getProperty("java.home"), "bin", words[0]).toString();
        Process tool = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(tool.getInputStream().readAllBytes(), UTF_8);
        assertThat(tool.waitFor()).as(said).isZero();
    }

    @Test
    void examinesClassFilesOfJavaFive() throws IOException {
        Versions.of(folder, TAX);
        int majorVersion = 6;
        for (String side : List.of("old", "new")) {
            var withoutFrames = new ClassWriter(0);
            new ClassReader(compiled(side, "Tax")).accept(withoutFrames, ClassReader.SKIP_FRAMES);
            byte[] five = ByteBuffer.wrap(withoutFrames.toByteArray())
                    .putChar(majorVersion, (char) 49)
                    .array();
            Files.write(folder.resolve(side + ".jar"), zip(Map.of("shop/Tax.class", five)));
        }

        assertThat(diff()).contains("Tax.on(7)");
    }

    @Test
    void namesAMissingDependencyAndExaminesTheRest() throws IOException {
        Versions.of(
                folder,
                TAX,
                "public class Extra { public static int rate() { return 1; } }",
                "public class Till { public static int charge(int n) { return Tax.on(n) + Extra.rate(); } }");
        for (String side : List.of("old", "new")) {
            Files.write(
                    folder.resolve(side + ".jar"),
                    zip(Map.of("shop/Tax.class", compiled(side, "Tax"), "shop/Till.class", compiled(side, "Till"))));
        }

        assertThat(Ran.gainsay(folder, "diff", "old.jar", "new.jar", "--budget", "2m")
                        .out())
                .contains("Tax.on(7)")
                .containsPattern("Till.charge\\(int\\): .*shop/Extra.*--class-path");
    }

    @Test
    void answersTheDefaultMethodsOfALibrarysInterface() throws IOException {
        Versions.of(
                folder,
                "public interface Errors { List<String> all(); void add(String error); default boolean any() { return !all().isEmpty(); } }",
                "public class Form { public static int submit(Errors errors) { return errors == null || errors.any() ? 0 : «1¦2»; } }");
        Files.write(folder.resolve("errors.jar"), zip(Map.of("shop/Errors.class", compiled("old", "Errors"))));
        for (String side : List.of("old", "new")) {
            Files.write(folder.resolve(side + ".jar"), zip(Map.of("shop/Form.class", compiled(side, "Form"))));
        }

        assertThat(Ran.gainsay(folder, "diff", "old.jar", "new.jar", "--class-path", "errors.jar")
                        .out())
                .contains("Form.submit(stub(Errors.class, any -> false))");
    }

    @Test
    void refusesAJarThatUnpacksPastTheLimit() throws IOException {
        ByteBuffer jar = ByteBuffer.wrap(zip(Map.of("A.class", new byte[1]))).order(java.nio.ByteOrder.LITTLE_ENDIAN);
        int directory = jar.getInt(jar.limit() - 6);
        int unpackedSize = 24;
        Files.write(
                folder.resolve("old.jar"),
                jar.putInt(directory + unpackedSize, 1 << 30).array());

        Ran.gainsay(folder, "diff", "old.jar", "old.jar").assertRefused("old.jar", "512 MB");
    }
}
