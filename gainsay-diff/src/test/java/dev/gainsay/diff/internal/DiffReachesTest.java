package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over edits that lie behind a format, a failure or a long history. */
@Tag("slow")
class DiffReachesTest {
    private static final String[] TYPES = {
        """
        public class Headers {
            public static int big(DataInputStream in) throws IOException {
                return in.readLong() == 0x8123456789ABCDEFL && in.readInt() == 0x77665544 ? «1¦2» : 0;
            }
            public static int little(byte[] bytes) {
                var buffer = java.nio.ByteBuffer.wrap(bytes).order(java.nio.ByteOrder.LITTLE_ENDIAN);
                return buffer.getInt() == 0xCAFED00D && buffer.getShort() == 0x0102 ? «1¦2» : 0;
            }
        }""", """
        public class Stamps {
            public static int iso(String text) { return java.time.OffsetDateTime.parse(text).getYear() > 0 ? «1¦2» : 0; }
            public static int custom(String text) {
                var format = java.time.format.DateTimeFormatter.ofPattern("dd.MM.uuuu 'at' HH'h'");
                return java.time.LocalDateTime.parse(text, format).getYear() > 0 ? «1¦2» : 0;
            }
            public static int legacy(String text) throws Exception {
                return new java.text.SimpleDateFormat("EEE MMM dd, yyyy", Locale.US).parse(text) != null ? «1¦2» : 0;
            }
        }""", """
        public class Limits {
            public static boolean fits(String text) {
                int depth = 0;
                for (char c : text.toCharArray()) {
                    depth += c == '[' ? 1 : c == ']' ? -1 : 0;
                    if (depth < 0 || depth «>¦>=» 40) return false;
                }
                return depth == 0;
            }
            public static boolean isPassing(Throwable failure) {
                return failure.getCause() instanceof java.util.concurrent.TimeoutException && «true¦false»;
            }
        }""", "public interface Rates { int rate() throws IOException; int margin(); }", """
        public class Quotes {
            public static int retried(Rates rates) {
                for (int i = 0; i < «3¦2»; i++) {
                    try { return rates.rate(); } catch (IOException e) { continue; }
                }
                return -1;
            }
            public static int guarded(IntSupplier source) {
                «return source.getAsInt();¦try { return source.getAsInt(); } catch (ArithmeticException e) { return 0; }»
            }
            public static int awaited(java.util.concurrent.CompletableFuture<Integer> rate) {
                return rate.handle((value, failure) -> failure == null ? 0 : «1¦2»).join();
            }
        }""", """
        public class Recent {
            private final Set<String> keys = new HashSet<>();
            public void add(String key) { keys.add(key); }
            public boolean isFull() { return keys.size() «>¦>=» 200; }
        }"""
    };

    @TempDir
    static Path folder;

    private static Map<String, Reported> report;

    @BeforeAll
    static void diff() throws Exception {
        report = EditedClasses.of(folder, TYPES).inputsPerMethod(150_000).methods();
    }

    private static String example(String method) {
        assertThat(report).containsKey(method);
        return report.get(method).example();
    }

    @Test
    void spellsMagicNumbersInBytesOfEitherOrder() {
        assertThat(example("Headers.big")).contains("-127, 35, 69, 103, -119, -85, -51, -17, 119, 102, 85, 68");
        assertThat(example("Headers.little")).contains("13, -48, -2, -54, 2, 1");
    }

    @Test
    void writesTheTextsThatDateParsersAccept() {
        assertThat(example("Stamps.iso")).endsWith("=> returns 1 / returns 2");
        assertThat(example("Stamps.custom")).containsPattern("\\d\\d\\.\\d\\d\\.\\d{4} at \\d\\dh");
        assertThat(example("Stamps.legacy")).endsWith("=> returns 1 / returns 2");
    }

    @Test
    void failsACollaboratorWithWhatTheChangedCodeCatches() {
        assertThat(example("Quotes.retried"))
                .contains("new Semaphore(2)", "throw new IOException();")
                .endsWith("=> returns 0 / returns -1");
        assertThat(example("Quotes.guarded")).endsWith("=> throws ArithmeticException / returns 0");
        assertThat(example("Quotes.awaited")).contains("failedFuture(");
    }

    @Test
    void nestsBracketsUpToALimit() {
        assertThat(example("Limits.fits"))
                .containsPattern("\\[{40}|\"\\[\"\\.repeat\\(40\\)")
                .endsWith("=> returns true / returns false");
    }

    @Test
    void passesTheExceptionsThatTheChangedCodeTellsApart() {
        assertThat(example("Limits.isPassing")).contains("new TimeoutException()");
    }

    @Test
    void repeatsACallUntilAThresholdIsMet() {
        assertThat(example("Recent.isFull"))
                .contains("for (int i = 0; i < ", "i++) recent.add(Integer.toString(i));")
                .endsWith("=> returns false / returns true");
    }
}
