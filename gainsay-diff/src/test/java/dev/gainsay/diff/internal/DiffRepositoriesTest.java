package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over edits to how a service uses a repository, whose stub must answer as a real one could. */
@Tag("slow")
class DiffRepositoriesTest {
    private static final String[] TYPES = {
        """
        public class User {
            private Long id;
            private boolean active;
            public Long getId() { return id; }
            public void setId(Long id) { this.id = id; }
            public boolean isActive() { return active; }
            public void setActive(boolean active) { this.active = active; }
        }""",
        """
        public interface Crud<T, K> {
            T save(T one);
            Optional<T> findById(K id);
            boolean existsById(K id);
            List<T> findAll();
            long count();
            void deleteById(K id);
        }""",
        """
        public interface Users extends Crud<User, Long> {
            User findByEmail(String email);
            User findByName(String name);
            List<User> findByActive(boolean active);
            List<User> findByIdIn(List<Long> ids);
            «¦boolean existsByEmail(String email);»
        }""",
        "public interface Tags { «boolean¦User» findOwner(String tag); void link(Long id); }",
        "public interface Session { Object getAttribute(String name); void setAttribute(String name, Object value); }",
        "public interface Rows { void insert(String id, int cents); }",
        "public interface Ranks { int rankOf(User user); }",
        """
        public class Same {
            public static void remove(Users users, long id) {
                if (!«users.findById(id).isPresent()¦users.existsById(id)») throw new NoSuchElementException();
                users.deleteById(id);
            }
            public static boolean taken(Users users, String email) { return «users.findByEmail(email) != null¦users.existsByEmail(email)»; }
            public static long total(Users users) { return «users.findAll().size()¦users.count()»; }
            public static boolean any(Users users) { return users.count() «>¦!=» 0; }
            public static String label(Users users, long id) { User user = users.findById(id).orElseThrow(); return "user " + «id¦user.getId()»; }
            public static User store(Users users) { User user = new User(); user.setActive(true); «users.save(user); return user;¦return users.save(user);» }
            public static void wake(Users users, long id) {
                «users.findById(id).get().setActive(true); users.save(users.findById(id).get());¦User user = users.findById(id).get(); user.setActive(true); users.save(user);»
            }
            public static long active(Users users) { return users.findByActive(true).stream()«.filter(User::isActive)¦.filter(user -> true)».count(); }
            public static int distinct(Users users) { return «users.findAll().size()¦(int) users.findAll().stream().map(User::getId).distinct().count()»; }
            public static boolean owned(Tags tags, String tag) { return tags.findOwner(tag)«¦ != null»; }
        }""",
        """
        public class Slips {
            public static boolean free(Users users, long id) { return «users.findById(id).isEmpty()¦users.existsById(id)»; }
            public static User find(Users users, String key) { return users.«findByEmail¦findByName»(key); }
            public static void wake(Users users, long id) { users.findById(id).orElseThrow().setActive(«true¦false»); }
            public static void book(Rows rows, int cents) { rows.insert(UUID.randomUUID().toString(), cents«¦ + 1»); }
            public static int rank(Ranks ranks, User one, User other) { return ranks.rankOf(«one¦other»); }
            public static void join(Users users, String email) {
                «¦if (users.existsByEmail(email)) throw new IllegalArgumentException();»
                users.save(new User());
            }
            public static void link(Tags tags, String tag) {
                «if (tags.findOwner(tag)) tags.link(7L);¦User owner = tags.findOwner(tag); if (owner != null) tags.link(owner.getId());»
            }
        }""",
        """
        public class Unknown {
            public static List<User> active(Users users) { return «users.findAll().stream().filter(User::isActive).toList()¦List.copyOf(users.findByActive(true))»; }
            public static int chosen(Users users) { return users.findByIdIn(List.of(1L«¦, 2L»)).size(); }
            public static int search(Users users, boolean all) { «¦if (!all) return users.findByActive(true).size();» return users.findAll().size(); }
            public static long before(Users users) { «long count = users.count(); users.deleteById(1L); return count;¦users.deleteById(1L); return users.count();» }
            public static Object visit(Session session, String page) { session.setAttribute("page", page); return «session.getAttribute("page")¦page»; }
        }""",
        "«¦public interface Mailer { void welcome(Long id); }»",
        """
        public class Desk {
            private final Users users;
            «¦private final Mailer mailer;»
            public Desk(Users users«¦, Mailer mailer») { this.users = users; «¦this.mailer = mailer;» }
            public void join() { User user = new User(); users.save(user); «¦mailer.welcome(user.getId());» }
        }""",
        "«¦public interface Policy { boolean isLarge(int amount); }»",
        """
        public class Fees {
            «¦private final Policy policy;»
            public Fees(Users users«¦, Policy policy») { «¦this.policy = policy;» }
            public int fee(int amount) { return «amount > 100¦policy.isLarge(amount)» ? 1 : 2; }
        }"""
    };

    @TempDir
    static Path folder;

    private static ReportByClass report;

    @BeforeAll
    static void diff() throws Exception {
        report = new ReportByClass(
                EditedClasses.of(folder, TYPES).inputsPerMethod(5000).diff());
    }

    @Test
    void askingForTheSameThingInAnotherWayIsExaminedAndNoFinding() {
        assertThat(report.methodsOf("Same"))
                .hasSize(10)
                .allSatisfy(method ->
                        assertThat(method.verdict()).as(method.examples()).isEqualTo("tested"));
        assertThat(report.gaps("Same")).isEmpty();
    }

    @Test
    void askingTheWrongQuestionIsAFinding() {
        assertThat(report.method("Slips", "free").example()).contains("existsById", "findById");
        assertThat(report.method("Slips", "find").example()).contains("findByEmail", "findByName");
        assertThat(report.method("Slips", "rank").example()).contains("Objects.equals(");
    }

    @Test
    void looksAtWhatWasDoneToAnObjectThatWasFound() {
        assertThat(report.method("Slips", "wake").example())
                .endsWith("user.isActive(); => returns true / returns false");
    }

    @Test
    void aRandomIdInACommandHidesNoOtherArgument() {
        assertThat(report.method("Slips", "book").example()).endsWith("=> returns 0 / returns 1");
    }

    @Test
    void aLookupThatNowGivesWhatItOnlyDetectedIsCompared() {
        assertThat(report.method("Slips", "link").example())
                .contains("returns [[\"link\", 7L]] / returns [[\"link\", ");
    }

    @Test
    void answersAMethodOrACollaboratorThatWasOnlyAdded() {
        assertThat(report.method("Slips", "join").example())
                .contains("existsByEmail", "throws IllegalArgumentException");
        assertThat(report.methodsOf("Desk"))
                .extracting(Reported::examples)
                .anyMatch(all -> all.contains("old=returns [\"save\"], next=returns [\"save\", \"welcome\"]"));
    }

    @Test
    void workThatMovedIntoACollaboratorIsNeitherAFindingNorExamined() {
        assertThat(report.methodsOf("Unknown"))
                .hasSize(5)
                .noneMatch(method -> method.verdict().equals("differs"));
        assertThat(report.gaps("Unknown"))
                .map(reason -> reason.replace("only a real collaborator can answer ", ""))
                .containsExactlyInAnyOrder(
                        "both findAll and findByActive",
                        "both findAll and findByActive",
                        "findByIdIn for the other arguments that it now gets",
                        "count both before and after a command",
                        "getAttribute after a command with the same argument");
        assertThat(report.methodsOf("Fees"))
                .noneMatch(method -> method.verdict().equals("differs"));
        assertThat(report.gaps("Fees")).isNotEmpty();
    }
}
