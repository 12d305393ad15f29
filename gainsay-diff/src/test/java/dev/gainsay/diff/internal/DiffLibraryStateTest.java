package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DiffLibraryStateTest {
    private static final String METERS = """
            package lib; public class Meters { private static final Set<String> NAMES = new HashSet<>();
                public static void register(String name) {
                    int sum = 0; for (int i = 0; i < 2000; i++) sum += i;
                    if (!NAMES.add(name)) throw new IllegalStateException("registered twice"); } }""";
    private static final String TILL = """
            public class Till { public static int fee(int n) {
                lib.Meters.register("fees"); return n «>¦>=» 100 ? 0 : 5; } }""";
    private static final String FLAGS = """
            «¦class Flags { static final boolean ON = System.getProperty("flag") != null; }»""";
    private static final String GATE = "public class Gate { public static int get() { return «0¦Flags.ON ? 1 : 0»; } }";

    @Test
    void takesNeitherARegisteredNameNorAnAddedClassForALibrarysSetUp(@TempDir Path folder) throws Exception {
        Map<String, Reported> methods = EditedClasses.of(folder, METERS, TILL, FLAGS, GATE)
                .unchangedLibrary("lib")
                .inputsPerMethod(2000)
                .methods();

        assertThat(List.of("Till.fee", "Gate.get"))
                .allSatisfy(
                        name -> assertThat(methods.get(name).verdict()).as(name).isEqualTo("differs"));
    }
}
