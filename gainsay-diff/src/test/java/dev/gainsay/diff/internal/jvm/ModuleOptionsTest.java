package dev.gainsay.diff.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ModuleOptionsTest {
    @Test
    void takesWhatOpensTheJdkAndNothingElse() {
        assertThat(
                        ModuleOptions.in(
                                List.of(
                                        "@{jacoco} -Dtoken=secret --add-opens java.base/java.util=com.acme --add-opens=com.acme/com.acme=ALL-UNNAMED",
                                        "--add-exports \"java.base/sun.nio.ch=ALL-UNNAMED\" --add-modules=java.sql,com.acme -javaagent:a.jar")))
                .containsExactly(
                        "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
                        "--add-modules=java.sql",
                        "--add-opens=java.base/java.util=ALL-UNNAMED");
    }
}
