package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import dev.gainsay.diff.internal.result.Given;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Code that uses files, time, settings, randomness, streams and threads. One run serves all the cases. */
@Tag("slow")
class DiffSurroundingsTest {
    private static final String IMPORTS =
            "package shop; import java.nio.file.*; import java.time.*; import java.util.concurrent.*; import java.util.zip.*; ";

    private static final List<String> DIFFERING = List.of(
            """
            public class Journal { public static void log(int n) throws IOException {
                try (Writer out = new FileWriter("journal.log"«, true¦»)) { out.write("n" + n); } } }""",
            """
            public class Sweeper { public static int sweep() {
                File[] all = new File("uploads").listFiles(); if (all == null) return 0;
                for (File each : all) if («each.getName().endsWith(".tmp")¦true») each.delete();
                return 1; } }""",
            """
            public class Lines { public static long count(Path file) throws IOException {
                return Files.readAllLines(file).stream()«.filter(line -> !line.isEmpty())¦».count(); } }""",
            """
            public class Backup { public static void copy(Path from, Path to) throws IOException {
                Files.copy(from, to«, StandardCopyOption.REPLACE_EXISTING¦»); } }""",
            """
            public class Dotfile { public static String theme() throws IOException {
                Properties all = new Properties();
                try (Reader in = new FileReader(new File(System.getProperty("user.home"), ".shop/config"))) { all.load(in); }
                return all.getProperty("theme", "")«¦.toUpperCase(Locale.ROOT)»; } }""",
            """
            public class SystemLog { public static void note() throws IOException {
                Files.writeString(Path.of("/var/log/shop/app.log"), "«started¦stopped»"); } }""",
            """
            public class Spool { public static void spool(String text) throws IOException {
                Path file = Files.createTempFile("spool", null); Files.writeString(file, "x"); «Files.delete(file);¦» } }""",
            """
            public class Snapshots { static { new File("snapshots").mkdir(); }
                public static void save() throws IOException { Files.write(Path.of("snapshots/last"), new byte[] {-1, «1¦2»}); } }""",
            """
            public class Ageing { public static boolean isOld(File file) {
                return file.exists() && System.currentTimeMillis() - file.lastModified() > «3_600_000¦360_000»; } }""",
            """
            public class Region { private static final String NAME = System.getenv("REGION");
                public static int tax() { return "north".equals(NAME) ? «7¦9» : 5; } }""",
            """
            public class Switches { public static boolean isOn() {
                return «Boolean.parseBoolean(System.getenv().get("FAST"))¦System.getenv().containsKey("FAST")»; } }""",
            """
            public class Billing { public static boolean isLastDay() { LocalDate today = LocalDate.now(ZoneOffset.UTC);
                return today.getDayOfMonth() == today.getMonth().«length(today.isLeapYear())¦minLength()»; } }""",
            """
            public class Tomorrow { public static Instant wake() { ZonedDateTime now = ZonedDateTime.now(ZoneId.of("Europe/Berlin"));
                return now.«plusDays(1)¦plusHours(24)».toInstant(); } }""",
            """
            public class Lease { private final Map<String, Instant> ends = new HashMap<>();
                public void take(String key) { ends.put(key, Instant.now().plus(Duration.ofMinutes(15))); }
                public boolean holds(String key) { Instant end = ends.get(key);
                    return end != null && Instant.now().isBefore(end«¦.plusSeconds(3600)»); } }""",
            """
            public class Handed { private final Clock clock; private final Instant made;
                public Handed(Clock clock) { this.clock = clock; made = clock.instant(); }
                public boolean isStale() { return Duration.between(made, clock.instant()).toMinutes() > «10¦120»; } }""",
            """
            public class Rotation { public static boolean isFull() { return new File("app.log").length() > «1_000_000¦100_000»; } }""",
            """
            public class Backoff { public static int send() throws InterruptedException { Thread.sleep(«10¦10_000»); return 1; } }""",
            """
            public class Deadline { public static String fetch() throws Exception {
                ExecutorService pool = Executors.newSingleThreadExecutor();
                try { return pool.submit(() -> { Thread.sleep(20_000); return "data"; }).get(«30¦10», TimeUnit.SECONDS); }
                catch (TimeoutException late) { return "late"; } } }""",
            """
            public class Mailer { private final ExecutorService pool = Executors.newFixedThreadPool(1);
                public void send(Consumer<String> outbox) { pool.execute(() -> outbox.accept("«hello¦goodbye»")); } }""",
            """
            public class Orders { public static String id() { return "«order¦ordre»-" + UUID.randomUUID(); } }""",
            """
            public class Percent { private static final Random RANDOM = new Random();
                public static int draw() { return RANDOM.nextInt(«20¦21»); } }""",
            """
            public class Spinner { public static int spin() { return new Random(System.nanoTime()).nextInt(«6¦7»); } }""",
            """
            public class Reseeded { public static int draw() { return new Random(«42¦43»).nextInt(100); } }""",
            """
            public class Leftover { public static long size(File file) {
                new File("orders.db").deleteOnExit(); return file.length() + «1¦2»; } }""",
            """
            public class Farewell { public static int start() {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> new File("orders.db").delete())); return «1¦2»; } }""",
            """
            public class Reaper { public static int start() throws InterruptedException {
                Executors.newScheduledThreadPool(1).schedule(() -> new File("orders.db").delete(), 1, TimeUnit.MINUTES);
                Thread.sleep(10); return «1¦2»; } }""",
            """
            public class Alarm { public static int start() throws InterruptedException {
                new Timer(true).schedule(new TimerTask() { public void run() { new File("orders.db").delete(); } }, 60_000);
                Thread.sleep(10); return «1¦2»; } }""",
            """
            public class Tokens { public static byte[] fresh() {
                byte[] bytes = new byte[«16¦8»]; new java.security.SecureRandom().nextBytes(bytes); return bytes; } }""",
            """
            public class Slurp { public static int size(InputStream in) throws IOException {
                return «in.readAllBytes().length¦in.readNBytes(in.available()).length»; } }""",
            """
            public class Peek { public static int first(Reader in) throws IOException {
                «if (!in.markSupported()) in = new BufferedReader(in);¦» in.mark(1); int c = in.read(); in.reset(); return c; } }""",
            """
            public class Export { public static void write(Writer out) throws IOException { out.write("a"); «¦out.close();» } }""",
            """
            public class Quietly { public static boolean send(OutputStream out) {
                try { out.write(1); return true; } catch (IOException e) { return «false¦true»; } } }""",
            """
            public class Cookie { public static boolean isAdmin(String cookie) {
                return new String(Base64.getDecoder().decode(cookie)).«equals¦startsWith»("role=admin"); } }""",
            """
            public class Archive { public static int size(InputStream in) throws IOException {
                ZipInputStream zip = new ZipInputStream(in); int n = 0;
                for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) n += «entry.isDirectory() ? 0 : 1¦1»;
                return n; } }""",
            """
            public class Packet { public static int first(byte[] packet) {
                CRC32 sum = new CRC32(); sum.update(packet, 0, packet.length - 4);
                if (java.nio.ByteBuffer.wrap(packet).getInt(packet.length - 4) != (int) sum.getValue() || packet.length < 7) return -1;
                return packet[0]« & 0xFF¦»; } }""");

