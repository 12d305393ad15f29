package dev.gainsay.reduce.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class ErrorKindTest {
    private static String kind(String err) {
        return new ErrorKind("input.py", false).of(new CommandResult(OptionalInt.of(1), "", err, Duration.ZERO));
    }

    @Test
    void aJavaExceptionIsItsInnermostCauseAndTheFirstFrameOutsideTheJdk() {
        assertThat(kind("""
                Exception in thread "main" java.lang.RuntimeException: at offset 12
                \tat app.Main.main(Main.java:3)
                Caused by: java.lang.NumberFormatException: For input string: "x
                y"
                \tat java.base/java.lang.Integer.parseInt(Integer.java:668)
                \tat app.Parser.number(Parser.java:41)
                \t... 1 more
                """)).isEqualTo("java.lang.NumberFormatException at app.Parser.number(Parser.java:41)");
    }

    @Test
    void aStackOverflowHasNoPlace() {
        assertThat(kind("Exception in thread \"main\" java.lang.StackOverflowError\r\n\tat a.B.c(B.java:1)\r\n"))
                .isEqualTo("java.lang.StackOverflowError");
    }

    @Test
    void linesInTheCandidateDoNotCount() {
        String trace = "Traceback (most recent call last):\n  File \"/x/%s\", line 7, in f\n    d[k]\nKeyError: 'k'\n";
        assertThat(kind(trace.formatted("parser.py"))).isEqualTo("KeyError at parser.py:7, in f");
        assertThat(kind(trace.formatted("input.py"))).isEqualTo("KeyError at input.py, in f");
    }

    @Test
    void aJavaScriptErrorHasItsTopFrame() {
        assertThat(kind("TypeError: x is not a function\n    at parse (/app/p.js:3:9)\n    at main (/app/p.js:9:1)\n"))
                .isEqualTo("TypeError at parse (/app/p.js:3:9)");
    }

    @Test
    void aCompilerErrorIsItsMessageWithoutItsPlace() {
        assertThat(kind("a.c:3:9: warning: unused\na.c:14:2: \033[1merror: \033[mtoo few arguments\n"))
                .isEqualTo("error: too few arguments");
        assertThat(kind("A.java:3: error: cannot find symbol\n  f();\n  ^\n  symbol:   method f()\n"))
                .isEqualTo("error: cannot find symbol, symbol: method f()");
    }

    @Test
    void aSanitizerNamesTheFaultAndTheFunction() {
        assertThat(kind("==71==ERROR: at 0x60\nSUMMARY: AddressSanitizer: heap-buffer-overflow a.c:4 in scan\n"))
                .isEqualTo("AddressSanitizer: heap-buffer-overflow in scan");
    }

    @Test
    void anyOtherComplaintLosesItsNumbersAndQuotations() {
        assertThat(kind("reading\nparse error at line 12: unexpected 'abc'\n"))
                .isEqualTo("parse error at line #: unexpected \"\"");
        assertThat(kind("reading\n")).isEmpty();
    }
}
