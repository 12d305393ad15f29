package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over edits to classes that a container makes, wires and starts. */
@Tag("slow")
class DiffBeansTest {
    private static final String KEPT =
            "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface ";
    private static final String[] TYPES = {
        KEPT + "Service {}",
        KEPT + "SpringBootApplication {}",
        KEPT + "Autowired {}",
        KEPT + "Nullable {}",
        KEPT + "PostConstruct {}",
        "public interface Members { boolean exists(int id); void save(int id); }",
        "public interface Audit { void record(int id); }",
        """
        @Service public class Rates {
            private Map<Integer, Integer> table;
            public Rates() { «table = new HashMap<>(Map.of(1, 20));¦» }
            «¦@PostConstruct private void load() { table = new HashMap<>(Map.of(1, 20)); }»
            public int of(int kind) { return «table.getOrDefault(kind, 0)¦table.containsKey(kind) ? table.get(kind) : 0»; }
        }""",
        """
        @Service public class Tokens {
            private String prefix;
            @PostConstruct private void init() { prefix = «"a-"¦"b-"»; }
            public String issue(int n) { return prefix.concat("" + n); }
        }""",
        """
        @Service public class Quota {
            private int[] most;
            @PostConstruct public void «init¦prepare»() { most = new int[] {5, 50, 500}; }
            public int left(int used) { return most[0] - used«¦ - 1»; }
        }""",
        """
        @Service public class «Greeter¦Welcomer» {
            private String word;
            @PostConstruct void init() { word = "hello"; }
            public String greet(int times) { return word.concat(«"!"¦"?"»); }
            public int letters(String name) { return word.length() * 7 + name.length(); }
        }""",
        """
        @Service public class Warmer {
            private int rounds;
            @PostConstruct public void warm() { «rounds++;¦rounds = 1;» }
            public int rounds() { return rounds; }
        }""",
        """
        @Service public class Registry {
            private final Members members;
            public Registry(Members members) { this.members = members; }
            public boolean knows(int id) { return members.exists(id); }
        }""",
        """
        @SpringBootApplication public class Desk {
            private final Registry registry;
            private final Members members;
            public Desk(Registry registry, Members members) { this.registry = registry; this.members = members; }
            public int status(int id) { return «members.exists(id)¦registry.knows(id)» ? 200 : 404; }
            public int join(int id) { if (registry.knows(id)) return «400¦409»; members.save(id); return 201; }
        }""",
        """
        public class Counter {
            @Autowired private Registry registry;
            @Autowired private Members members;
            public int status(int id) { return «members.exists(id)¦registry.knows(id)» ? 200 : 404; }
        }""",
        """
        package tools; public class Mapper {
            private final List<String> known = new ArrayList<>();
            public Mapper listen(Consumer<Mapper> listener) { listener.accept(this); return this; }
            public List<String> getKnown() { return known; }
            public int map(String cacheKey, int value) { known.add(cacheKey); return value; }
        }""",
        """
        @Service public class Export {
            private final tools.Mapper mapper;
            public Export(tools.Mapper mapper) { this.mapper = mapper; }
            public int row(int value) { return mapper.map(«"a"¦"b"», value); }
        }""",
        """
        public class Lobby {
            «@Autowired private¦private final» Members members;
            public Lobby(«¦Members members») { «¦this.members = members;» }
            public int status(int id) { return «members.exists(id) ? 200 : 404¦!members.exists(id) ? 404 : 200»; }
        }""",
        """
        @Service public class Mirror {
            private final Members main;
            private final Members spare;
            public Mirror(Members main, Members spare) { this.main = main; this.spare = spare; }
            public boolean has(int id) { return «main¦spare».exists(id); }
        }""",
        """
        @Service public class Door {
            private final Audit audit;
            public Door(@Nullable Audit audit) { this.audit = audit; }
            public void open(int id) { «if (audit != null)¦» audit.record(id); }
        }""",
        """
        «¦public class Enroller {
            private final Members members;
            private final Audit audit;
            public Enroller(Members members, Audit audit) { this.members = members; this.audit = audit; }
            public void enrol(int id) { members.save(id); audit.record(id); }
        }»""",
        """
        public class Club {
            private final Members members;
            private final «Audit audit¦Enroller enroller»;
            public Club(Members members, «Audit audit¦Enroller enroller») { this.members = members; «this.audit = audit¦this.enroller = enroller»; }
            public void join(int id) { «members.save(id); audit.record(id);¦enroller.enrol(id);» }
            public void rejoin(int id) { if (!members.exists(id)) «members.save(id)¦enroller.enrol(id)»; }
        }""",
        "«¦public class Limits { private int most; public void setMost(int most) { this.most = most; } public int most() { return most; } }»",
        """
        public class Gym {
            «¦private final Limits limits;»
            public Gym(Members members«¦, Limits limits») { «¦this.limits = limits;» }
            public int room() { return «30¦limits.most()»; }
        }"""
    };

    @TempDir
    static Path folder;

    private static Map<String, Reported> report;

    @BeforeAll
    static void diff() throws Exception {
        report = EditedClasses.of(folder, TYPES)
                .unchangedLibrary("tools")
                .inputsPerMethod(2000)
                .methods();
    }

    private static String example(String method) {
        assertThat(report).containsKey(method);
        return report.get(method).example();
    }

    private static void assertAlike(String method) {
        assertThat(report).containsKey(method);
        assertThat(report.get(method).verdict())
                .as(report.get(method).toString())
                .isIn("tested", "proved");
    }

    @Test
    void seesNoDifferenceInWorkThatMovedFromAConstructorToAStartCallback() {
        assertAlike("Rates.of");
    }

    @Test
    void showsWhatAChangedStartCallbackStored() {
        assertThat(example("Tokens.issue")).endsWith("=> returns \"a-0\" / returns \"b-0\"");
        assertThat(report.get("Tokens.issue").result().examples().get(0).brief())
                .contains("postConstruct(tokens, \"init\")");
    }

    @Test
    void startsABeanWhoseCallbackOrClassWasRenamed() {
        assertThat(example("Quota.left")).endsWith("=> returns 5 / returns 4");
        assertThat(example("Greeter.greet")).endsWith("=> returns \"hello!\" / returns \"hello?\"");
    }

    @Test
    void startsABeanOnlyOnce() {
        assertAlike("Warmer.rounds");
        assertAlike("Warmer.warm");
    }

    @Test
    void givesAllBeansTheSameCollaboratorAndNeverNull() {
        assertAlike("Desk.status");
        assertAlike("Counter.status");
        assertThat(example("Desk.join")).endsWith("=> returns 400 / returns 409");
    }

    @Test
    void givesAConstructorWhatTheOtherSideHasInjectedIntoAField() {
        assertAlike("Lobby.status");
    }

    @Test
    void putsNoListenerIntoALibrarysObjectThatABeanIsGiven() {
        assertAlike("Export.row");
    }

    @Test
    void givesABeanTwoOfATypeOrNullIfItAsksForThat() {
        assertThat(example("Mirror.has")).containsPattern("=> returns (true / returns false|false / returns true)");
        assertThat(example("Door.open")).endsWith("throws NullPointerException");
    }

    @Test
    void buildsACollaboratorThatWasExtractedFromWhatTheOtherSideIsGiven() {
        assertAlike("Club.join");
        assertThat(example("Club.rejoin")).contains(".rejoin(0)");
    }

    @Test
    void buildsNoNewCollaboratorThatHasSettings() {
        assertThat(report.get("Gym.room").verdict()).isEqualTo("skipped");
    }
}