    private static final List<String> ALIKE = List.of("""
            public class Atomic { public static void save(int n) throws IOException {
                if (new File("state").exists()) return;
                «try (var out = new PrintStream("state")) { out.print(n); }¦Path draft = Files.createTempFile("draft", "");
                Files.writeString(draft, "" + n); Files.move(draft, Path.of("state"));» } }""", """
            public class Probe { public static boolean has(String name) {
                return «new File("conf").isDirectory()¦Files.isDirectory(Path.of("conf"))»; } }""", """
            public class Seconds { public static long now() {
                return «new Date().getTime() / 1000¦Instant.now().getEpochSecond()»; } }""", """
            public class Ids { public static String next() {
                «¦UUID.randomUUID();» return "id-" + UUID.randomUUID(); } }""", """
            public class Shuffled { public static int pick() { List<Integer> all = new ArrayList<>(List.of(1, 2, 3));
                «Collections.shuffle(all); return all.get(0);¦return all.get(ThreadLocalRandom.current().nextInt(3));» } }""", """
            public class Die { public static int roll() { return new Random(«System.nanoTime()¦»).nextInt(6); } }""", """
            public class Ticket { public static int draw() { Random random = new Random();
                random.setSeed(«System.currentTimeMillis() + 7¦System.nanoTime()»); return random.nextInt(1_000_000); } }""", """
            public class Salted { private static final long SALT = «new Random().nextLong()¦new Random().nextLong() + 1»;
                public static long mix(int n) { return SALT ^ n; } }""", """
            public class Copier { public static void copy(InputStream in, OutputStream out) throws IOException {
                «for (int b; (b = in.read()) >= 0; ) out.write(b);¦for (int b = in.read(); b != -1; b = in.read()) out.write(b);» } }""", """
            public class Note { public static void save(int n) throws IOException {
                «try (Writer out = new FileWriter("note")) { out.write("n" + n); }¦Files.writeString(Path.of("note"), "n" + n);» } }""", """
            public class Pump { public static void pump(InputStream in, OutputStream out) throws IOException {
                Objects.requireNonNull(out); «out.write(in.readAllBytes());¦in.transferTo(out);» } }""", """
            public class Later { public static int twice(int n) {
                return «2 * n¦CompletableFuture.supplyAsync(() -> 2 * n).join()»; } }""");

