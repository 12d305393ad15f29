package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.HttpServletRequest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over edits to how a controller uses what a framework hands it. */
@Tag("slow")
class DiffControllersTest {
    private static final String SERVLETS = "package shop; import jakarta.servlet.http.*; import web.*;\n";
    private static final String[] TYPES = {
        "package web; public interface Model { Model addAttribute(Object value); Model addAttribute(String name, Object value); }",
        "package web; public interface Upload { long getSize(); byte[] getBytes(); void saveAs(String name); }",
        "package web; public interface Settings { String getValue(String key); String getValue(String key, String or); void reload(); }",
        "package web; public interface Texts { boolean matches(int[] salt, Object[] parts); void reload(); }",
        "package web; public interface Page<T> extends Iterable<T> { int size(); long total(); static <T> Page<T> empty() { return new PageImpl<>(List.of(), 0); } }",
        """
        package web;
        public class PageImpl<T> implements Page<T> {
            private final List<T> content;
            private final long total;
            public PageImpl(List<T> content, long total) { this.content = List.copyOf(content); this.total = total; }
            public Iterator<T> iterator() { return content.iterator(); }
            public int size() { return content.size(); }
            public long total() { return total; }
        }""",
        "public class Item { private Long id; public Long getId() { return id; } public void setId(Long id) { this.id = id; } }",
        """
        public interface Items {
            Item save(Item one);
            Item saveAndFlush(Item one);
            List<Item> saveAll(Iterable<Item> all);
            void flush();
            void delete(Item one);
            void deleteById(Long id);
            Optional<Item> findById(Long id);
            web.Page<Item> findAll(int page);
        }""",
        "public interface Archive { void deleteById(Long id); void setUploaded(long id, boolean done); }",
        "public interface Blobs { void setContent(String key, String data); }",
        "public interface Rates { int rateOf(Map<String, java.time.Period> terms); void reset(); }",
        "public interface Mapper { String toText(Item one); List<String> toTexts(List<Item> all); void reset(); }",
        SERVLETS + """
        public class Same {
            public static boolean get(HttpServletRequest request) { return «"GET".equals(request.getMethod())¦request.getMethod().equals("GET")»; }
            public static boolean open(HttpServletRequest request) {
                String uri = request.getRequestURI();
                return «uri.startsWith(request.getContextPath() + "/a")¦uri.substring(request.getContextPath().length()).startsWith("/a")»;
            }
            public static void refuse(HttpServletResponse response) { «response.setStatus(401); response.setContentType("a");¦response.setContentType("a"); response.setStatus(401);» }
            public static void form(Model model, Item item) { «model.addAttribute("a", item.getId()); model.addAttribute("b", 1);¦model.addAttribute("b", 1).addAttribute("a", item.getId());» }
            public static Object hoisted(HttpSession session) { «Object user = session.getAttribute("a"); session.setAttribute("b", 1); return user;¦session.setAttribute("b", 1); return session.getAttribute("a");» }
            public static boolean secure(HttpServletRequest request) { return request.«getScheme().equals("https")¦isSecure()»; }
            public static List<Item> both(Items items) { return «new ArrayList<>(List.of(items.save(new Item()), items.save(new Item())))¦items.saveAll(List.of(new Item(), new Item()))»; }
            public static void now(Items items) { «items.save(new Item()); items.flush();¦items.saveAndFlush(new Item());» }
            public static void remove(Items items, long id) { Item item = items.findById(id).orElseThrow(); items.«delete(item)¦deleteById(id)»; }
        }""",
        SERVLETS + """
        public class Slips {
            public static boolean login(HttpServletRequest request) { return request.«getRequestURI¦getServletPath»().equals("/login"); }
            public static void count(Model model, int count) { model.addAttribute("count", count«¦ + 1»); }
            public static void twice(HttpServletResponse response) { «response.setStatus(200); response.setStatus(500);¦response.setStatus(500); response.setStatus(200);» }
            public static void late(HttpServletResponse response) throws IOException { «response.setStatus(500); response.flushBuffer();¦response.flushBuffer(); response.setStatus(500);» }
            public static void charset(HttpServletResponse response) { «response.setContentType("a/b;charset=c"); response.setCharacterEncoding("d");¦response.setCharacterEncoding("d"); response.setContentType("a/b;charset=c");» }
            public static void header(HttpServletResponse response) { «response.setContentType("a"); response.setHeader("content-type", "b");¦response.setHeader("content-type", "b"); response.setContentType("a");» }
            public static void half(Items items) { «items.save(new Item()); items.save(new Item());¦items.saveAll(List.of(new Item()));» }
            public static void remove(Items items, long id) { Item item = items.findById(id).orElseThrow(); items.«delete(item)¦deleteById(id + 1)»; }
            public static void scope(HttpServletRequest request, HttpSession session) { if (request != null && session != null) «request¦session».setAttribute("a", 1); }
            public static boolean admin(HttpServletRequest request) { return «request.getServletPath()¦request.getRequestURI().substring(request.getContextPath().length())».startsWith("/admin"); }
            public static void upload(Blobs blobs, Archive archive) { «blobs.setContent("a", "b"); archive.setUploaded(1, true);¦archive.setUploaded(1, true); blobs.setContent("a", "b");» }
            public static void locked(Items items) { «try { items.save(new Item()); } finally { items.deleteById(1L); }¦items.save(new Item()); items.deleteById(1L);» }
            public static long total(Items items) { return items.findAll(0).«total¦size»(); }
            public static List<Object> wrapped() { return List.of(«1L¦new Item()»); }
        }""",
        SERVLETS + """
        public class Unknown {
            public static long size(Upload upload) { return upload.«getBytes().length¦getSize()»; }
            public static String setting(Settings settings) { return «Objects.requireNonNullElse(settings.getValue("a"), "b")¦settings.getValue("a", "b")»; }
            public static boolean check(Texts texts) { return texts.matches(null, new Object[] {«"a"¦"b"»}); }
            public static int rate(Rates rates) { return rates.rateOf(Map.of("a", java.time.Period.ofDays(«7¦30»))); }
            public static void reused(HttpSession session) { Item item = new Item(); item.setId(«1L¦2L»); session.setAttribute("a", item); item.setId(3L); }
            public static List<String> texts(Mapper mapper, List<Item> all) { return «List.copyOf(all).stream().map(mapper::toText).toList()¦mapper.toTexts(List.copyOf(all))»; }
        }""",
        """
        public class Desk {
            private final Consumer<Object> events;
            private final Items items;
            public Desk(Consumer<Object> events, Items items) { this.events = events; this.items = items; }
            public void announce() { events.accept(List.of(new Item(), «"a"¦"b"»)); }
            public Item fresh() { return items.save(new Item()); }
            public int half(int count) { events.accept("half"); return «Math.floorDiv(1000, count) + count % 7¦count % 7 + Math.floorDiv(1000, count)»; }
        }"""
    };

