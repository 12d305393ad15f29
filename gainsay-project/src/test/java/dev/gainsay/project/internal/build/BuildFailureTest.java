package dev.gainsay.project.internal.build;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BuildFailureTest {
    @Test
    void aCompilerErrorSaysMoreThanAWarningOrTheToolsSummary() {
        assertThat(new BuildFailure("""
                src/A.java:3: warning: [removal] Integer(int) is deprecated
                src/B.java:1: error: cannot find symbol

                * What went wrong:
                Execution failed for task ':compileJava'.

                """)).hasMessage("src/B.java:1: error: cannot find symbol");
    }

    @Test
    void otherwiseTheToolsOwnReasonIsGiven() {
        assertThat(new BuildFailure("""
                FAILURE: Build failed with an exception.

                * What went wrong:
                Could not resolve all files.
                > Could not find acme:lib:1.

                * Try:
                """)).hasMessage("Could not resolve all files. > Could not find acme:lib:1.");
        assertThat(new BuildFailure("[ERROR] Could not find artifact acme:lib:jar:1 -> [Help 1]\n[ERROR] More\n"))
                .hasMessage("Could not find artifact acme:lib:jar:1");
    }
}