    private static final String REMOTE = """
            public class Remote { public static int ping() throws IOException {
                new java.net.Socket().bind(null); return «1¦2»; } }""";

    private static Map<String, Reported> methods;

    @BeforeAll
    static void diff(@TempDir Path folder) throws Exception {
        String[] types = Stream.of(DIFFERING, ALIKE, List.of(REMOTE))
                .flatMap(List::stream)
                .map(type -> IMPORTS + type)
                .toArray(String[]::new);
        methods = EditedClasses.of(folder, types).inputsPerMethod(2000).methods();
    }

    private static Stream<Reported> methodsOf(String type) {
        String name = type.split(" ", 4)[2] + ".";
        return methods.entrySet().stream()
                .filter(method -> method.getKey().startsWith(name))
                .map(Map.Entry::getValue);
    }

    private static Given given(String method) {
        return methods.get(method).result().examples().get(0).given();
    }

    @Test
    void findsEachDifference() {
        assertThat(DIFFERING.stream()
                        .filter(type -> methodsOf(type)
                                .noneMatch(method -> method.verdict().equals("differs"))))
                .isEmpty();
    }

    @Test
    void staysQuietWhereOnlyTheWayDiffers() {
        assertThat(ALIKE.stream().flatMap(DiffSurroundingsTest::methodsOf).map(Reported::verdict))
                .hasSameSizeAs(ALIKE)
                .containsOnly("tested");
    }

    @Test
    void onlyNotesHowBothSidesMeetAFault() {
        assertThat(methods.get("Note.save").notes()).contains("opens a folder as a file");
        assertThat(methods.get("Pump.pump").notes()).contains("when a stream fails");
    }

    @Test
    void doesNotExamineWhatIsBehindASocket() {
        assertThat(methods.get("Remote.ping").verdict()).isEqualTo("skipped");
    }

    @Test
    void givesNoMoreThanAnExampleNeeds() {
        assertThat(given("Region.tax").lines()).containsExactly("// given variable REGION = \"north\"");
        assertThat(given("SystemLog.note").files()).hasSize(1);
        assertThat(given("Rotation.isFull").lines())
                .containsExactly("// given file \"app.log\" with \"a\".repeat(100001)");
        assertThat(given("Slurp.size")).isEqualTo(Given.NONE);
    }

    @Test
    void leavesAloneTheSettingsWithWhichALibrarySetsItselfUp(@TempDir Path folder) throws Exception {
        EditedClasses edited = EditedClasses.of(folder, """
                package lib; public class Log {
                    static { if (System.getProperty("log.level") != null) throw new IllegalStateException(); }
                    public static void start() {} }""", """
                public class Till { public static int open() { «lib.Log.start();¦» return 1; } }""");
        assertThat(edited.unchangedLibrary("lib")
                        .inputsPerMethod(2000)
                        .methods()
                        .get("Till.open")
                        .verdict())
                .isEqualTo("tested");
    }

    @Test
    void endsInTheFileThatDiffers() {
        assertThat(methods.get("Snapshots.save").example())
                .isEqualTo("Snapshots.save(); return Files.readAllBytes(Path.of(\"snapshots/last\"));"
                        + " => returns [-1, 1] / returns [-1, 2]");
    }

    @Test
    void aLongSleepBesideAShortOneHangs() {
        assertThat(methods.get("Backoff.send").example()).endsWith(" / hangs");
    }

    @Test
    void onlyWhatStaysInAFolderOfItsOwnCanBeATest() {
        assertThat(given("Lines.count").untestable()).isEmpty();
        assertThat(Stream.of("Sweeper.sweep", "Journal.log", "Spool.spool", "Dotfile.theme", "Leftover.size"))
                .allSatisfy(method -> assertThat(given(method).untestable()).contains("outside a folder of its own"));
    }

    @Test
    void whatLeavesWorkForLaterCannotBeATest() {
        assertThat(Stream.of("Farewell.start", "Reaper.start", "Alarm.start"))
                .allSatisfy(
                        method -> assertThat(given(method).untestable()).containsPattern("for later|other threads"));
    }
}