    @TempDir
    static Path folder;

    private static ReportByClass report;

    @BeforeAll
    static void diff() throws Exception {
        Path servlets = Path.of(HttpServletRequest.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        report = new ReportByClass(EditedClasses.using(List.of(servlets), folder, TYPES)
                .unchangedLibrary("web")
                .inputsPerMethod(4000)
                .diff());
    }

    @Test
    void whatNoRealRequestModelOrStoreCouldTellApartIsExaminedAndNoFinding() {
        assertThat(report.methodsOf("Same"))
                .hasSize(9)
                .allSatisfy(method ->
                        assertThat(method.verdict()).as(method.examples()).isEqualTo("tested"));
        assertThat(report.gaps("Same")).isEmpty();
        assertThat(report.method("Same", "refuse").notes()).contains("the same commands in another order or form");
    }

    @Test
    void aRequestsUriNeedNotBeItsServletPath() {
        assertThat(report.method("Slips", "login").example()).contains("\"/login\"", "returns false / returns true");
    }

    @Test
    void aRequestsUriMayBeEncoded() {
        assertThat(report.method("Slips", "admin").example()).contains("\"/%61dmin\"");
    }

    @Test
    void namesTheCollaboratorWhereTwoHaveACommand() {
        assertThat(report.method("Slips", "scope").example())
                .contains("returns [[\"HttpServletRequest.setAttribute\"", "returns [[\"HttpSession.setAttribute\"");
    }

    @Test
    void aStoreMayFailThoughItsCommandIsSwappedElsewhere() {
        assertThat(report.method("Slips", "locked").example()).contains("throw new IllegalStateException()");
    }

    @Test
    void notesAllTheArgumentsOfAnOverload() {
        assertThat(report.method("Slips", "count").example())
                .endsWith("returns [[\"addAttribute\", \"count\", 0]] / returns [[\"addAttribute\", \"count\", 1]]");
    }

    @Test
    void theOrderCountsOfOneSettingAndAcrossAnotherCommand() {
        assertThat(report.method("Slips", "twice").verdict()).isEqualTo("differs");
        assertThat(report.method("Slips", "late").verdict()).isEqualTo("differs");
    }

    @Test
    void theOrderCountsOfSettingsThatOverlap() {
        assertThat(report.method("Slips", "charset").example()).contains("setCharacterEncoding");
        assertThat(report.method("Slips", "header").example()).contains("setHeader");
    }

    @Test
    void theCodesOwnCollaboratorsHaveNoSettings() {
        assertThat(report.method("Slips", "upload").example()).contains("setContent", "setUploaded");
    }

    @Test
    void anotherFormOfACommandMustHaveTheSameObjects() {
        assertThat(report.method("Slips", "half").example()).contains("saveAll");
        assertThat(report.method("Slips", "remove").example()).contains("deleteById");
    }

    @Test
    void aPageMayHaveContent() {
        assertThat(report.method("Slips", "total").example()).contains("PageImpl");
    }

    @Test
    void anObjectInThePlaceOfAPlainElementIsSeen() {
        assertThat(report.method("Slips", "wrapped").example()).contains("Long", "Item");
    }

    @Test
    void aQuestionThatOnlyTheRealThingCanAnswerIsNeitherAFindingNorExamined() {
        assertThat(report.methodsOf("Unknown"))
                .hasSize(6)
                .allSatisfy(method ->
                        assertThat(method.verdict()).as(method.examples()).isNotIn("differs", "proved"));
        assertThat(report.gaps("Unknown")).hasSize(6);
    }

    @Test
    void blamesNoMethodForTheCommandsOfAnEarlierCall() {
        assertThat(report.method("Desk", "announce").example()).doesNotContain("\"save\"");
        assertThat(report.method("Desk", "half").verdict())
                .as(report.method("Desk", "half").examples())
                .isNotEqualTo("differs");
    }
}
